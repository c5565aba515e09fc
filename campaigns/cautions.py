"""What a careful sender would want to know before launching. Nothing changes until a person chooses a fix."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from django.db.models import DateTimeField, Max, Value
from django.db.models.functions import Cast, NullIf
from django.urls import reverse

from campaigns import audience
from campaigns.content_check import promotion_in, promotional_spans
from campaigns.forecast import Gates
from campaigns.models import Campaign
from campaigns.progress import totals_of
from campaigns.versions import Message, Plan
from crm.pages.formats import in_full, percent
from crm.text import counted
from crm.whatsapp.content import variables_of
from crm.whatsapp.models import Category
from crm.workspaces.tenancy import current_workspace
from deliveries import days, filling
from deliveries.models import Exemption
from deliveries.outcomes import Outcome, Totals
from deliveries.schedule import Schedule
from deliveries.trials.outlook import Outlook

_WEEK = timedelta(days=7)
_SPARE_FROM_OFFERS = "Leave out the {} who have not agreed to offers"
_MOST_CAPPED_SHARE = 0.2
# With fewer sent than this, one in five is chance.
_FEWEST_TO_JUDGE = 20
_SPIKE_FACTOR, _SMALLEST_SPIKE = 2, 1000
_QUALITY_WORDS = {"YELLOW": "medium", "RED": "low"}


@dataclass(frozen=True)
class Fix:
    code: str
    label: str
    # For drafts.change_draft.
    changes: dict[str, Any]


@dataclass(frozen=True)
class Caution:
    title: str
    advice: str
    link: str = ""
    link_text: str = ""
    fix: Fix | None = None


_GROUP_ADVICE = {
    "quiet": "They are the likeliest to be capped, or to report you. Read receipts can be off, so this is only a hint.",
    "old_opt_in": "They may have forgotten you, and take the message for spam. Consider retiring them.",
    "repeat": "The same message twice is a common cause of blocks. Use another template, or wait.",
}


def cautions_for(campaign: Campaign, gates: Gates, schedule: Schedule, trials: Outlook, now: datetime) -> list[Caution]:
    templates, groups = gates.plan.templates, gates.groups
    sizes = {name: gates.sendable_who(name) for name in groups}

    def leave_out(name: str, label: str = "Leave them out") -> Fix | None:
        part, values = ("templates", [str(each.pk) for each in templates]) if name == "repeat" else ("groups", [name])
        changes = {"audience": audience.without(campaign.audience, part, *values)}
        return Fix(name, label.format(f"{sizes[name]:,}"), changes) if sizes[name] else None

    # Not where that would leave nobody.
    has_keen = sizes["unengaged"] < gates.tally().sendable
    keenest = leave_out("unengaged", "Leave out the {} with no recent interest") if has_keen else None
    cautions = [*_held_from_the_start(campaign, trials), *_about_the_number(campaign, keenest)]
    cautions += _about_languages(campaign, gates.plan)
    for message in gates.plan.messages:
        name = "this template" if len(templates) == 1 else str(message.template)
        cautions += _about_a_message(message, name, keenest, leave_out("no_marketing", _SPARE_FROM_OFFERS))
    if not any(template.is_marketing for template in templates):
        return cautions
    earlier = Campaign.objects.filter(started_at__gt=now - 4 * _WEEK).exclude(pk=campaign.pk).order_by("-started_at")
    if (last := earlier.first()) and (capped := too_many_capped(last, totals_of(last))):
        cautions.append(replace(capped, fix=leave_out("capped", "Leave out the {} who were capped last time")))
    cautions += [*_about_the_frequency_cap(campaign, gates), *_about_volume(campaign, schedule, keenest, now)]
    for name, advice in _GROUP_ADVICE.items():
        if sizes[name]:
            link, people = _page("campaigns:people", campaign.pk, name), counted(sizes[name], "person", "people")
            cautions.append(Caution(groups[name][0], advice, link, people, leave_out(name)))
    return cautions


def too_many_capped(campaign: Campaign, totals: Totals) -> Caution | None:
    capped = totals.outcomes[Outcome.CAPPED]
    if totals.went_out < _FEWEST_TO_JUDGE or capped <= totals.went_out * _MOST_CAPPED_SHARE:
        return None
    return Caution(
        f"Meta capped {percent(capped, totals.went_out)} of “{campaign.name}”",
        "Over one in five suggests that many do not open your messages. Clean it before the next send.",
        _page("cleaning:overview"),
        "Clean your lists",
    )


def _held_from_the_start(campaign: Campaign, trials: Outlook) -> Iterator[Caution]:
    for name, people in trials.held.items():
        waiting = counted(people, "person", "people")
        advice = f"It went badly in a recent campaign, so {waiting} on it will wait for your decision."
        changes = {"audience": audience.without(campaign.audience, "sources", name)}
        fix = Fix(f"list:{name}", "Leave out everyone on this list", changes)
        yield Caution(f"“{name}” will be held", advice, _page("sources:list"), "Compare your lists", fix)


def _about_the_number(campaign: Campaign, keenest: Fix | None) -> Iterator[Caution]:
    if level := _QUALITY_WORDS.get(campaign.channel.quality_rating):
        advice = "People have been blocking or reporting it. Send only to your keenest customers until it recovers."
        link = _page("whatsapp:detail", campaign.channel_id)
        yield Caution(f"Meta rates this number's quality as {level}", advice, link, "See the number", keenest)


def _about_a_message(message: Message, name: str, keenest: Fix | None, spare: Fix | None) -> Iterator[Caution]:
    template = message.template
    link = _page("studio:detail", template.pk), "See the template"
    if level := _QUALITY_WORDS.get(template.quality):
        advice = "Meta pauses a template whose quality stays low. Choose another, or reword this one."
        yield Caution(f"Meta rates {name}'s quality as {level}", advice, *link, keenest)
    if template.is_marketing and template.earlier_category == Category.UTILITY:
        advice = "Marketing's rules and price apply to it. For a plain update, use a copy with no offer in it."
        yield Caution(f"Meta has moved {name} from utility to marketing", advice, *link)
    elif template.category == Category.UTILITY and (found := _selling_words(message)):
        words = ", ".join(f"“{each}”" for each in found)
        advice = f"It says {words}. Meta will treat it as marketing. Take the offer out, or use a marketing template."
        yield Caution(f"Although it is utility, {name} reads like a promotion", advice, *link, spare)


def _selling_words(message: Message) -> list[str]:
    """In the template, or in what was typed into it."""
    promotion = promotion_in(message.template)
    words = promotion.words if promotion else []
    for variable in variables_of(message.template):
        if variable.kind == "text":
            typed = filling.typed_part(message.variables.get(variable.key, ""))
            words += [typed[start:end] for start, end in promotional_spans(typed)]
    return list(dict.fromkeys(words))


def _about_languages(campaign: Campaign, plan: Plan) -> Iterator[Caution]:
    for messages in plan.variants:
        if lacking := sorted({each.language for each in plan.messages} - {each.language for each in messages}):
            yield Caution(
                f"Variant {messages[0].letter} is not in {' or '.join(lacking)}",
                "Those who read that would get it in another language, so the test also compares languages.",
                _page("campaigns:message", campaign.pk),
                "Edit the message",
            )


def _about_the_frequency_cap(campaign: Campaign, gates: Gates) -> Iterator[Caution]:
    """A follow-up goes to people who have just had a campaign, so the cap often takes all of it."""
    people = gates.tally().suppressed.get("frequency_cap")
    if not people or "follow_up" not in campaign.audience:
        return
    capped = gates.suppressed_for("frequency_cap")
    last = capped.aggregate(last=Max(Cast(NullIf(gates.fact("until"), Value("")), DateTimeField())))["last"]
    start = last.replace(second=0, microsecond=0) + timedelta(minutes=1)
    yield Caution(
        f"Your frequency cap leaves out {people:,} of the {gates.tally().audience:,} in this follow-up",
        f"They have had your marketing too recently. There is room for all of them from {in_full(start)}. "
        "For a sooner one, an admin can lift the cap, down to one message a day.",
        _page("campaigns:people", campaign.pk, "frequency_cap"),
        counted(people, "person", "people"),
        Fix("start_later", f"Start on {in_full(start)}", {"start_at": start}),
    )


def _about_volume(campaign: Campaign, schedule: Schedule, keenest: Fix | None, now: datetime) -> Iterator[Caution]:
    peak, usual = max(schedule.per_day.values(), default=0), days.busiest_healthy_day(campaign.channel, now)
    # Warm-up makes the rise gradual, however high it ends.
    if "warm_up" not in schedule.limited_by and peak > max(_SMALLEST_SPIKE, _SPIKE_FACTOR * usual):
        before = (
            f"Its busiest healthy day so far had {usual:,}." if usual else "It has sent nothing through Wellsent yet."
        )
        fix = keenest
        if Exemption.WARM_UP in campaign.exemptions and current_workspace().warm_up:
            others = [rule for rule in campaign.exemptions if rule != Exemption.WARM_UP]
            fix = Fix("warm_up", "Let warm-up spread it over days", {"exemptions": others})
        title = f"{peak:,} in one day is a jump for this number"
        yield Caution(title, f"{before} A sudden rise can look like spam.", fix=fix)


def _page(name: str, *args: object) -> str:
    return reverse(name, args=[current_workspace().slug, *args])
