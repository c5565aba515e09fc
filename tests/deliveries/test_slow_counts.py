from datetime import timedelta

import pytest
from django.db import connection
from django.urls import reverse

from campaigns.segments.saving import create_segment
from contacts import figures
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries import slow_counts
from deliveries.models import Delivery

POLL = {"HX-Request": "true", "Awaits-Count": "true"}


@pytest.fixture
def worker(monkeypatch):
    """Every count is taken for a slow one. Calling this makes those that have been asked for."""
    asked = []
    monkeypatch.setattr(slow_counts, "COUNTED_LIVE", 0)
    monkeypatch.setattr(figures, "wake", lambda task, *arguments: asked.append(arguments))

    def work():
        while asked:
            figures.renew_figures(*asked.pop())

    return work


def test_a_page_waits_for_a_slow_count_once_and_then_says_how_old_it_is(shop, clock, signed_in, actor, worker):
    shop.contact(1, tags=["VIP"])
    shop.contact(2)
    batch = shop.launch().batch
    shop.work()
    definition = {"match": "all", "conditions": [{"type": "tag", "op": "has", "value": "VIP"}]}
    create_segment(actor, name="Just one", definition=definition)
    browser, page = signed_in("viewer"), reverse("reports:batch", args=["shop", batch.pk]) + "?by=segment"

    def sent():
        return {line.name: line.figures.counts["sent"] for line in browser.get(page).context["lines"]}["Just one"]

    assert "a lot to go through" in browser.get(page).text
    assert "HX-Refresh" not in browser.get(page, headers=POLL).headers
    worker()
    assert browser.get(page, headers=POLL).headers["HX-Refresh"] == "true"
    assert sent() == 1
    assert "as of" not in browser.get(page).text

    batch.deliveries.update(attempted_at=None)
    clock.shift(timedelta(hours=1))
    assert "as of 1 Mar 2027, 12:00" in browser.get(page).text
    assert sent() == 1
    worker()
    assert sent() == 0


def test_the_api_is_never_given_an_old_count_or_another_workspaces(shop, clock, api, other_workspace, worker):
    def used():
        return api.ok("GET", f"channels/{shop.channel.pk}/health/")["limit_used"]

    shop.contact(1)
    shop.contact(2)
    shop.delivered_message(1)
    assert used() == 1
    shop.delivered_message(2)
    assert used() == 1
    clock.shift(timedelta(minutes=11))
    assert used() == 2

    assert whose_it_is.of(rows=1) == "shop"
    with in_workspace(other_workspace):
        assert whose_it_is.of(rows=1) == "rival"


def test_only_a_larger_workspace_keeps_a_count_that_reads_a_few_rows_many_times(shop, monkeypatch):
    monkeypatch.setattr(slow_counts, "COUNTED_LIVE", 2)
    seen = []
    for number in range(1, 5):
        shop.contact(number)
        shop.message(number)
        seen.append(how_many_messages.of(rows=1, times=20))
    assert seen == [1, 2, 3, 3]


@pytest.mark.django_db(transaction=True)
def test_a_slow_count_keeps_no_lock_while_it_runs_and_leaves_the_connection_as_it_was(workspace):
    before = connection_state.of(rows=0)
    assert connection_state.recount().value == (False, "128MB")
    assert connection_state.of(rows=0) == before != (False, "128MB")


@slow_counts.SlowCount
def how_many_messages():
    return Delivery.objects.count()


@slow_counts.SlowCount
def connection_state():
    with connection.cursor() as cursor:
        cursor.execute("SHOW work_mem")
        return connection.in_atomic_block, cursor.fetchone()[0]


@slow_counts.SlowCount
def whose_it_is():
    return current_workspace().slug
