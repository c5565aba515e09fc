from typing import Any

from django import forms

from crm.whatsapp import content
from crm.whatsapp.models import Channel, Template


class TrialSendForm(forms.Form):
    to = forms.CharField(label="Your own WhatsApp number", max_length=200, widget=forms.TelInput)
    template = forms.TypedChoiceField(coerce=int, help_text="Its variables are filled with Meta's examples.")

    def __init__(self, channel: Channel, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        approved = Template.objects.filter(account=channel.account_id, status="APPROVED")
        usable = [template for template in approved if _can_be_tested(template)]
        # Utility first: it needs no opt-in, so it shows most simply whether the number works.
        usable.sort(
            key=lambda template: (template.category != "UTILITY", len(content.variables_of(template)), template.name)
        )
        self.templates = {template.pk: template for template in usable}
        field = self.fields["template"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(template.pk, f"{template}, {template.category.lower()}") for template in usable]


def _can_be_tested(template: Template) -> bool:
    needs_media = any(variable.is_media for variable in content.variables_of(template))
    return not needs_media and not content.unsupported_reason(template)
