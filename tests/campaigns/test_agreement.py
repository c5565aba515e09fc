"""The forecast, the contact page and sending give one answer, whatever is true of the people."""

from collections import Counter
from datetime import time, timedelta
from html import unescape

from django.db import transaction
from django.utils import timezone
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from campaigns.forecast import forecast
from contacts.models import Contact, Standing
from crm.whatsapp.models import Channel
from crm.workspaces.models import Workspace
from deliveries.models import Conversation, Delivery
from deliveries.reasons import reason_for


def sometimes(strategy):
    return st.one_of(st.none(), st.none(), st.none(), strategy)


# Few and round, so that facts often fall on each other's boundaries.
ago = st.sampled_from([0, 1, 23, 24, 25, 120, 160, 168, 200]).map(lambda hours: timedelta(hours=hours))
rarely = st.integers(0, 9).flatmap(lambda chance: st.none() if chance else ago)
people = st.fixed_dictionaries(
    {
        "prefix": st.sampled_from(["+9198000000", "+9198000000", "+55119745281", "+120255501", "+614123456"]),
        "opted_in": st.integers(0, 7).map(bool),
        "is_test_number": st.integers(0, 7).map(lambda chance: not chance),
        **dict.fromkeys(["blocked_at", "opted_out_at", "review_since", "retired_at"], rarely),
        **dict.fromkeys(["unreachable_at", "capped_at", "wrote", "last_delivered_at"], sometimes(ago)),
        "had_marketing": st.lists(st.tuples(ago, st.sampled_from(["delivered", "unknown", "failed"])), max_size=2),
    }
)
rules = st.fixed_dictionaries(
    {
        "quiet_hours_start": st.sampled_from([None, time(21), time(11)]),
        "quiet_hours_end": st.just(time(8)),
        "frequency_cap_messages": st.sampled_from([None, 1, 1, 2]),
    }
)


HOUR = timedelta(hours=1)
PLAIN = {"prefix": "+9198000000", "opted_in": True, "is_test_number": False, "had_marketing": []}
ONE_OF_EACH = [
    *(
        PLAIN | {fact: HOUR}
        for fact in ["blocked_at", "opted_out_at", "review_since", "retired_at", "unreachable_at", "capped_at"]
    ),
    *(
        PLAIN | fact
        for fact in [{}, {"opted_in": False}, {"prefix": "+120255501"}, {"had_marketing": [(HOUR, "delivered")]}]
    ),
]
AT_NIGHT = {"quiet_hours_start": time(11), "quiet_hours_end": time(8), "frequency_cap_messages": 1}


def make_true(shop, contact, person):
    now = timezone.now()
    at = {name: now - value for name, value in person.items() if isinstance(value, timedelta)}
    standing = {
        name: at.get(name) for name in ["blocked_at", "opted_out_at", "review_since", "unreachable_at", "capped_at"]
    }
    Standing.objects.create(
        digest=contact.digest, capped_until=at.get("capped_at") and at["capped_at"] + timedelta(days=1), **standing
    )
    Contact.objects.filter(pk=contact.pk).update(
        opt_in_source="Checkout" * person["opted_in"],
        is_test_number=person["is_test_number"],
        retired_at=at.get("retired_at"),
        last_replied_at=at.get("wrote"),
        last_delivered_at=at.get("last_delivered_at"),
    )
    if "wrote" in at:
        Conversation.objects.create(channel=shop.channel, contact=contact, last_inbound_at=at["wrote"])
    for index, (since, status) in enumerate(person["had_marketing"]):
        earlier = {"status": status, "attempted_at": now - since, "is_marketing": True, "expires_at": now}
        Delivery.objects.create(
            key=f"{contact.pk}:{index}", channel=shop.channel, contact=contact, digest=contact.digest, **earlier
        )


def test_they_agree(shop, signed_in):
    browser, reasons_met = signed_in("viewer"), set()

    @settings(max_examples=20, suppress_health_check=list(HealthCheck))
    @given(st.lists(people, min_size=5, max_size=8), rules, st.sampled_from(["open", "open", "open", "held"]))
    @example(ONE_OF_EACH, AT_NIGHT, "open")
    @example(ONE_OF_EACH, AT_NIGHT, "held")
    def agree(crowd, rules, sending):
        with transaction.atomic():
            contacts = [shop.contact(f"{person['prefix']}{index + 10}") for index, person in enumerate(crowd)]
            # Queued while nothing stood in the way, so it is the gate at the moment of sending that decides.
            campaign = shop.launch(deadline=timezone.now() + timedelta(hours=24))
            Delivery.objects.update(status="queued", verdict=None, not_before=timezone.now())
            for contact, person in zip(contacts, crowd, strict=True):
                make_true(shop, contact, person)
            Workspace.objects.filter(pk=shop.workspace.pk).update(**rules)
            Channel.objects.update(sending=sending, hold_code=131048)
            shop.workspace.refresh_from_db(), shop.channel.refresh_from_db()

            expected = forecast(shop.draft(deadline=campaign.deadline), timezone.now())
            pages = [unescape(browser.get(f"/w/shop/messages/contact/{each.pk}/reach/").text) for each in contacts]
            calls_before = len(shop.number.calls)
            shop.send()
            assert len(shop.number.calls) - calls_before == expected.allowed
            if sending == "open":
                compare(expected, shop.rows(campaign), pages)
            reasons_met.update(expected.suppressed, expected.waiting)
            transaction.set_rollback(True)
        shop.workspace.refresh_from_db(), shop.channel.refresh_from_db()

    agree()
    assert reasons_met >= {
        *("blocked", "opted_out", "no_opt_in", "opt_out_review", "retired", "unreachable", "us_marketing"),
        *("marketing_cap", "frequency_cap", "quiet_hours", "channel_held"),
    }


def compare(expected, rows, pages):
    reasons = [reason_for(row, timezone.now()) for row in rows]
    for status, tally in [("suppressed", expected.suppressed), ("queued", expected.waiting)]:
        assert Counter(why.reason_code for row, why in zip(rows, reasons, strict=True) if row.status == status) == tally
    for row, why, page in zip(rows, reasons, pages, strict=True):
        about_marketing = page.split("Order updates</strong>")[0]
        assert ("Yes" in about_marketing) == (row.status == "accepted")
        assert row.status == "accepted" or why.reason in about_marketing
