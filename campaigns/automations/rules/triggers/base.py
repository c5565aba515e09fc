"""What a trigger must say for itself."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, ClassVar

from campaigns.automations.rules.models import Firing
from campaigns.automations.rules.parts import Part, Spec

# A dry run looks at this many events at most, over this long.
MOST_IN_A_DRY_RUN, DRY_RUN_PERIOD = 1000, timedelta(days=30)


@dataclass(frozen=True)
class Happening:
    contact_id: int
    # The same however often the event is replayed.
    occasion: str
    at: datetime
    summary: str
    values: dict[str, str] = field(default_factory=dict)
    # Kept on the firing. Beside a trigger's own: "channel" (where it happened), "cause" (the effect of another firing
    # that it may be, no earlier than "cause_since"), "opting_out", and "no_reply" (why no message may answer it).
    facts: dict[str, Any] = field(default_factory=dict)
    in_bulk: bool = False


class Trigger(Part):
    # The kind of outbox event that it hears.
    kind: ClassVar[str] = ""
    # What a message can take from the event: name -> (label, example).
    values: ClassVar[dict[str, tuple[str, str]]] = {}
    # It names no fixed values, so a message may ask for any.
    has_any_values: ClassVar[bool] = False
    # A robot or another rule can make it happen over and over.
    may_echo: ClassVar[bool] = True
    # It is a message from them, so a text can be sent.
    opens_window: ClassVar[bool] = False
    # Meta counts whatever follows it as marketing.
    is_marketing: ClassVar[bool] = False
    # Its `lapse` is asked again just before each of the rule's messages leaves.
    withdraws: ClassVar[bool] = False
    # What an API key must be able to read, to see its events.
    area: ClassVar[str] = "contacts"
    # What its dry run looks at.
    tried_on: ClassVar[str] = f"the last {DRY_RUN_PERIOD.days} days"

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        """What an event of its kind means, whichever rule asks."""
        return []

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        """For a dry run, newest first. `miss` is still to be asked of each."""
        raise NotImplementedError

    def topics(self, when: Spec) -> set[str] | None:
        """The only topics of its kind that are worth publishing; None for all."""
        return None

    def miss(self, when: Spec, happening: Happening) -> str:
        """Why this is not what the rule waits for; empty if it is."""
        return ""

    def delay(self, when: Spec) -> timedelta:
        """A later report of the same occasion starts it again."""
        return timedelta()

    def lapse(self, when: Spec, firing: Firing) -> str:
        """Why it is no longer true by the time that the rule runs; empty if it still is."""
        return ""

    def values_of(self, when: Spec) -> dict[str, tuple[str, str]]:
        return self.values
