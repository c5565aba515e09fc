from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from contacts import consent, identity
from contacts.bulk.actions import EFFECTS
from contacts.bulk.jobs import apply_in_bulk, undo
from contacts.bulk.models import BulkAction, BulkJob, BulkStep
from contacts.bulk.running import advance_jobs
from contacts.models import ConsentRecord, Contact, Route, Standing
from crm.errors import Refusal
from crm.workspaces.models import AuditEntry
from crm.workspaces.tenancy import in_workspace
from tests.shop import phone, text_from


@pytest.fixture
def small_steps(monkeypatch):
    for action, effect in EFFECTS.items():
        monkeypatch.setitem(EFFECTS, action, replace(effect, step_size=2))


@pytest.fixture
def act(actor):
    def act(action, contacts=None, **options):
        contacts = Contact.objects.all() if contacts is None else contacts
        return apply_in_bulk(contacts, BulkAction(action), actor, description="Everyone", **options)

    return act


def finish(job):
    while advance_jobs():
        pass
    job.refresh_from_db()


def retired():
    return sorted(Contact.objects.exclude(retired_at=None).values_list("phone", flat=True))


def log():
    return list(
        AuditEntry.objects.filter(action__startswith="contact").order_by("pk").values_list("summary", flat=True)
    )


def test_a_tag_is_added_once_and_removed_without_touching_the_others(shop, act):
    shop.contact(1, tags=["old"])
    shop.contact(2, tags=["50% 'off'"])
    job = act("add_tag", tag=" 50% 'off' ")
    assert (job.stage, job.total, job.changed) == ("done", 2, 1)
    assert [each.tags for each in Contact.objects.order_by("pk")] == [["old", "50% 'off'"], ["50% 'off'"]]
    act("remove_tag", tag="50% 'off'")
    assert [each.tags for each in Contact.objects.order_by("pk")] == [["old"], []]


@pytest.mark.parametrize("tag", ["", " \x00", "x" * 101])
def test_a_tag_must_have_a_usable_name(shop, act, tag):
    shop.contact(1)
    with pytest.raises(Refusal, match="Name the tag"):
        act("add_tag", tag=tag)


def test_a_large_set_is_fixed_when_confirmed_and_done_in_steps(shop, act, small_steps):
    shop.crowd(5)
    job = act("retire")
    shop.contact(6)
    assert (job.stage, retired()) == ("working", [])
    advance_jobs(seconds=0)
    job.refresh_from_db()
    assert (job.done, len(retired())) == (2, 2)
    finish(job)
    assert (job.stage, retired()) == ("done", [phone(number) for number in range(1, 6)])
    assert log() == ["Retired 5 contacts (Everyone)"]


def test_a_step_that_fails_changes_nobody_and_does_not_block_later_jobs(shop, act, small_steps, monkeypatch):
    shop.crowd(3)
    retire = EFFECTS["retire"]
    monkeypatch.setitem(EFFECTS, "retire", replace(retire, apply=lambda *given: retire.apply(*given) and 1 / 0))
    broken, later = act("retire"), act("add_tag", tag="kept")
    finish(broken)
    finish(later)
    assert (broken.stage, broken.done, retired(), later.changed) == ("failed", 0, [], 3)


def test_a_retired_contact_gets_order_updates_but_no_marketing_until_they_write(shop, act):
    shop.contact(1)
    act("retire")
    assert shop.delivered_message(1).verdict["code"] == "retired"
    assert shop.delivered_message(1, "order_update").delivered_at
    shop.tell(messages=[text_from(1, "Do you have this in blue?")])
    assert retired() == []
    assert shop.delivered_message(1).delivered_at


def test_somebody_who_writes_before_their_step_is_not_retired(shop, act, small_steps, clock):
    shop.crowd(3)
    job = act("retire")
    clock.shift(timedelta(seconds=5))
    shop.tell(messages=[text_from(3, "Hello")])
    finish(job)
    assert (retired(), job.unchanged) == ([phone(1), phone(2)], 1)


