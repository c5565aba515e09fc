import re
from urllib.parse import quote

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from contacts.models import MAX_TAG_LENGTH, Contact
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import TenantModel
from deliveries.models import Delivery, InboundMessage

MAX_NAME_LENGTH = 200
# More would make a QR code too fine to print small.
MAX_TEXT_LENGTH = 200
# Meta's limits for a message with reply buttons.
MAX_QUESTION_LENGTH, MAX_LABEL_LENGTH = 1024, 20


class Origin(models.TextChoices):
    LINK = "link", "Link"
    AD = "ad", "Ad"


class ChatLink(TenantModel):
    """A way into a chat: a wa.me link, or an ad that Meta has named in a message's `referral`."""

    origin = models.CharField(max_length=10, choices=Origin.choices, default=Origin.LINK)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    # Its row stays, so that a question that it has asked can still be answered.
    is_deleted = models.BooleanField(default=False)

    text = models.TextField(blank=True)
    # WhatsApp does not say which link was opened. A link is known by its code, or else by its whole text.
    code = models.CharField(max_length=10, blank=True)
    plain_text = models.TextField(blank=True)
    ad_id = models.CharField(max_length=100, blank=True)

    tag = models.CharField(max_length=MAX_TAG_LENGTH, blank=True)
    asks_opt_in = models.BooleanField(default=False)
    question = models.TextField(blank=True)
    yes_label = models.CharField(max_length=MAX_LABEL_LENGTH, default="Yes, please")
    no_label = models.CharField(max_length=MAX_LABEL_LENGTH, default="No, thanks")
    after_yes = models.TextField(blank=True, default="Thank you! You are on our list.")
    after_no = models.TextField(blank=True, default="No problem, we won't send you offers. You can still write to us.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["channel", "code"], condition=~Q(code=""), name="each_chat_code_once"),
            models.UniqueConstraint(
                fields=["channel", "ad_id"], condition=Q(origin="ad", is_deleted=False), name="each_ad_once"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def page(self) -> str:
        return reverse("chat_links:detail", args=[self.workspace.slug, self.pk])

    @property
    def is_ad(self) -> bool:
        return self.origin == Origin.AD

    @property
    def described(self) -> str:
        return f"the {'ad' if self.is_ad else 'chat link'} “{self.name}”"

    @property
    def prefilled(self) -> str:
        return f"{self.text} (ref {self.code})" if self.code else self.text

    @property
    def url(self) -> str | None:
        digits = re.sub(r"\D", "", self.channel.display_phone_number)
        return None if self.is_ad else f"https://wa.me/{digits}?text={quote(self.prefilled, safe='')}"


class Answer(models.TextChoices):
    YES = "yes", "Opted in"
    NO = "no", "Said no"


class Chat(TenantModel):
    """Somebody wrote in through a link or an ad. It outlives its contact, so that the counts stay."""

    link = models.ForeignKey(ChatLink, models.CASCADE, related_name="+", db_index=False)
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="+", db_index=False)
    at = models.DateTimeField()
    opening = models.ForeignKey(InboundMessage, models.SET_NULL, null=True, related_name="+")
    # Meta's ctwa_clid, with which an integrator can report a sale back to the ad.
    click_id = models.TextField(blank=True)

    # It holds the words and the buttons as they were asked.
    question = models.ForeignKey(Delivery, models.SET_NULL, null=True, related_name="+")
    answer = models.CharField(max_length=3, choices=Answer.choices, blank=True)
    answered_at = models.DateTimeField(null=True)
    # Every message of theirs that was taken for an answer.
    answer_ids = ArrayField(models.BigIntegerField(), default=list)

    class Meta:
        indexes = [
            models.Index(fields=["link", "id"], name="chats_of_a_link"),
            models.Index(fields=["contact", "at"], name="chats_of_a_contact"),
        ]

    def __str__(self) -> str:
        return f"Chat {self.pk}"
