from typing import Any

from django import forms

from contacts.shopify.connecting import MAX_CASH_NAMES, MAX_SECRET_LENGTH, MAX_SETTING_LENGTH
from contacts.shopify.models import Store
from contacts.tags import tags_as_text, tags_from_text


def _secret(label: str, help_text: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(
        label=label, help_text=help_text, max_length=MAX_SECRET_LENGTH, required=False, widget=widget
    )


class ConnectForm(forms.Form):
    domain = forms.CharField(
        label="Your shop's Shopify address",
        max_length=200,
        help_text="It ends in .myshopify.com. Shopify shows it under Settings, then Domains.",
        widget=forms.TextInput({"placeholder": "your-shop.myshopify.com", "autocapitalize": "none"}),
    )


class StoreForm(ConnectForm):
    signing_secret = _secret("Signing secret", "Shopify shows it under its list of webhooks.")
    app_secret = _secret("An app's client secret", "Only if a Shopify app of yours sends webhooks here too.")
    opt_in_attribute = forms.CharField(
        label="Your WhatsApp tick box",
        max_length=MAX_SETTING_LENGTH,
        required=False,
        help_text="The name of the cart attribute that it sets. Leave it empty if you have none.",
    )
    cash_on_delivery_names = forms.CharField(
        label="Payment methods that mean cash on delivery",
        max_length=MAX_CASH_NAMES * MAX_SETTING_LENGTH,
        required=False,
        help_text="As your orders name them, with commas between them.",
    )

    def __init__(self, data: Any, store: Store) -> None:
        initial = {"domain": store.domain, "opt_in_attribute": store.opt_in_attribute}
        super().__init__(data, initial=initial | {"cash_on_delivery_names": tags_as_text(store.cash_on_delivery_names)})
        for name, is_saved in [("signing_secret", store.has_signing_secret), ("app_secret", store.has_app_secret)]:
            if is_saved:
                self.fields[name].widget.attrs["placeholder"] = "Saved. Paste another to replace it."

    def clean_cash_on_delivery_names(self) -> list[str]:
        return tags_from_text(self.cleaned_data["cash_on_delivery_names"])


class ExportForm(forms.Form):
    file = forms.FileField(label="An export from Shopify", allow_empty_file=True)
