from dataclasses import replace
from pathlib import PurePath
from typing import Any

from django import forms

from contacts.importing.imports import MAX_OPT_IN_LENGTH, ListDetails
from contacts.importing.layout import Layout, Use
from contacts.importing.models import Import
from contacts.models import MAX_NAME_LENGTH
from crm.workspaces.details import country_choices

MAX_PASTED_LENGTH = 400_000

USE_LABELS = {
    Use.PHONE: "Phone number",
    Use.NAME: "Full name",
    Use.FIRST_NAME: "First name",
    Use.MIDDLE_NAME: "Middle name",
    Use.LAST_NAME: "Last name",
    Use.COUNTRY: "Country or its code",
    Use.TAGS: "Tags",
    Use.CONSENT: "Agreed to offers?",
    Use.OTHER_CONSENT: "Only a “no” counts",
    Use.REFUSAL: "Unsubscribed?",
    Use.FIELD: "Keep as a field",
    Use.IGNORE: "Do not import",
}
DATE_ORDERS = {"day": "Day first (31/12/2026)", "month": "Month first (12/31/2026)"}


class ListForm(forms.Form):
    source = forms.CharField(
        label="Name of the list",
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text="Say where these people came from, such as “Shop counter”. Reports compare lists by this name.",
    )
    country = forms.ChoiceField(
        label="Country of the numbers",
        choices=country_choices,
        help_text="Used for numbers written without a country code.",
    )
    agreed = forms.ChoiceField(
        label="Has everyone on this list agreed to get offers from you on WhatsApp?",
        choices={
            "all": "Yes, everyone has",
            "some": "No, or I am not sure: only those whose row says yes can be sent offers",
        },
        widget=forms.RadioSelect,
        error_messages={"required": "Choose one. If you are not sure, choose no: you can import the list again later."},
    )
    opt_in_source = forms.CharField(
        label="If yes, where did they agree?",
        max_length=MAX_OPT_IN_LENGTH,
        required=False,
        help_text="For example “Ticked the box at checkout”. Anyone who has said no or opted out is still left out.",
    )

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("agreed") == "all" and given.get("opt_in_source") == "":
            self.add_error("opt_in_source", "Say where they agreed. It is kept as your record of their consent.")
        return given

    def details(self, default_name: str) -> ListDetails:
        given = self.cleaned_data
        vouched = given["opt_in_source"] if given["agreed"] == "all" else ""
        return ListDetails(given["source"] or default_name, given["country"], vouched)


class UploadForm(ListForm):
    file = forms.FileField(
        label="File",
        required=False,
        help_text="CSV, Excel, OpenDocument or vCard. Exports from Shopify and other tools work as they are.",
    )
    pasted = forms.CharField(
        label="Or paste the numbers",
        required=False,
        strip=False,
        max_length=MAX_PASTED_LENGTH,
        widget=forms.Textarea(attrs={"rows": 3}),
        help_text="One person on each line, with or without a name, or cells copied from a spreadsheet.",
    )

    field_order = ["file", "pasted"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # With this attribute a browser drops the end of a long paste without a word.
        del self.fields["pasted"].widget.attrs["maxlength"]
        self.fields["pasted"].error_messages["max_length"] = "This is too much to paste. Save it as a file instead."

    def clean(self) -> dict[str, Any]:
        given = super().clean()
        has_file, has_text = bool(given.get("file")), bool(given.get("pasted", "").strip())
        if has_file and has_text:
            self.add_error("pasted", "Choose a file or paste numbers, not both.")
        elif not has_file and not has_text and not {"file", "pasted"} & set(self.errors):
            self.add_error("file", "Choose a file, or paste some numbers below.")
        return given

    @property
    def default_name(self) -> str:
        file = self.cleaned_data["file"]
        return PurePath(file.name).stem[:MAX_NAME_LENGTH] if file else "Pasted numbers"


class PreviewForm(ListForm):
    """The list's details, and what each column holds."""

    def __init__(self, job: Import, data: Any = None) -> None:
        agreed = "all" if job.opt_in_source else "some"
        initial = {"source": job.list_name, "country": job.country, "opt_in_source": job.opt_in_source}
        super().__init__(data, initial=initial | {"agreed": agreed})
        self.stored = Layout.from_json(job.layout)
        for index, column in enumerate(self.stored.columns):
            uses = {Use.AS_EXPORTED: "As it was exported"} if column.use == Use.AS_EXPORTED else USE_LABELS
            self._add_choice(f"use_{index}", uses, column.use, f"What “{column.heading}” holds")
            if column.kind == "date" and column.doubt:
                order = "day" if column.day_first else "month"
                self._add_choice(f"order_{index}", DATE_ORDERS, order, f"Order of the dates in “{column.heading}”")

    def columns(self) -> list[dict[str, Any]]:
        """Without the empty ones, of which a shop's export can have dozens."""
        return [
            {
                "column": column,
                "use": self[f"use_{i}"],
                "order": self[f"order_{i}"] if f"order_{i}" in self.fields else "",
            }
            for i, column in enumerate(self.stored.columns)
            if column.has_values
        ]

    def layout(self) -> Layout:
        columns = []
        for index, column in enumerate(self.stored.columns):
            order = self.cleaned_data.get(f"order_{index}")
            day_first = order == "day" if order else column.day_first
            columns.append(replace(column, use=self.cleaned_data[f"use_{index}"] or column.use, day_first=day_first))
        return replace(self.stored, columns=columns)

    def _add_choice(self, name: str, choices: dict[Any, str], initial: str, label: str) -> None:
        widget = forms.Select(attrs={"aria-label": label, "class": "form-select"})
        options = [(str(value), text) for value, text in choices.items()]
        self.fields[name] = forms.ChoiceField(choices=options, initial=initial, required=False, widget=widget)
