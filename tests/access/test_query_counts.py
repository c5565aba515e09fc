"""No page or list route makes more queries when the workspace has more in it."""

import re
from collections import Counter

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from benchmarks.scale.growing import Sending, catch_up_with_triggers, grow
from campaigns.segments.saving import create_segment
from contacts.notes.writing import add_note
from crm.workspaces.models import Role
from crm.workspaces.tenancy import in_workspace
from deliveries.sending import dispatch
from tests.access import table
from tests.access.rules import NO_ROUTE, NOBODY, PUBLIC
from tests.access.samples import Tenant
from tests.access.walking import Visitor
from tests.campaigns.segments.definitions import group, when


def paths_of(tenant):
    routes = dict(table.addresses())
    for name, rule in (table.PAGES | table.API).items():
        if rule.get not in (None, NO_ROUTE, NOBODY, PUBLIC):
            for sample in rule.of.split() or [None]:
                place = {"workspace": tenant.workspace.slug} if "<slug:workspace>" in routes[name] else {}
                yield reverse(name, kwargs=place | (tenant.arguments(sample) if sample else {}))


def queries_for(client, path):
    """Each query without its values -> how often it was made."""
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        assert client.get(path).status_code < 500, path
        transaction.set_rollback(True)
    return Counter(re.sub(r"'[^']*'|\"s\d+_x\d+\"|\d+", "?", query["sql"]) for query in queries)


def add_more(tenant, times):
    with in_workspace(tenant.workspace):
        grow(tenant.shop.channel, 12 * times, [Sending(days_ago=1 + times + day, share=1) for day in range(times)])
        catch_up_with_triggers()
        for number in range(times):
            definition = group("all", when("tag", "has", "VIP"))
            create_segment(tenant.actor, name=f"Segment {times}.{number}", definition=definition)
            add_note(tenant.samples["contact"], "Called back", tenant.actor)
            tenant.shop.draft(name=f"Draft {times}.{number}")
            tenant.shop.message(to=1, text="Thank you")


def test_no_query_is_repeated_for_each_row(db, clock, sandbox, monkeypatch):
    monkeypatch.setattr(dispatch, "TICK_SECONDS", 0.005)
    tenant = Tenant("ours", sandbox)
    client = Visitor.signed_in("the owner", tenant.members[Role.OWNER], tenant, Role.OWNER).client
    client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tenant.key}"
    with in_workspace(tenant.workspace):
        # A recovery forecasts each of the newest five drafts, and no more.
        for _ in range(3):
            tenant.shop.draft()
    add_more(tenant, 1)
    before = {path: queries_for(client, path) for path in paths_of(tenant)}
    add_more(tenant, 3)

    # A page may need one more query once it has something to show. One for each row is made several times more.
    faults = [
        f"{path} went from {earlier[sql]} to {times} of: {sql[:200]}"
        for path, earlier in before.items()
        for sql, times in queries_for(client, path).items()
        if times > earlier[sql] + 1
    ]
    assert not faults, "\n".join(faults)
    assert sum(queries.total() > 3 for queries in before.values()) > 150
