from django import forms

from contacts.models import MAX_NAME_LENGTH, MAX_TAG_LENGTH


class TagsField(forms.CharField):
    def clean(self, value: object) -> list[str]:
        tags = [tag.strip() for tag in super().clean(value).split(",") if tag.strip()]
        if any(len(tag) > MAX_TAG_LENGTH for tag in tags):
            raise forms.ValidationError(f"A tag can have {MAX_TAG_LENGTH} characters. Put commas between tags.")
        return tags


class DetailsForm(forms.Form):
    phone = forms.CharField(
        label="WhatsApp number", max_length=200, widget=forms.TelInput, help_text="Start with + if it is from abroad."
    )
    name = forms.CharField(label="Name (optional)", max_length=MAX_NAME_LENGTH, required=False)
    tags = TagsField(label="Tags (optional)", required=False, help_text="Put commas between them.")


class NewContactForm(DetailsForm):
    opt_in_source = forms.CharField(
        label="Where did they agree to hear from you? (optional)",
        max_length=500,
        required=False,
        help_text="For example: at the till. Without this they get no campaigns.",
    )


class OptInForm(forms.Form):
    source = forms.CharField(label="Where did they agree to hear from you?", max_length=500)
