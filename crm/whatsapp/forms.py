from typing import Any

from django import forms

from crm.whatsapp.volume import MOST_IN_A_DAY


def _id_field(label: str, help_text: str, required: bool = True) -> forms.CharField:
    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
    return forms.CharField(label=label, help_text=help_text, required=required, widget=widget)


def _secret_field(label: str, help_text: str, required: bool = True, **attributes: Any) -> forms.CharField:
    # "new-password" keeps a browser from filling in the person's sign-in.
    widget = forms.PasswordInput({"autocomplete": "new-password", **attributes})
    return forms.CharField(label=label, help_text=help_text, required=required, widget=widget)


class VolumeForm(forms.Form):
    usual_daily_volume = forms.IntegerField(
        label="Messages on a usual sending day (optional)",
        help_text="Only what this number has really sent in a day without trouble. Leave it empty for a new number.",
        min_value=0,
        max_value=MOST_IN_A_DAY,
        required=False,
    )

    def clean_usual_daily_volume(self) -> int:
        return self.cleaned_data["usual_daily_volume"] or 0


class ConnectForm(VolumeForm):
    phone_number_id = _id_field("Phone number ID", "About 15 digits. It is not the phone number itself.")
    waba_id = _id_field("WhatsApp Business Account ID", "Meta may call it the Messaging account ID.")
    app_secret = _secret_field("App secret", "It proves that news about your messages really comes from Meta.")
    app_id = _id_field("App ID (optional)", "", required=False)
    access_token = _secret_field("Access token", "A long row of letters and digits that starts with EAA.")


class CredentialsForm(forms.Form):
    access_token = _secret_field("New access token", "Leave it empty to keep the present one.", required=False)
    app_secret = _secret_field("New app secret", "Leave it empty to keep the present one.", required=False)


class PinForm(forms.Form):
    pin = _secret_field(
        "Six-digit PIN",
        "The number's two-step verification PIN. If it has none, choose one now and keep it safe.",
        inputmode="numeric",
        pattern="[0-9]{6}",
    )
