import pytest
from django.utils import timezone

from contacts import consent, identity
from contacts.cleaning.duplicates import CLUES, mark_distinct, merge_pair, on_list, suspects, unsettled
from contacts.cleaning.queues import DUPLICATES
from contacts.models import Contact, Source
from crm.errors import Refusal
from crm.workspaces.models import AuditEntry
from crm.workspaces.tenancy import in_workspace

PAGE = "/w/shop/cleaning/duplicates/"
HERS, UNLIKE, THIRD = "+919876543210", "+919123456789", "+919555500001"
ASHA = {"name": "Asha Sample"}
EMAIL = {"fields": {"Email": "asha@example.com"}}


def pairs(source=None):
    return [(pair.keep, pair.spare) for pair in unsettled(on_list(suspects.latest(), source).value)]


@pytest.mark.parametrize(
    ("first", "address", "second", "clue"),
    [
        (EMAIL, UNLIKE, {"fields": {"E-mail 1 - Value": " Asha@Example.com"}}, "email"),
        ({"fields": {"Other phones": f"{THIRD}, {UNLIKE}"}}, UNLIKE, {}, "other_phone"),
        (ASHA, "IN.abc123", {"name": "asha  SAMPLE"}, "no_phone"),
        (ASHA, "+919876543211", ASHA, "near_number"),
        (ASHA, "+918876543210", ASHA, "near_number"),
        (ASHA, "+919876534210", ASHA, "near_number"),
        (ASHA, "+919876453210", ASHA, "near_number"),
        (ASHA, "+639876543210", ASHA, "near_number"),
        (ASHA, UNLIKE, ASHA, None),
        (ASHA, "+919876549999", ASHA, None),
        (ASHA, "+919876543211", {"name": "Ravi Sample"}, None),
        ({"name": "Asha"}, "IN.abc123", {"name": "Asha"}, None),
        ({}, "+919876543211", {}, None),
        ({"fields": {"Email": "none"}}, UNLIKE, {"fields": {"Email": "none"}}, None),
        ({"fields": {"Referred by": "a@example.com"}}, UNLIKE, {"fields": {"Referred by": "a@example.com"}}, None),
    ],
)
def test_two_contacts_are_paired_only_on_a_real_clue(shop, first, address, second, clue):
    older, newer = shop.contact(HERS, **first), shop.contact(address, **second)
    found = unsettled(suspects.latest().value)
    expected = [(older, newer, [CLUES[clue]])] if clue else []
    assert [(pair.keep, pair.spare, pair.clues) for pair in found] == expected


@pytest.mark.parametrize("fields", [{"Email": "noemail@example.com"}, {"Other phones": HERS}])
def test_a_value_that_many_share_is_no_clue(shop, fields):
    shop.contact(HERS)
    for number in range(1, 7):
        shop.contact(number, fields=fields)
    assert pairs() == []


def test_another_workspaces_contact_is_never_a_duplicate(shop, other_workspace):
    shop.contact(HERS, **EMAIL)
    with in_workspace(other_workspace):
        shop.contact(UNLIKE, **EMAIL)
    assert pairs() == []


def test_the_spare_copies_leave_the_liveliest_one_with_a_number(shop):
    no_number, silent, lively = (shop.contact(address, **EMAIL) for address in ("IN.abc123", HERS, UNLIKE))
    Contact.objects.filter(pk__in=[no_number.pk, lively.pk]).update(last_read_at=timezone.now())
    assert set(DUPLICATES.contacts()) == {no_number, silent}


def test_a_list_shows_the_pairs_that_touch_it(shop):
    pair = shop.contact(HERS, source="Fair", **EMAIL), shop.contact(UNLIKE, **EMAIL)
    shop.contact(THIRD, source="Shop")
    assert [pairs(source) for source in Source.objects.order_by("name")] == [[pair], []]


def test_merging_keeps_the_stricter_consent_and_both_numbers_and_is_logged(shop, actor, signed_in):
    older, newer = shop.contact(HERS, tags=["old"], **EMAIL), shop.contact(UNLIKE, **EMAIL)
    consent.staff_opt_out(older, actor)
    browser, choice = signed_in("marketer"), {"one": older.pk, "other": newer.pk, "decision": "keep_other"}
    assert "Merged into" in browser.post(PAGE, choice).text
    kept = Contact.objects.get()
    assert (kept.phone, kept.tags, kept.marketing, identity.find(HERS)) == (UNLIKE, ["old"], "opted_out", kept)
    assert (
        AuditEntry.objects.get(action="contacts.merged").summary == f"Merged contact {older.pk} into contact {kept.pk}"
    )
    assert "merged or deleted since" in browser.post(PAGE, choice).text


def test_a_number_is_never_merged_away_into_a_contact_without_one(shop, actor):
    with pytest.raises(Refusal, match="has a phone number"):
        merge_pair(shop.contact("IN.abc123").pk, shop.contact(HERS).pk, actor)


def test_not_the_same_is_remembered_even_after_one_of_them_is_merged(shop, actor):
    asha, sister, sisters_copy = (shop.contact(address, **EMAIL) for address in (HERS, UNLIKE, THIRD))
    mark_distinct(sisters_copy.pk, asha.pk, actor)
    assert set(pairs()) == {(asha, sister), (sister, sisters_copy)}
    merge_pair(sister.pk, sisters_copy.pk, actor)
    assert pairs() == []
