"""What a careful sender would want to know before launching. These only advise: the audience stays as it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.urls import reverse

from campaigns.content_check import promotion_in
from campaigns.models import Campaign
from campaigns.progress import totals_of
from contacts.models import Contact
from crm.pages.formats import percent
from crm.text import counted
from crm.whatsapp.models import Category
from crm.workspaces.tenancy import current_workspace
from deliveries import days
from deliveries.models import GONE_OUT, Delivery
from deliveries.outcomes import Outcome, Totals
from deliveries.schedule import Schedule
from deliveries.trials.outlook import Outlook

_WEEK, _YEAR = timedelta(days=7), timedelta(days=365)
_MOST_CAPPED_SHARE = 0.2
# With fewer sent than this, one in five is chance.
_FEWEST_TO_JUDGE = 20
_SPIKE_FACTOR, _SMALLEST_SPIKE = 2, 1000
_QUALITY_WORDS = {"YELLOW": "medium", "RED": "low"}


@dataclass(frozen=True)
class Caution:
    title: str
    advice: str
    link: str = ""
    link_text: str = ""


def doubtful_groups(campaign: Campaign, now: datetime) -> dict[str, tuple[str, Q]]:
    """People who will be sent to, but perhaps should not be. Each group has a name, and a page that lists it."""
    quiet_days = current_workspace().quiet_after_days
    quiet_since = now - timedelta(days=quiet_days)
    # Somebody who has never been messaged has had no chance to respond.
    silent = Q(last_engaged_at=None, last_delivered_at__isnull=False, created_at__lt=quiet_since)
    had_it = Delivery.objects.filter(
        contact=OuterRef("pk"), template=campaign.template_id, status__in=GONE_OUT, attempted_at__gt=now - _WEEK
    )
    return {
        "quiet": (f"No read, reply, tap or order in {quiet_days} days", silent | Q(last_engaged_at__lt=quiet_since)),
        "old_opt_in": (
            "Opted in over a year ago, and never responded",
            Q(opted_in_at__lt=now - _YEAR, last_engaged_at=None),
        ),
        "repeat": ("Had this template in the past week", Q(Exists(had_it))),
    }


_GROUP_ADVICE = {
    "quiet": "They are the likeliest to be capped, or to report you. Read receipts can be off, so this is only a hint.",
    "old_opt_in": "They may have forgotten you, and take the message for spam. Consider retiring them.",
    "repeat": "The same message twice is a common cause of blocks. Use another template, or wait.",
}


def cautions_for(campaign: Campaign, sendable: QuerySet[Contact], schedule: Schedule, now: datetime) -> list[Caution]:
    cautions = [*_about_quality(campaign), *_about_the_category(campaign)]
    if not campaign.template.is_marketing:
        return cautions
    earlier = Campaign.objects.filter(started_at__gt=now - 4 * _WEEK).exclude(pk=campaign.pk).order_by("-started_at")
    if (last := earlier.first()) and (capped := too_many_capped(last, totals_of(last))):
        cautions.append(capped)
    return [*cautions, *_about_volume(campaign, schedule, now), *_about_people(campaign, sendable, now)]


def held_from_the_start(trials: Outlook) -> Iterator[Caution]:
    for name, people in trials.held.items():
        waiting = counted(people, "person", "people")
        advice = f"It went badly in a recent campaign, so {waiting} on it will wait for your decision."
        yield Caution(f"“{name}” will be held", advice, _page("sources:list"), "Compare your lists")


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


def _about_quality(campaign: Campaign) -> Iterator[Caution]:
    if level := _QUALITY_WORDS.get(campaign.channel.quality_rating):
        advice = "People have been blocking or reporting it. Send only to your keenest customers until it recovers."
        link = _page("whatsapp:detail", campaign.channel_id)
        yield Caution(f"Meta rates this number's quality as {level}", advice, link, "See the number")
    if level := _QUALITY_WORDS.get(campaign.template.quality):
        advice = "Meta pauses a template whose quality stays low. Choose another, or reword this one."
        yield Caution(
            f"Meta rates this template's quality as {level}", advice, _page("whatsapp:templates"), "See templates"
        )


def _about_the_category(campaign: Campaign) -> Iterator[Caution]:
    template = campaign.template
    if template.is_marketing and template.earlier_category == Category.UTILITY:
        advice = "Marketing's rules and price apply to it. For a plain update, write a template with no offer in it."
        yield Caution("Meta has moved this template from utility to marketing", advice)
    elif template.category == Category.UTILITY and (found := promotion_in(template)):
        words = ", ".join(f"“{each}”" for each in found.words)
        advice = f"It says {words}. Meta will treat it as marketing. Take the offer out, or use a marketing template."
        yield Caution(
            "This utility template reads like a promotion", advice, _page("whatsapp:templates"), "See templates"
        )


def _about_volume(campaign: Campaign, schedule: Schedule, now: datetime) -> Iterator[Caution]:
    peak, usual = max(schedule.per_day.values(), default=0), days.busiest_healthy_day(campaign.channel, now)
    # Warm-up makes the rise gradual, however high it ends.
    if "warm_up" not in schedule.limited_by and peak > max(_SMALLEST_SPIKE, _SPIKE_FACTOR * usual):
        before = (
            f"Its busiest healthy day so far had {usual:,}." if usual else "It has sent nothing through Wellsent yet."
        )
        yield Caution(f"{peak:,} in one day is a jump for this number", f"{before} A sudden rise can look like spam.")


def _about_people(campaign: Campaign, sendable: QuerySet[Contact], now: datetime) -> Iterator[Caution]:
    groups = doubtful_groups(campaign, now)
    sizes = sendable.aggregate(**{name: Count("pk", filter=who) for name, (_, who) in groups.items()})
    for name, (title, _) in groups.items():
        if sizes[name]:
            people = counted(sizes[name], "person", "people")
            yield Caution(title, _GROUP_ADVICE[name], _page("campaigns:people", campaign.pk, name), people)


def _page(name: str, *args: object) -> str:
    return reverse(name, args=[current_workspace().slug, *args])
