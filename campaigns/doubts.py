"""People whom the gate lets through, but whom a careful sender might leave out."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db.models import Exists, OuterRef, Q

from contacts.models import Standing
from crm.whatsapp.models import Channel
from crm.workspaces.tenancy import current_workspace
from deliveries.models import GONE_OUT, Delivery

_WEEK, _YEAR = timedelta(days=7), timedelta(days=365)
GROUPS = ("quiet", "old_opt_in", "unengaged", "capped", "no_marketing")


def doubtful_groups(now: datetime) -> dict[str, tuple[str, Q]]:
    """Each has a title, and a condition that is never null, so that it can be negated."""
    days = current_workspace().quiet_after_days
    since = now - timedelta(days=days)
    never, not_lately = Q(last_engaged_at=None), Q(last_engaged_at__isnull=False, last_engaged_at__lt=since)
    # Somebody who has never been messaged has had no chance to respond.
    silent = never & Q(last_delivered_at__isnull=False, created_at__lt=since)
    standing = Standing.objects.filter(digest=OuterRef("digest"))
    return {
        "quiet": (f"No read, reply, tap or order in {days} days", silent | not_lately),
        "old_opt_in": (
            "Opted in over a year ago, and never responded",
            never & Q(opted_in_at__isnull=False, opted_in_at__lt=now - _YEAR),
        ),
        "unengaged": (f"No sign of interest in {days} days, newcomers included", never | not_lately),
        "capped": ("Capped by Meta the last time", Q(Exists(standing.filter(caps_in_a_row__gt=0)))),
        "no_marketing": (
            "Have not agreed to offers, or opted out of them",
            Q(opt_in_source="") | Q(Exists(standing.filter(opted_out_at__isnull=False))),
        ),
    }


def had_lately(template_ids: Iterable[int | str], now: datetime) -> Q:
    sent = Delivery.objects.filter(contact=OuterRef("pk"), status__in=GONE_OUT, attempted_at__gt=now - _WEEK)
    # Naming the numbers lets PostgreSQL find the week's messages by an index, when it asks about everyone.
    return Q(Exists(sent.filter(template__in=list(template_ids), channel__in=Channel.objects.all())))
