from django import forms

from crm.workspaces.changing import LIMITS


def _days(name: str, label: str, help_text: str, *, required: bool) -> forms.IntegerField:
    least, most = map(int, LIMITS[name])
    return forms.IntegerField(label=label, help_text=help_text, min_value=least, max_value=most, required=required)


class RetentionForm(forms.Form):
    message_retention_days = _days(
        "message_retention_days",
        "Days to keep what messages said",
        "Leave it empty to keep them for good. Older messages, sent and received, lose their words and files. "
        "Their status and cost stay, and so do reports, consent and opt-outs.",
        required=False,
    )
    webhook_retention_days = _days(
        "webhook_retention_days",
        "Days to keep Meta's raw webhooks",
        "Once applied, they only help to look into a fault. Replies and failures stay at least 7 days.",
        required=True,
    )


class DeletionForm(forms.Form):
    confirmation = forms.CharField(widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none"}))
