from datetime import datetime, timedelta

from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from campaigns.segments.models import Segment
from contacts.models import MAX_TAG_LENGTH, Contact
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import TenantModel
from deliveries.models import Batch, Exemption

MAX_NAME_LENGTH = 200


class SequenceStatus(models.TextChoices):
    DRAFT = "draft"
    LIVE = "live"
    PAUSED = "paused"
    STOPPED = "stopped"


class Trigger(models.TextChoices):
    NONE = "none", "Only those added by hand, by a rule or through the API"
    SEGMENT = "segment", "People who enter a segment"
    TAG = "tag", "People who get a tag"


class Sequence(TenantModel):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    status = models.CharField(max_length=10, choices=SequenceStatus.choices, default=SequenceStatus.DRAFT)
    trigger = models.CharField(max_length=10, choices=Trigger.choices, default=Trigger.NONE)
    segment = models.ForeignKey(Segment, models.SET_NULL, null=True, related_name="+")
    tag = models.CharField(max_length=MAX_TAG_LENGTH, blank=True)
    repeats = models.BooleanField(default=False)
    exit_on_reply = models.BooleanField(default=False)
    exit_on_order = models.BooleanField(default=False)
    exit_on_opt_out = models.BooleanField(default=True)
    # A message that is later than this is dropped.
    stale_hours = models.PositiveIntegerField(default=24)
    exemptions = ArrayField(models.CharField(max_length=20, choices=Exemption.choices), default=list, blank=True)
    # A key of ready_made.RECIPES.
    ready_made = models.CharField(max_length=20, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    # The last full look for newcomers: when, what it looked for, and the newest order and message at the time.
    looked_at = models.DateTimeField(null=True)
    looked_for = models.JSONField(null=True)
    looked_through_order = models.BigIntegerField(default=0)
    looked_through_message = models.BigIntegerField(default=0)
    next_look_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def link(self) -> str:
        return reverse("sequences:detail", args=[self.workspace.slug, self.pk])

    @property
    def is_running(self) -> bool:
        """People can join it, even while it is paused."""
        return self.status in (SequenceStatus.LIVE, SequenceStatus.PAUSED)

    @property
    def is_taking_stock(self) -> bool:
        """The first look, which finds who is there already, is not over."""
        return self.status == SequenceStatus.LIVE and self.trigger != Trigger.NONE and self.looked_at is None

    @property
    def stale_after(self) -> timedelta:
        return timedelta(hours=self.stale_hours)

    def current_steps(self) -> list["Step"]:
        return [step for step in self.steps.all() if not step.is_deleted]


class Action(models.TextChoices):
    TEMPLATE = "template", "Send a template"
    TEXT = "text", "Send a text"
    TAG = "tag", "Add a tag"
    CLEANING = "cleaning", "Move to the cleaning queue"


class Previous(models.TextChoices):
    """What must have become of the sequence's last message to them."""

    ANY = "any", "Whatever became of it"
    DELIVERED = "delivered", "It was delivered"
    NOT_DELIVERED = "not_delivered", "It was not delivered"
    READ = "read", "It was read"
    NOT_READ = "not_read", "It was not read"
    REPLIED = "replied", "It got a reply"
    NOT_REPLIED = "not_replied", "It got no reply"


class Otherwise(models.TextChoices):
    SKIP = "skip", "Skip this step"
    LEAVE = "leave", "Leave the sequence"


class IfSuppressed(models.TextChoices):
    SKIP = "skip", "Skip this step and carry on"
    WAIT = "wait", "Wait for the hold to end, up to a deadline"


class Step(TenantModel):
    """A deleted step keeps its row and its position, so that those who have had it keep their place."""

    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="steps")
    position = models.PositiveIntegerField()
    is_deleted = models.BooleanField(default=False)
    # Counted from the step before, or from joining.
    wait = models.DurationField(default=timedelta)
    # An edit that made it fall due sooner does not make it late: lateness counts from here at the earliest.
    retimed_at = models.DateTimeField(default=timezone.now)

    action = models.CharField(max_length=10, choices=Action.choices, default=Action.TEMPLATE)
    template = models.ForeignKey(Template, models.RESTRICT, null=True, related_name="+")
    variables = models.JSONField(default=dict, blank=True)
    text = models.TextField(blank=True)
    tag = models.CharField(max_length=MAX_TAG_LENGTH, blank=True)
    batch = models.OneToOneField(Batch, models.RESTRICT, null=True, related_name="+")

    # A segment's definition.
    condition = models.JSONField(null=True, blank=True)
    previous = models.CharField(max_length=15, choices=Previous.choices, default=Previous.ANY)
    otherwise = models.CharField(max_length=10, choices=Otherwise.choices, default=Otherwise.SKIP)
    if_suppressed = models.CharField(max_length=10, choices=IfSuppressed.choices, default=IfSuppressed.SKIP)
    # How long a hold may be waited for.
    patience = models.DurationField(default=timedelta(days=3))

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return f"Step {self.pk}"

    @property
    def sends(self) -> bool:
        return self.action in (Action.TEMPLATE, Action.TEXT)


class State(models.TextChoices):
    WAITING = "waiting", "Waiting for the step"
    SENDING = "sending", "Message on its way"
    HELD = "held", "Waiting for a hold to end"
    FINISHED = "finished", "Finished"
    LEFT = "left", "Left early"


UNDER_WAY = [State.WAITING, State.SENDING, State.HELD]


