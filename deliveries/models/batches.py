"""Messages with one cause, and the trials of their lists."""

from functools import cached_property

from django.contrib.postgres.fields import ArrayField
from django.db import models

from contacts.models import Source
from crm.whatsapp.models import Channel, Template
from crm.workspaces.tenancy import TenantModel


class Exemption(models.TextChoices):
    """The rules that an admin may lift for one campaign. Nobody can lift the others."""

    FREQUENCY_CAP = "frequency_cap", "The frequency cap, down to one message a day"
    QUIET_HOURS = "quiet_hours", "Quiet hours"
    WARM_UP = "warm_up", "Warm-up"
    TRIAL_WAVES = "trial_waves", "Trial waves"


class Batch(TenantModel):
    """Messages with one cause: a campaign, a sequence's step or a rule. Pausing it rewrites none of them."""

    channel = models.ForeignKey(Channel, models.CASCADE, related_name="+")
    # The main one. Null when its messages are free-form.
    template = models.ForeignKey(Template, models.RESTRICT, null=True, related_name="+")
    # Every template that has been queued in it, such as other languages. A null stands for free-form.
    queued_template_ids = ArrayField(models.BigIntegerField(null=True), default=list, blank=True)
    # Else an automation's, whose messages each follow something that their recipient did.
    is_campaign = models.BooleanField(default=True)
    # What made it, such as "campaign:12". Lists of messages filter on this.
    cause = models.TextField(db_index=True)
    label = models.TextField()
    link = models.TextField(blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    paused = models.BooleanField(default=False)
    cancelled = models.BooleanField(default=False)
    # An admin chose it to go first after a spam restriction, so it passes while the number is recovering.
    is_restart = models.BooleanField(default=False)
    exemptions = ArrayField(models.CharField(max_length=20, choices=Exemption.choices), default=list, blank=True)
    # Try a capped person once more when their hold ends.
    retries_capped = models.BooleanField(default=False)
    # Its whole audience is queued.
    is_filled = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "batches"

    def __str__(self) -> str:
        return self.label

    def admit(self, template: Template | None) -> None:
        """Senders look only for the templates that are admitted. Call under lock_workspace(), on queueing one."""
        self.refresh_from_db(fields=["queued_template_ids"])
        if (template_id := template.pk if template else None) not in self.queued_template_ids:
            self.queued_template_ids.append(template_id)
            self.save(update_fields=["queued_template_ids"])

    @cached_property
    def held_source_ids(self) -> list[int | None]:
        return [trial.source_id for trial in self.trials.all() if trial.state in (TrialState.HELD, TrialState.DROPPED)]


class TrialState(models.TextChoices):
    WAVES = "waves", "In waves"
    # Going in full, and still judged.
    OPEN = "open", "Going in full"
    HELD = "held"
    RELEASED = "released"
    DROPPED = "dropped"


class Trial(TenantModel):
    """How one list's unproven people are faring in one batch."""

    batch = models.ForeignKey(Batch, models.CASCADE, related_name="trials")
    # Null for the people who are on no list.
    source = models.ForeignKey(Source, models.CASCADE, null=True, related_name="+")
    state = models.CharField(max_length=10, choices=TrialState.choices, default=TrialState.WAVES)
    # How many had to wait for a wave. Small lists are pooled, and share their waves.
    recipients = models.PositiveIntegerField(default=0)
    pooled = models.BooleanField(default=False)
    # The waves let go so far.
    wave = models.PositiveSmallIntegerField(default=0)
    wave_began_at = models.DateTimeField(null=True, blank=True)
    next_wave_at = models.DateTimeField(null=True, blank=True)
    # The fields of trials.evidence.Evidence as last judged, and its fault once it is held.
    evidence = models.JSONField(default=dict)
    fault = models.CharField(max_length=20, blank=True)
    held_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["batch", "source"], nulls_distinct=False, name="one_trial_per_source")
        ]

    def __str__(self) -> str:
        return f"Trial {self.pk}"

    @property
    def name(self) -> str:
        return self.source.name if self.source else "People on no list"
