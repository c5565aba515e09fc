"""The form field for a template's image, video or document: a stored file, a new one, or a link."""

from typing import Any

from django import forms
from django.urls import reverse

from crm.media.limits import LIMITS, size_in_words
from crm.media.models import File
from crm.whatsapp.content import Variable, default_file, file_id
from crm.whatsapp.models import Template
from crm.workspaces.tenancy import current_workspace

_MOST_OFFERED = 30


class FileChooser(forms.TextInput):
    """Its value is the variable's: `file:<id>`, a link, or nothing. chooser.js does the uploading."""

    template_name = "media/chooser.html"

    def __init__(self, kind: str, blank: str) -> None:
        super().__init__()
        self.kind, self.blank = kind, blank

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        chosen, limit = file_id(value or ""), LIMITS[self.kind]
        ours = File.objects.filter(kind=self.kind, is_received=False)
        files = list(ours.filter(sent_only_to=None).order_by("-pk")[:_MOST_OFFERED])
        if chosen and chosen not in [file.pk for file in files]:
            files += ours.filter(pk=chosen)
        return super().get_context(name, value, attrs) | {
            "kind": self.kind,
            "blank": self.blank,
            "files": files,
            "is_link": bool(value) and value not in [file.reference for file in files],
            "upload_url": reverse("media:upload", args=[current_workspace().slug]),
            "accept": ",".join(ending for endings in limit.types.values() for ending in endings),
            "largest": limit.size,
            "takes": f"{limit.words} of up to {size_in_words(limit.size)}",
        }


def file_field(template: Template, variable: Variable, *, is_fallback: bool = False) -> forms.CharField:
    """For a variable that `is_media`. As the fallback of a contact's field, none leaves those people out."""
    if is_fallback:
        blank = "Nothing"
    else:
        blank = f"The template's own {variable.kind}" if default_file(template, variable.key) else "Choose a file…"
    widget = FileChooser(variable.kind, blank)
    return forms.CharField(label=variable.kind.capitalize(), required=False, max_length=2000, widget=widget)
