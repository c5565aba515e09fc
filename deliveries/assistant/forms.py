from django import forms

from deliveries.assistant.editing import MAX_TEXT_LENGTH, MAX_WORDINGS
from deliveries.assistant.models import LANGUAGES, Mode


class SettingsForm(forms.Form):
    mode = forms.ChoiceField(
        label="When it knows the answer",
        widget=forms.RadioSelect,
        choices=[
            (Mode.OFF, "Off: do nothing"),
            (Mode.DRAFT, "Draft: suggest it in the inbox, for a person to send"),
            (Mode.AUTOMATIC, "Automatic: send it to the customer"),
        ],
        help_text="Start with drafts, and switch to automatic once they look right.",
    )
    hand_over_message = forms.CharField(
        label="What to tell a customer when it hands over",
        required=False,
        widget=forms.Textarea({"rows": 2, "dir": "auto", "placeholder": "Thanks! One of our team will reply here."}),
        help_text="Sent in automatic mode only, and at most once a day to each person. Leave it empty to say nothing.",
    )
    language = forms.ChoiceField(
        label="The language of your questions",
        choices=list(LANGUAGES.items()),
        help_text="So that it can tell that “delivers” and “delivered” are one word.",
    )


class AnswerForm(forms.Form):
    questions = forms.CharField(
        label="Ways that customers ask",
        widget=forms.Textarea(
            {"rows": 5, "dir": "auto", "placeholder": "How much is delivery?\nIs shipping free?\nDelivery charges"}
        ),
        help_text=f"One on each line, up to {MAX_WORDINGS}. The more you give, the more it can answer.",
    )
    text = forms.CharField(
        label="The answer",
        widget=forms.Textarea({"rows": 5, "dir": "auto"}),
        help_text=f"Customers get exactly these words. Up to {MAX_TEXT_LENGTH:,} characters.",
    )

    def clean_questions(self) -> list[str]:
        return str(self.cleaned_data["questions"]).splitlines()