def test_undoing_brings_back_only_those_whom_that_job_retired(shop, act, actor, small_steps):
    shop.crowd(5)
    act("retire", Contact.objects.filter(phone=phone(1)))
    job = act("retire")
    finish(job)
    finish(undo(job, actor))
    assert (job.stage, job.restored, retired()) == ("undone", 4, [phone(1)])
    with pytest.raises(Refusal, match="only once"):
        undo(job, actor)


def test_undoing_half_way_stops_the_rest(shop, act, actor, small_steps):
    shop.crowd(5)
    job = act("retire")
    advance_jobs(seconds=0)
    finish(undo(job, actor))
    assert (job.restored, retired(), BulkStep.objects.count()) == (2, [], 0)


def test_bringing_back_leaves_an_opt_out_in_force(shop, act, actor):
    consent.staff_opt_out(shop.contact(1), actor)
    act("retire")
    act("bring_back")
    assert (retired(), Contact.objects.get().marketing) == ([], "opted_out")


def test_opting_out_writes_the_ledger_covers_every_address_and_stops_queued_messages(shop, act, actor):
    contact = shop.contact(1)
    identity.link([(contact.pk, "IN.abc123")])
    consent.staff_opt_out(shop.contact(2), actor)
    queued = shop.message(1)
    assert act("opt_out").changed == 1
    shop.work()
    queued.refresh_from_db()
    assert (queued.verdict["code"], shop.sent_to) == ("opted_out", [])
    assert Standing.objects.get(digest=identity.digest_of("IN.abc123")).opted_out_at
    line = consent.ledger(contact).first()
    assert (line.action, line.route, line.recorded_by) == ("opted_out", "staff", actor.label)
    assert ConsentRecord.objects.filter(action="opted_out").count() == 2


def test_a_yes_given_after_the_confirmation_outweighs_a_bulk_opt_out(shop, act, small_steps, clock):
    contacts = [shop.contact(number) for number in (1, 2, 3)]
    job = act("opt_out")
    clock.shift(timedelta(seconds=5))
    consent.resume(contacts[2].digest, route=Route.REPLY, at=timezone.now())
    finish(job)
    assert [each.marketing for each in Contact.objects.order_by("pk")] == ["opted_out", "opted_out", "opted_in"]


def test_deleting_keeps_opt_outs_and_makes_one_audit_entry(shop, act, small_steps):
    shop.crowd(5)
    consent.opt_out(identity.digest_of(phone(1)), route=Route.REPLY, at=timezone.now(), evidence="STOP")
    finish(act("delete"))
    assert (Contact.objects.count(), log()) == (0, ["Deleted 5 contacts (Everyone)"])
    assert not ConsentRecord.objects.filter(evidence="STOP")
    assert shop.contact(1).marketing == "opted_out"


def test_a_count_that_has_grown_much_is_refused_and_leaves_no_trace(shop, act):
    shop.crowd(21)
    with pytest.raises(Refusal, match="shown 19 contacts, but there are now 21"):
        act("retire", shown=19)
    assert (retired(), BulkJob.objects.count(), log()) == ([], 0, [])
    assert act("retire", shown=20).changed == 21


def test_an_empty_set_is_refused(shop, act):
    with pytest.raises(Refusal, match="Nobody matches"):
        act("delete", Contact.objects.none())


def test_repeats_from_a_join_and_other_workspaces_are_left_out(shop, act, other_workspace):
    shop.contact(1, source="Fair")
    shop.contact(1, source="Shop")
    with in_workspace(other_workspace):
        shop.contact(2, source="Fair")
    assert act("delete", Contact.unscoped.filter(source_members__source__name__in=["Fair", "Shop"])).total == 1
    assert Contact.unscoped.get().phone == phone(2)
