"""Triggers that are a change to a contact."""

from datetime import datetime, timedelta
from typing import Any

from django.db.models import OuterRef, Subquery
from rest_framework import serializers

from campaigns.automations.rules.models import Firing
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import DRY_RUN_PERIOD, MOST_IN_A_DRY_RUN, Happening, Trigger
from contacts.events import CONSENT_CHANGED, TAGGED
from contacts.models import MAX_TAG_LENGTH, ConsentAction, ConsentRecord, Contact
from crm.events.outbox import event_being_handled

# A rule that added the same tag this shortly before is what added it.
_SAME_MOMENT = timedelta(seconds=5)
_ANSWERS = [ConsentAction.OPTED_IN, ConsentAction.DECLINED, ConsentAction.WITHDRAWN, ConsentAction.OPTED_OUT]


class TagSettings(Settings):
    tag = serializers.CharField(label="Tag", max_length=MAX_TAG_LENGTH, style={"list": "known-tag"})


class Tagged(Trigger):
    type, label, settings = "tag", "someone gets a tag", TagSettings
    kind = TAGGED
    values = {"tag": ("The tag", "VIP")}
    tried_on = "those who have the tag now, as if they had just got it"

    def words(self, spec: Spec) -> str:
        return f"someone gets the tag “{spec['tag']}”"

    def topics(self, when: Spec) -> set[str]:
        return {when["tag"]}

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        event = event_being_handled()
        return [
            _tagged(pk, tag, f"tag:{event.pk}:{pk}", event.created_at, in_bulk=payload["in_bulk"])
            for pk in payload["contact_ids"]
            for tag in payload["tags"]
        ]

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        tagged = Contact.objects.filter(tags__contains=[when["tag"]]).order_by("-pk").values_list("pk", flat=True)
        return [_tagged(pk, when["tag"], f"tag:{pk}", now, in_bulk=False) for pk in tagged[:MOST_IN_A_DRY_RUN]]

    def miss(self, when: Spec, happening: Happening) -> str:
        return "" if happening.values["tag"] == when["tag"] else "It is another tag."

    def lapse(self, when: Spec, firing: Firing) -> str:
        return "" if when["tag"] in firing.contact.tags else "They no longer had the tag."


def _tagged(contact_id: int, tag: str, occasion: str, at: datetime, *, in_bulk: bool) -> Happening:
    facts = {"cause": f"tag:{tag}", "cause_since": (at - _SAME_MOMENT).isoformat()}
    return Happening(contact_id, occasion, at, f"Got the tag “{tag}”", {"tag": tag}, facts, in_bulk)


class OptedIn(Trigger):
    type, label = "opt_in", "someone opts in"
    kind = CONSENT_CHANGED
    values = {"source": ("Where they agreed", "Checkout")}

    def topics(self, when: Spec) -> set[str]:
        return {ConsentAction.OPTED_IN}

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        before = ConsentRecord.unscoped.filter(digest=OuterRef("digest"), pk__lt=OuterRef("pk"), action__in=_ANSWERS)
        lines = ConsentRecord.objects.filter(pk__in=payload["entry_ids"]).annotate(
            person=Subquery(Contact.unscoped.filter(digest=OuterRef("digest")).values("pk")),
            before=Subquery(before.order_by("-pk").values("action")[:1]),
        )
        return [
            _opted_in(line.person, f"opt-in:{line.pk}", line.at or line.recorded_at, line.source, payload["in_bulk"])
            for line in lines
            # A second yes is no news.
            if line.person and line.before != ConsentAction.OPTED_IN
        ]

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        people = Contact.objects.filter(opted_in_at__gt=now - DRY_RUN_PERIOD).order_by("-opted_in_at")
        rows = people.values_list("pk", "opted_in_at", "opt_in_source")[:MOST_IN_A_DRY_RUN]
        return [_opted_in(pk, f"opt-in:{pk}", at or now, source, False) for pk, at, source in rows]

    def lapse(self, when: Spec, firing: Firing) -> str:
        return "" if firing.contact.marketing == "opted_in" else "They were not opted in by then."


def _opted_in(contact_id: int, occasion: str, at: datetime, source: str, in_bulk: bool) -> Happening:
    return Happening(contact_id, occasion, at, f"Opted in: {source}", {"source": source}, in_bulk=in_bulk)