class Exit(models.TextChoices):
    REPLIED = "replied", "Replied"
    ORDERED = "ordered", "Ordered"
    OPTED_OUT = "opted_out", "Opted out"
    CONDITION = "condition", "Did not meet a step's condition"
    REMOVED = "removed", "Removed by your team"
    MERGED = "merged", "Merged with a contact who had joined too"
    DELETED = "deleted", "Contact deleted"
    STOPPED = "stopped", "The sequence was stopped"


class WrittenInBulk(TenantModel):
    """Without the index and the foreign key check on a workspace that the row's sequence already gives."""

    workspace = models.ForeignKey(
        "workspaces.Workspace", models.CASCADE, related_name="+", editable=False, db_index=False, db_constraint=False
    )

    class Meta:
        abstract = True


class Enrolment(WrittenInBulk):
    """One person's way through a sequence."""

    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="+", db_index=False, db_constraint=False)
    contact = models.ForeignKey(Contact, models.SET_NULL, null=True, related_name="+", db_index=False)
    # What put them in: "segment", "tag", "api", "hand", "rule:12".
    cause = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)
    # As things stood when they joined. Only a later reply, order or opt-out ends it, and every earlier step is owed.
    newest_inbound = models.BigIntegerField(default=0)
    newest_order = models.BigIntegerField(default=0)
    newest_step = models.BigIntegerField(default=0)
    was_opted_out = models.BooleanField(default=False)

    state = models.CharField(max_length=10, choices=State.choices, default=State.WAITING)
    step = models.ForeignKey(Step, models.CASCADE, null=True, related_name="+", db_index=False, db_constraint=False)
    # When the wait began. Once the step is taken, when it was taken; and in the end, when they finished or left.
    since = models.DateTimeField()
    # When to ask the gate again about a hold.
    check_at = models.DateTimeField(null=True)
    # The Delivery.key of its latest message.
    message_key = models.TextField(blank=True)
    exit = models.CharField(max_length=10, choices=Exit.choices, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["sequence", "contact"], condition=Q(state__in=UNDER_WAY), name="one_place_in_a_sequence"
            )
        ]
        indexes = [
            models.Index(fields=["contact", "sequence"], name="enrolments_of_a_contact"),
            models.Index(fields=["sequence", "id"], name="enrolments_of_a_sequence"),
            models.Index(fields=["step", "state", "since"], condition=Q(state__in=UNDER_WAY), name="people_at_a_step"),
            models.Index(fields=["step", "check_at"], condition=Q(state="held"), name="holds_to_check"),
        ]

    def __str__(self) -> str:
        return f"Enrolment {self.pk}"

    @property
    def is_under_way(self) -> bool:
        return self.state in UNDER_WAY

    @property
    def next_at(self) -> datetime | None:
        return self.since + self.step.wait if self.state == State.WAITING and self.step else self.check_at

    @property
    def cause_in_words(self) -> str:
        words = {"segment": "Its segment", "tag": "Its tag", "api": "The API", "hand": "Your team", "rule": "A rule"}
        return words.get(self.cause.partition(":")[0], self.cause)


class Result(models.TextChoices):
    TAKEN = "taken", "Done"
    CONDITION = "condition", "Skipped: condition not met"
    BROKEN = "broken", "Skipped: its condition needed editing"
    STALE = "stale", "Dropped: too late after a pause or downtime"


class Passage(WrittenInBulk):
    """A step that somebody has had. What became of its message is on the delivery."""

    enrolment = models.ForeignKey(
        Enrolment, models.CASCADE, related_name="passages", db_index=False, db_constraint=False
    )
    step = models.ForeignKey(Step, models.CASCADE, related_name="+", db_index=False, db_constraint=False)
    result = models.CharField(max_length=10, choices=Result.choices)
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["enrolment", "step"], name="each_step_once")]
        indexes = [models.Index(fields=["step", "result"], name="results_of_a_step")]

    def __str__(self) -> str:
        return f"Step {self.step_id} of enrolment {self.enrolment_id}"


class Match(WrittenInBulk):
    """Somebody known to be in the sequence's segment or to have its tag, and so not a newcomer."""

    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="+", db_index=False, db_constraint=False)
    # Not a foreign key, which would make undoing an import keep the contact as being in use.
    contact_id = models.BigIntegerField(db_index=True)
    # They were there already or came in bulk, and start only once a person confirms.
    awaits_confirming = models.BooleanField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sequence", "contact_id"], name="each_match_once")]
        indexes = [
            models.Index(fields=["sequence", "id"], condition=Q(awaits_confirming=True), name="matches_to_confirm")
        ]

    def __str__(self) -> str:
        return f"Contact {self.contact_id} matches sequence {self.sequence_id}"


class Intake(TenantModel):
    """One step's worth of a crowd that a person has decided on, and that was too large to see to while they waited."""

    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="intakes")
    contact_ids = ArrayField(models.BigIntegerField())
    cause = models.TextField()
    # They are matches that awaited confirming. Only those can be passed over.
    were_awaiting = models.BooleanField()
    starts = models.BooleanField()

    def __str__(self) -> str:
        return f"Intake {self.pk} of sequence {self.sequence_id}"


class FormerMember(WrittenInBulk):
    """An address of a deleted contact who had joined, so that importing them again does not start them again."""

    sequence = models.ForeignKey(Sequence, models.CASCADE, related_name="+", db_index=False)
    digest = models.UUIDField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["sequence", "digest"], name="each_former_member_once")]

    def __str__(self) -> str:
        return f"A former member of sequence {self.sequence_id}"
