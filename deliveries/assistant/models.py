from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q

from crm.workspaces.tenancy import TenantModel
from deliveries.models import InboundMessage

# PostgreSQL's text search configurations. "simple" takes every word as it is written.
_STEMMED = "arabic dutch english french german hindi indonesian italian portuguese russian spanish tamil turkish"
LANGUAGES = {name: name.title() for name in _STEMMED.split()} | {"simple": "Another language"}
# The sender that its messages name.
SIGNATURE = "Reply assistant"


class Mode(models.TextChoices):
    OFF = "off"
    DRAFT = "draft"
    AUTOMATIC = "automatic"


class Assistant(TenantModel):
    """A workspace's settings. One with no row has the assistant off."""

    mode = models.CharField(max_length=10, choices=Mode.choices, default=Mode.OFF)
    language = models.CharField(max_length=20, default="english")
    # What a customer is told when the assistant hands over in automatic mode. Empty says nothing.
    hand_over_message = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["workspace"], name="one_assistant_per_workspace")]

    def __str__(self) -> str:
        return f"Reply assistant ({self.mode})"


class Answer(TenantModel):
    # The ways in which customers ask for it. The first is its title.
    questions = ArrayField(models.TextField())
    text = models.TextField()

    def __str__(self) -> str:
        return self.questions[0]


class Outcome(models.TextChoices):
    WAITING = "waiting"
    ANSWERED = "answered"
    DRAFTED = "drafted"
    HANDED_OVER = "handed_over", "Handed over"
    QUIET = "quiet", "Stayed quiet"
    # Dealt with together with the message that followed it.
    JOINED = "joined"


class Reason(models.TextChoices):
    MATCHED = "matched", "It matches one of your questions."
    MODEL_CHOSE = "model_chose", "The language model chose this answer."

    NO_MATCH = "no_match", "None of your answers fits."
    UNCOVERED_WORDS = "uncovered_words", "It mentions something that the closest answer does not."
    PARTIAL = "partial", "It matches only part of one of your questions."
    AMBIGUOUS = "ambiguous", "More than one answer fits."
    TWO_QUESTIONS = "two_questions", "It seems to ask about more than one thing."
    NEGATION = "negation", "It has a “no” or “not” that may change its meaning."
    UNCONFIRMED = "unconfirmed", "The language model and your own questions do not agree on an answer."
    MODEL_FAILED = "model_failed", "The language model gave no usable answer."
    PARTICULAR = "particular", "It seems to be about their own order, or something said earlier."

    COMPLAINT = "complaint", "It sounds like a complaint."
    WANTS_PERSON = "wants_person", "They asked for a person."
    TOO_LONG = "too_long", "It is too long to be a simple question."
    MEDIA = "media", "They sent something other than text."
    REPEAT = "repeat", "They have already had this answer in the last 24 hours."
    TOO_MANY = "too_many", "The assistant has answered them as often as it may."
    NOT_SENT = "not_sent", "The sending rules did not let the answer go."
    FAULT = "fault", "The assistant could not deal with this message."

    SMALL_TALK = "small_talk", "A greeting or a thank-you needs no answer."
    ROBOT = "robot", "It looks like an automatic reply."
    CONSENT = "consent", "It is, or may be, about opting in or out."
    TAP = "tap", "It is a button tap or a reaction."
    STALE = "stale", "It reached the assistant too late."
    ALREADY_ANSWERED = "already_answered", "Another message had already gone to them."
    WITH_PERSON = "with_person", "The conversation is with a person."
    TURNED_OFF = "turned_off", "The assistant had been turned off."


# A new answer, or a new wording of one, could settle these next time.
TEACHABLE = [
    Reason.NO_MATCH,
    Reason.UNCOVERED_WORDS,
    Reason.PARTIAL,
    Reason.AMBIGUOUS,
    Reason.TWO_QUESTIONS,
    Reason.NEGATION,
    Reason.UNCONFIRMED,
    Reason.PARTICULAR,
]
# For these it neither answers nor calls a person. The message is still unread in the inbox.
NEED_NOBODY = [
    Reason.SMALL_TALK,
    Reason.ROBOT,
    Reason.CONSENT,
    Reason.TAP,
    Reason.ALREADY_ANSWERED,
    Reason.WITH_PERSON,
    Reason.TURNED_OFF,
]


class Turn(TenantModel):
    """What the assistant did about one inbound message."""

    inbound = models.OneToOneField(InboundMessage, models.CASCADE, related_name="+")
    due_at = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)
    outcome = models.CharField(max_length=12, choices=Outcome.choices, default=Outcome.WAITING)
    reason = models.CharField(max_length=20, choices=Reason.choices, blank=True)
    decided_at = models.DateTimeField(null=True)
    # The message's text, after that of the quick messages before it.
    question = models.TextField(blank=True)
    # What it sent or drafted; after a hand-over, its best guess.
    answer = models.ForeignKey(Answer, models.SET_NULL, null=True, related_name="turns")
    # It is on the list of what the assistant could not answer.
    needs_answer = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(fields=["due_at"], condition=Q(outcome="waiting"), name="turns_to_take"),
            models.Index(fields=["workspace", "decided_at"], name="recent_turns"),
            models.Index(fields=["workspace", "id"], condition=Q(needs_answer=True), name="unanswered_questions"),
        ]

    def __str__(self) -> str:
        return f"Turn {self.pk}"
