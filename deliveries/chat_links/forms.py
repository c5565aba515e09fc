from typing import Any

from django import forms

from contacts.models import MAX_TAG_LENGTH
from crm.whatsapp.models import connected_channels
from deliveries.chat_links import models
from deliveries.chat_links.editing import usual_question
from deliveries.chat_links.models import ChatLink


def _words(label: str, help_text: str = "") -> forms.CharField:
    box = forms.Textarea({"rows": 2})
    return forms.CharField(
        label=label, help_text=help_text, required=False, max_length=models.MAX_QUESTION_LENGTH, widget=box
    )


class LinkForm(forms.Form):
    name = forms.CharField(
        max_length=models.MAX_NAME_LENGTH, help_text="Where you will put it. Only your team sees it."
    )
    text = forms.CharField(
        label="Their first message",
        max_length=models.MAX_TEXT_LENGTH,
        help_text="It is typed for them. They can change it before they send it.",
    )
    with_code = forms.BooleanField(
        label="End it with a short code",
        required=False,
        help_text="The chat is then counted even if they change the words. Without one, only the exact text counts.",
    )
    tag = forms.CharField(
        label="Tag them with",
        max_length=MAX_TAG_LENGTH,
        required=False,
        help_text="A tag can start a sequence or a rule.",
    )
    asks_opt_in = forms.BooleanField(
        label="Ask whether they want your offers",
        required=False,
        help_text="Writing to you is not consent. Those who have already said yes or no are not asked.",
    )
    question = _words("Question", "Name your business and say what they will get. It is kept with each answer.")
    yes_label = forms.CharField(label="Yes button", max_length=models.MAX_LABEL_LENGTH)
    no_label = forms.CharField(label="No button", max_length=models.MAX_LABEL_LENGTH)
    after_yes = _words("Reply to a yes", "Leave it empty if a welcome sequence follows.")
    after_no = _words("Reply to a no")

    def __init__(self, data: Any, link: ChatLink) -> None:
        usual = {"question": link.question or usual_question(), "with_code": True}
        super().__init__(data, initial=forms.model_to_dict(link) | usual)
        if link.pk:
            del self.fields["with_code"]
        else:
            numbers = connected_channels()
            self.fields["channel"] = forms.ModelChoiceField(numbers, label="Opens a chat with", empty_label=None)
        if link.is_ad:
            del self.fields["text"]
            self.fields["name"].help_text = "Only your team sees it."
