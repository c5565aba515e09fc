"""Two workspaces that have each lived the sample shop's month, and then grown: one to the full size, one a little."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection
from django.db.models import F, Max, Value
from django.db.models.functions import Concat
from django.utils import timezone

from benchmarks.scale.growing import LISTS, NAME, catch_up_with_triggers, grow
from campaigns.demo.assistant import teach_assistant
from campaigns.demo.history import live_a_month
from campaigns.drafts import create_draft
from campaigns.segments.saving import create_segment
from contacts.models import Source
from crm.whatsapp.models import Account, Channel, Portfolio, Template
from crm.workspaces.audit import Actor
from crm.workspaces.changing import change_workspace
from crm.workspaces.creating import create_workspace
from crm.workspaces.models import User, Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries.days import count_days
from deliveries.models import ChannelDay

LARGE, SMALL = "large", "small"
SMALL_CONTACTS = 1000
DRAFT = "To everyone"
SEGMENTS = {
    "Pune regulars": [
        {"type": "city", "op": "is", "value": "Pune"},
        {"type": "order_count", "op": "at_least", "value": 2},
    ],
    "VIPs who read": [{"type": "tag", "op": "has", "value": "VIP"}, {"type": "read", "op": "within", "value": 30}],
}
_GROWN = """
    contacts_contact contacts_sourcemember contacts_standing contacts_consentrecord contacts_order contacts_orderline
    contacts_importedcontact deliveries_delivery deliveries_inboundmessage
"""
# What makes each index of those tables, and what drops it. Primary keys stay, as foreign keys depend on them.
_INDEXES = """
    SELECT coalesce(altering || ' ADD ' || named || ' ' || pg_get_constraintdef(c.oid), pg_get_indexdef(indexrelid)),
        coalesce(altering || ' DROP ' || named, 'DROP INDEX ' || indexrelid::regclass)
    FROM pg_index LEFT JOIN pg_constraint c ON conindid = indexrelid AND contype = 'u',
        LATERAL (SELECT 'ALTER TABLE ' || indrelid::regclass, 'CONSTRAINT ' || conname) AS words (altering, named)
    WHERE indrelid::regclass::text = ANY(%s) AND NOT indisprimary
"""


def build(contacts: int) -> None:
    sizes = {_shop(SMALL): min(SMALL_CONTACTS, contacts), _shop(LARGE): contacts}
    with connection.cursor() as cursor:
        cursor.execute("SET work_mem = '512MB'; SET maintenance_work_mem = '1GB'")
        with _without_indexes():
            for workspace, size in sizes.items():
                with in_workspace(workspace):
                    grow(main_channel(), size)
        cursor.execute("VACUUM (FREEZE, ANALYZE)")
        for workspace in sizes:
            with in_workspace(workspace):
                _settle()
        cursor.execute("RESET ALL; ANALYZE; CHECKPOINT")


def owner_of(slug: str) -> User:
    return User.objects.get(email=f"{slug}@example.com")


def main_channel() -> Channel:
    return Channel.objects.earliest("pk")


def _shop(slug: str) -> Workspace:
    owner = User.objects.create_user(f"{slug}@example.com", name="Owner")
    workspace, actor = create_workspace(slug, owner, "IN", "Asia/Kolkata"), Actor.of(owner)
    with in_workspace(workspace):
        quiet_hours = {name: getattr(workspace, name) for name in ("quiet_hours_start", "quiet_hours_end")}
        change_workspace(actor, **dict.fromkeys(quiet_hours))
        live_a_month(actor)
        teach_assistant(actor)
        change_workspace(actor, **quiet_hours)
        _give_own_ids()
    return workspace


def _give_own_ids() -> None:
    """Every sample shop gets the same ids from the sandbox."""
    suffix = Value(str(current_workspace().pk))
    Channel.objects.update(phone_number_id=Concat(F("phone_number_id"), suffix), throughput="HIGH")
    Account.objects.update(waba_id=Concat(F("waba_id"), suffix))
    ours = Portfolio.objects.filter(pk__in=Account.objects.values("portfolio"))
    ours.update(meta_id=Concat(F("meta_id"), suffix), messaging_limit=None)


@contextmanager
def _without_indexes() -> Iterator[None]:
    with connection.cursor() as cursor:
        cursor.execute(_INDEXES, [_GROWN.split()])
        indexes = cursor.fetchall()
        for _, drop in indexes:
            cursor.execute(drop)
        yield
        for create, _ in indexes:
            cursor.execute(create)


def _settle() -> None:
    """What a shop of this size would have by now. Its newest list has not passed its trial waves."""
    catch_up_with_triggers()
    channel, actor = main_channel(), Actor.of(owner_of(current_workspace().slug))
    for source in Source.objects.filter(name__in=LISTS[:-1]).annotate(newest=Max("members")):
        Source.objects.filter(pk=source.pk).update(proven_through=source.newest or 0)
    ChannelDay.objects.filter(channel=channel).delete()
    count_days(channel, timezone.now())
    for name, conditions in SEGMENTS.items():
        create_segment(actor, name=name, definition={"match": "all", "conditions": conditions})
    template = Template.objects.get(name="weekly_offer")
    create_draft(actor, name=DRAFT, channel=channel, template=template, variables={"1": NAME}, audience={})
