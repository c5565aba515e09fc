from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from campaigns import launching
from campaigns.progress import progress_of
from campaigns.recovery import restarting
from crm.events.alerts import open_alerts
from deliveries.incidents.models import Incident


def spam_alerts():
    return open_alerts().filter(title__icontains="spam")


def change(workspace, **rules):
    vars(workspace).update(rules)
    workspace.save()


def test_a_restriction_makes_one_incident_to_which_the_alert_and_a_halted_campaign_lead(
    shop, get_restricted, signed_in
):
    began, incident = timezone.now(), get_restricted()
    assert get_restricted() == incident == Incident.objects.get()
    assert (incident.began_at, incident.held_at, incident.quality) == (began, began, "GREEN")
    assert signed_in("viewer").get(link := spam_alerts().get().link).url == incident.link
    shop.contact()
    assert link in signed_in().get(reverse("campaigns:detail", args=["shop", shop.launch().pk])).text


def test_the_workspace_chooses_how_many_errors_hold_the_number(shop, workspace):
    change(workspace, spam_errors_to_hold=5)
    shop.number.restrict()
    for number in range(1, 5):
        shop.delivered_message(number, "hello_world")
    assert (shop.channel.sending, Incident.objects.count(), spam_alerts().count()) == ("open", 0, 0)
    shop.delivered_message(5, "hello_world")
    assert (shop.channel.sending, Incident.objects.count()) == ("held", 1)


def test_with_the_hold_off_there_is_one_alert_and_an_admin_may_still_hold(shop, workspace, get_restricted, actor):
    change(workspace, spam_hold=False)
    incident = get_restricted()
    assert get_restricted() == incident
    assert (shop.channel.sending, incident.held_at, spam_alerts().get().link) == ("open", None, incident.link)
    restarting.hold_now(incident, actor)
    shop.channel.refresh_from_db()
    assert (shop.channel.sending, spam_alerts().count()) == ("held", 1)
    assert Incident.objects.get().held_at


def test_with_the_hold_off_a_restriction_days_later_is_a_new_incident(shop, workspace, get_restricted, clock, actor):
    change(workspace, spam_hold=False)
    first = get_restricted()
    clock.shift(timedelta(days=2))
    second = get_restricted()
    assert second != first and spam_alerts().get().link == second.link
    restarting.end(second, actor)
    assert not spam_alerts().exists()


def test_through_the_api_nothing_bulk_goes_on_resuming_or_on_ending(shop, get_restricted, api, actor):
    incident = get_restricted()
    shop.contact()
    older, calls = shop.launch(), len(shop.number.calls)
    for action, state in [("resume", "recovering"), ("end-recovery", "open")]:
        assert api.ok("POST", f"channels/{shop.channel.pk}/{action}/")["sending"] == state
        shop.work()
        assert len(shop.number.calls) == calls
    older.refresh_from_db(), incident.refresh_from_db()
    assert (progress_of(older).status, incident.ending) == ("paused", "recovered")
    launching.resume(older, actor)
    shop.work()
    assert shop.rows(older)[-1].status == "delivered"


def test_the_last_page_counts_what_waits_and_can_cancel_single_offers(shop, get_restricted, actor, signed_in):
    incident = get_restricted()
    shop.crowd(4)
    shop.launch(name="Older")
    offer = shop.message(1)
    restarting.restart(incident, actor, order_updates=True)
    address = reverse("recovery:end", args=["shop", incident.pk])
    page = signed_in().get(address)
    assert [(queue.batch.label, queue.waiting) for queue in page.context["queues"]] == [("Older", 4)]
    assert "It is early" in page.text and "1 offer outside any campaign" in page.text
    signed_in().post(address, {"cancel_single_offers": "on"})
    shop.work()
    offer.refresh_from_db()
    assert (shop.channel.sending, offer.status) == ("open", "cancelled")
