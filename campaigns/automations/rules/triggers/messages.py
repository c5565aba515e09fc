"""Triggers that are a message from the person."""

import calendar
from datetime import datetime, time
from typing import Any, ClassVar

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone
from rest_framework import serializers

from campaigns.automations.rules import parts
from campaigns.automations.rules.models import CAUSE, Firing, Rule
from campaigns.automations.rules.parts import Settings, Spec
from campaigns.automations.rules.triggers.base import DRY_RUN_PERIOD, MOST_IN_A_DRY_RUN, Happening, Trigger
from contacts.replies import Reading
from contacts.replies.spelling import fold, words_of
from crm.api.fields import IdField
from crm.whatsapp.models import Channel
from deliveries.chat_links import asking
from deliveries.models import InboundMessage

RECEIVED = "message.received"
_DAYS = [name.lower() for name in ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")]
_SHOWN_LENGTH = 200


def occasion_of(message: InboundMessage) -> str:
    return f"message:{message.pk}"


def as_happenings(messages: QuerySet[InboundMessage], most: int, *, opting_out: bool = False) -> list[Happening]:
    spoken = InboundMessage.objects.exclude(kind__in=["system", "reaction", "edit", "revoke"])
    earlier = spoken.filter(contact=OuterRef("contact"), pk__lt=OuterRef("pk"))
    rows = (messages & spoken).annotate(has_earlier=Exists(earlier)).select_related("answers__batch").order_by("-pk")
    found = []
    for message in rows[:most]:
        is_tap, shown, answers = (
            message.kind in ("button", "interactive"),
            message.text[:_SHOWN_LENGTH],
            message.answers,
        )
        summary = f"{'Tapped' if is_tap else 'Wrote'} “{shown}”" if shown else f"Sent a message ({message.kind})"
        facts = {
            "channel": str(message.channel_id),
            "is_tap": is_tap,
            "is_first": not message.has_earlier,
            "opting_out": opting_out,
            "answers": answers and answers.key,
            "answers_cause": answers and answers.batch and answers.batch.cause,
        }
        values = {"text": message.text}
        found.append(Happening(message.contact_id, occasion_of(message), message.at, summary, values, facts))
    return found


class _Received(Trigger):
    area = "messages"
    kind = RECEIVED
    opens_window = True
    values = {"text": ("What they wrote", "Hello")}
    # Its reply is not one that they asked for.
    takes_anything: ClassVar[bool] = False

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        message = InboundMessage.objects.filter(pk=payload["inbound_id"])
        found = as_happenings(message, 1, opting_out=payload["reading"] == Reading.OPT_OUT)
        for each in found:
            each.facts["no_reply"] = self._why_not_to_reply(payload)
        return found

    def _why_not_to_reply(self, payload: dict[str, Any]) -> str:
        replies = asking.replies_to(payload["inbound_id"])
        if asking.THANKS in replies or (replies and self.takes_anything):
            return "A chat link had answered this message."
        is_doubtful = self.takes_anything and payload["reading"] == Reading.REVIEW
        return "They may have been opting out, so it is left to a person." if is_doubtful else ""

    def recent(self, when: Spec, now: datetime) -> list[Happening]:
        found = as_happenings(InboundMessage.objects.all(), MOST_IN_A_DRY_RUN)
        return [each for each in found if each.at > now - DRY_RUN_PERIOD]

    def miss(self, when: Spec, happening: Happening) -> str:
        return "" if when.get("channel") in (None, happening.facts["channel"]) else "It came to another number."

    def _on(self, when: Spec) -> str:
        return f" to {parts.name_of(Channel, when['channel'])}" if "channel" in when else ""


class KeywordSettings(Settings):
    keywords = parts.texts_field(
        "Keywords", most=200, length=200, help_text="Capitals, accents and punctuation make no difference."
    )
    anywhere = serializers.BooleanField(label="Also inside a longer message", default=False)
    channel = parts.channel_field("Written to", "Any of your numbers")


class Keyword(_Received):
    type, label, settings = "keyword", "someone writes a keyword", KeywordSettings

    def words(self, spec: Spec) -> str:
        verb = "writes something with" if spec["anywhere"] else "writes"
        return f"someone {verb} {parts.either(spec['keywords'])}{self._on(spec)}"

    def miss(self, when: Spec, happening: Happening) -> str:
        text, keywords = happening.values["text"], when["keywords"]
        if not _says(text, keywords, anywhere=True):
            return "It has none of the keywords."
        if not _says(text, keywords, anywhere=when["anywhere"]):
            return "It has more than the keyword. Tick “Also inside a longer message” to take these too."
        return super().miss(when, happening)


class MessageSettings(Settings):
    first_only = serializers.BooleanField(label="Only their first message ever", default=False)
    opens = serializers.TimeField(label="Only while you are closed. You open at", format="%H:%M", required=False)
    closes = serializers.TimeField(label="and close at", format="%H:%M", required=False)
    open_days = serializers.ListField(
        child=serializers.ChoiceField(list(zip(_DAYS, calendar.day_name, strict=True))),
        label="on",
        max_length=7,
        default=list(_DAYS),
    )
    channel = parts.channel_field("Written to", "Any of your numbers")

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        if ("opens" in attrs) != ("closes" in attrs):
            raise serializers.ValidationError({"closes" if "opens" in attrs else "opens": "Give both times, or none."})
        return attrs


class AnyMessage(_Received):
    type, label, settings = "message", "someone writes anything", MessageSettings
    takes_anything = True

    def words(self, spec: Spec) -> str:
        words = f"someone writes{self._on(spec)}{' for the first time' if spec['first_only'] else ''}"
        if "opens" not in spec:
            return words
        days = ", ".join(day.title() for day in _DAYS if day in spec["open_days"])
        hours = f"{spec['opens']}–{spec['closes']}, {'every day' if set(_DAYS) <= set(spec['open_days']) else days}"
        return f"{words} outside your hours ({hours})" if days else words

    def miss(self, when: Spec, happening: Happening) -> str:
        if when["first_only"] and not happening.facts["is_first"]:
            return "They had written before."
        return "You were open." if _is_open(when, happening.at) else super().miss(when, happening)

    def lapse(self, when: Spec, firing: Firing) -> str:
        return "You had opened since." if _is_open(when, timezone.now()) else ""


class ButtonSettings(Settings):
    labels = parts.texts_field("The button's words", most=50, length=200)
    rule = IdField(
        Rule,
        label="Under a message from",
        required=False,
        help_text="The values of that rule's event, such as the order number, can then be used here too.",
        style={"choices": lambda: parts.choices_of(Rule.objects.order_by("name")), "blank": "Anywhere"},
    )


class Button(_Received):
    type, label, settings = "button", "someone taps a button", ButtonSettings
    has_any_values = True

    def words(self, spec: Spec) -> str:
        under = f" under a message from {parts.name_of(Rule, spec['rule'])}" if "rule" in spec else ""
        return f"someone taps {parts.either(spec['labels'])}{under}"

    def happenings(self, payload: dict[str, Any]) -> list[Happening]:
        taps = super().happenings(payload)
        for tap in taps:
            asked = Firing.objects.filter(contact_id=tap.contact_id, effects__contains=[tap.facts["answers"] or ""])
            tap.values.update((asked.values_list("values", flat=True).first() or {}) | tap.values)
        return taps

    def miss(self, when: Spec, happening: Happening) -> str:
        if not happening.facts["is_tap"]:
            return "They typed it, and tapped no button."
        if not _says(happening.values["text"], when["labels"], anywhere=False):
            return "It is another button."
        if "rule" in when and happening.facts["answers_cause"] != f"{CAUSE}{when['rule']}":
            return "The button was under another message."
        return ""


def _says(text: str, keywords: list[str], *, anywhere: bool) -> bool:
    folded = fold(text)
    said = " ".join(words_of(folded))
    for keyword in map(fold, keywords):
        if wanted := " ".join(words_of(keyword)):
            if wanted == said or (anywhere and f" {wanted} " in f" {said} "):
                return True
        # An emoji, or other signs alone.
        elif keyword and (keyword == folded.strip() or (anywhere and keyword in folded)):
            return True
    return False


def _is_open(when: Spec, moment: datetime) -> bool:
    """In the workspace's zone. Hours that pass midnight belong to the day on which they begin."""
    if "opens" not in when:
        return False
    local, opens, closes = timezone.localtime(moment), *map(time.fromisoformat, [when["opens"], when["closes"]])
    today, yesterday = (_DAYS[local.weekday() - back] in when["open_days"] for back in (0, 1))
    if opens < closes:
        return today and opens <= local.time() < closes
    return (today and local.time() >= opens) or (yesterday and local.time() < closes)
