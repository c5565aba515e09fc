import time
from datetime import timedelta
from itertools import permutations

import pytest
from django.utils import timezone

from contacts import consent, consent_tasks, identity
from contacts.consent_settings.changing import change_consent_settings
from contacts.consent_settings.models import ConsentSettings
from contacts.models import ConsentRecord, Contact, Route
from tests.shop import phone, text_from

PAGE = "/w/shop/settings/consent/"


def marketing():
    return Contact.objects.get().marketing


def after_days(clock, days):
    clock.shift(timedelta(days=days))
    consent_tasks.expire()
    return marketing()


def test_a_workspaces_own_keywords_opt_in_and_out(shop, signed_in):
    shop.tell(messages=[text_from(1, "Mango club")])
    assert marketing() == "none"
    signed_in().post(PAGE, {"opt_in_keywords": "Mango club\r\nDeals", "opt_out_keywords": "no mango, tata"})
    for text, result in [("MANGO CLUB!", "opted_in"), ("no mango left?", "opted_in"), ("No mango", "opted_out")]:
        shop.tell(messages=[text_from(1, text)])
        assert marketing() == result


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"opt_in_keywords": "stop"}, "want to stop"),
        ({"opt_in_keywords": "Mango", "opt_out_keywords": "mango"}, "want to stop"),
        ({"opt_out_keywords": "Start"}, "ask for offers"),
        ({"opt_out_keywords": "x" * 61}, "60 characters"),
        ({"lapse_days": "0"}, "greater than or equal to 1"),
    ],
)
def test_settings_that_would_misread_people_are_refused(signed_in, given, says):
    assert says in signed_in().post(PAGE, given).content.decode()
    assert not ConsentSettings.objects.exists()


@pytest.mark.parametrize(("lapse_days", "result"), [(None, "opted_out"), (30, "opted_in")])
def test_a_bare_131050_lapses_only_where_the_workspace_chose_it(shop, actor, clock, lapse_days, result):
    change_consent_settings(actor, lapse_days=lapse_days)
    shop.contact()
    identity.link([(Contact.objects.get().pk, "IN.9001")])
    shop.sandbox.recipient(phone(1)).fail_with = 131050
    shop.delivered_message()
    assert [after_days(clock, 29), after_days(clock, 1), after_days(clock, 1)] == ["opted_out", result, result]
    assert ConsentRecord.objects.filter(action="lapsed").count() == (result == "opted_in")


@pytest.mark.parametrize("routes", list(permutations([Route.REPLY, Route.META_ERROR])))
@pytest.mark.parametrize("hours_ago", [(2, 1), (1, 2), (1, 1)])
def test_a_131050_never_replaces_a_stop_whichever_is_first(shop, actor, clock, routes, hours_ago):
    change_consent_settings(actor, lapse_days=30)
    digest, times = shop.contact().digest, [timezone.now() - timedelta(hours=hours) for hours in hours_ago]
    for route, at in zip(routes, times, strict=True):
        consent.opt_out(digest, route=route, at=at)
    assert after_days(clock, 40) == "opted_out"
    standing = Contact.objects.get().standing
    assert (standing.opt_out_route, standing.opted_out_at) == (Route.REPLY, times[routes.index(Route.REPLY)])


def test_merging_with_a_later_131050_keeps_the_stop(shop, actor, clock):
    change_consent_settings(actor, lapse_days=30)
    keep, drop = shop.contact(1), shop.contact(2)
    consent.opt_out(drop.digest, route=Route.REPLY, at=timezone.now() - timedelta(days=1))
    consent.opt_out(keep.digest, route=Route.META_ERROR, at=timezone.now())
    identity.merge(keep, drop)
    assert after_days(clock, 40) == "opted_out"


def test_a_doubtful_reply_outlasts_the_lapse(shop, actor, clock):
    change_consent_settings(actor, lapse_days=30)
    consent.opt_out(shop.contact().digest, route=Route.META_ERROR, at=timezone.now())
    shop.tell(messages=[text_from(1, "cancel")])
    after_days(clock, 40)
    assert shop.message().verdict["code"] == "opt_out_review"


def test_a_late_start_from_between_a_stop_and_a_131050_does_not_lift_the_131050(shop):
    digest = shop.contact().digest
    consent.opt_out(digest, route=Route.REPLY, at=timezone.now() - timedelta(hours=2))
    consent.opt_out(digest, route=Route.META_ERROR, at=timezone.now())
    shop.tell(messages=[text_from(1, "START", timestamp=str(int(time.time()) - 3600))])
    assert (marketing(), Contact.objects.get().standing.opt_out_route) == ("opted_out", Route.META_ERROR)
