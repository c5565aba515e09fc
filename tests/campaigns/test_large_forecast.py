"""A large workspace's audience is read in halves, on two connections."""

import pytest
from django.db import transaction
from django.utils import timezone

from campaigns.checking import check
from contacts import figures
from contacts.models import Contact
from crm.workspaces.tenancy import in_workspace


@pytest.mark.django_db(transaction=True)
def test_the_halves_add_up_to_this_workspaces_audience_even_in_a_transaction(shop, other_workspace, monkeypatch):
    monkeypatch.setattr(figures, "LARGE_FROM", 2)
    shop.crowd(40)
    with in_workspace(other_workspace):
        for number in range(1, 9):
            shop.contact(number)
    Contact.objects.filter(pk__in=Contact.objects.all()[:10]).update(opt_in_source="")
    draft = shop.draft()

    found = check(draft, timezone.now())
    assert (found.tally.sendable, found.tally.suppressed) == (30, {"no_opt_in": 10})
    assert found.gates.census.sendable_by("country") == {"IN": 30}

    with transaction.atomic():
        Contact.objects.update(opt_in_source="")
        assert check(draft, timezone.now()).tally.suppressed == {"no_opt_in": 40}
