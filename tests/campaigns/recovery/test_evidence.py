import csv
from datetime import timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from campaigns.recovery.causes import causes_of
from campaigns.recovery.cuts import cuts_for
from campaigns.recovery.evidence import Evidence
from contacts import consent
from contacts.models import Contact, Source, SourceMember
from crm.whatsapp.models import Channel, Template
from tests.shop import phone


@pytest.fixture
def lists(shop):
    """Thirty buyers, and thirty who never read."""
    shop.crowd(60)
    for name, half in [("Buyers", {"phone__lte": phone(30)}), ("Bought", {"phone__gt": phone(30)})]:
        source = Source.objects.create(name=name)
        members = Contact.objects.filter(**half)
        SourceMember.objects.bulk_create(
            SourceMember(workspace=shop.workspace, source=source, contact=contact) for contact in members
        )
    Contact.objects.filter(phone__lte=phone(30)).update(last_order_at=timezone.now())


def send(shop, clock, template="weekly_offer", **audience):
    shop.launch(template, audience=audience)
    shop.work()
    clock.shift(timedelta(hours=2))


def codes(incident):
    return [cause.code for cause in causes_of(Evidence(incident))]


def test_the_list_of_strangers_is_named_and_the_buyers_beside_it_are_not(shop, lists, clock, get_restricted):
    send(shop, clock)
    evidence = Evidence(get_restricted())
    [cause] = causes_of(evidence)
    assert cause.sentence == (
        "Of the 30 messages to the list “Bought”, all went to people who had never ordered, replied or read, "
        "and only 0% of those that arrived were read."
    )
    figures = {(str(send.source), send.sent, send.undated_opt_in, send.restricted) for send in evidence.sends}
    assert figures == {("Buyers", 30, 30, 0), ("Bought", 30, 30, 0), ("None", 3, 0, 3)}


def test_an_ordinary_week_has_no_cause_and_last_months_list_is_not_blamed(shop, lists, clock, get_restricted):
    send(shop, clock, sources=["Bought"])
    clock.shift(timedelta(days=30))
    send(shop, clock, sources=["Buyers"])
    assert codes(get_restricted()) == []


def test_repeats_a_poor_template_old_opt_ins_and_a_spike_are_each_found(shop, workspace, lists, clock, get_restricted):
    workspace.frequency_cap_messages = None
    workspace.save()
    Contact.objects.update(opted_in_at=timezone.now() - timedelta(days=500))
    send(shop, clock, sources=["Buyers"]), send(shop, clock, sources=["Buyers"])
    Channel.objects.update(usual_daily_volume=10)
    Template.objects.filter(name="weekly_offer").update(quality="RED")
    incident = get_restricted()
    Template.objects.update(quality="GREEN")
    assert codes(incident) == ["repeats", "template", "old_opt_ins", "volume"]


def test_the_failed_rows_export_with_their_list(shop, lists, get_restricted, signed_in):
    shop.launch(audience={"sources": ["Bought"]})
    response = signed_in("marketer").get(reverse("recovery:export", args=["shop", get_restricted().pk]))
    rows = list(csv.DictReader(b"".join(response.streaming_content).decode().splitlines()))
    assert (
        sorted((row["source"], row["error_code"]) for row in rows) == [("", "131048")] * 3 + [("Bought", "131048")] * 30
    )


def test_each_cut_has_its_count_and_changes_nobody_until_it_is_confirmed(
    shop, lists, clock, get_restricted, actor, signed_in
):
    Contact.objects.filter(phone__in=[phone(1), phone(2)]).update(opt_in_source="")
    consent.staff_opt_out(Contact.objects.get(phone=phone(3)), actor)
    send(shop, clock)
    shop.contact(99, opted_in=False)
    incident = get_restricted()
    cuts = cuts_for(incident)
    sizes = [(cut.size().people, cut.size().customers) for cut in cuts]
    assert sizes == [(2, 2), (30, 0), (1, 0), (30, 0), (30, 29)]

    address = reverse("recovery:cut", args=["shop", incident.pk, cuts[3].slug]) + "?bulk_action="
    marketer = signed_in("marketer")
    assert "Retire 30 contacts" in marketer.get(address + "retire").text
    assert marketer.post(address + "delete", {"shown": 30}).status_code == 403
    assert not Contact.objects.exclude(retired_at=None).exists()
    assert "carry on with the recovery</a>" in marketer.post(address + "retire", {"shown": 30}, follow=True).text
    assert cuts[3].size().remaining == 0

    signed_in("admin").post(address + "delete", {"shown": 30})
    assert not Contact.objects.filter(phone=phone(31)).exists()
    assert codes(incident) == ["bad_list"]
