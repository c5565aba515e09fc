import io

import pytest

from contacts import consent
from contacts.importing import running
from contacts.importing.imports import ListDetails, create_import, undo_import
from contacts.importing.models import Stage
from contacts.models import Contact, Route, SourceMember
from contacts.saving import save_contact
from crm.errors import Refusal
from tests.contacts.importing.lists import work_off

ASHA, RAVI, MEENA, DEV = "+919876543210", "+919812345678", "+919822047316", "+919414062857"


@pytest.fixture
def undo(actor):
    def undo_to_the_end(job):
        undo_import(job, actor)
        work_off()
        job.refresh_from_db()
        assert job.stage == Stage.UNDONE

    return undo_to_the_end


def stored():
    return list(Contact.objects.order_by("pk").values()), list(SourceMember.objects.order_by("pk").values())


def test_undoing_puts_everything_back(run, undo, any_chunk_size):
    run(f"Name,Phone,Tags,City,WhatsApp opt-in\nAsha,{ASHA},old,Pune,no\n,{MEENA},,,\n")
    before = stored()
    rows = f"A. Rao,{ASHA},new,Goa,5,yes\nRavi,{RAVI},,,,\n,{ASHA},more,Agra,,\nR,{RAVI},late,,,\n,{MEENA},,,,\n"
    job = run(f"Name,Phone,Tags,City,Size,WhatsApp opt-in\n{rows}", name="Fair", opt_in="Stall")

    undo(job)

    assert stored() == before
    assert (job.removed, job.kept) == (1, 0)
    assert consent.ledger(Contact.objects.get(phone=ASHA)).first().action == "withdrawn"


def test_new_contacts_with_a_life_since_are_kept_without_the_imports_opt_in(run, undo, actor):
    job = run(f"Phone\n{ASHA}\n{RAVI}\n{MEENA}\n{DEV}\n", opt_in="Stall")
    save_contact(ASHA, route=Route.STAFF, actor=actor, name="Edited")
    run(f"Phone\n{RAVI}\n", name="Another list")
    consent.staff_opt_out(Contact.objects.get(phone=MEENA), actor)

    undo(job)

    assert {c.phone: c.marketing for c in Contact.objects.all()} == {ASHA: "none", RAVI: "none", MEENA: "opted_out"}
    assert (job.removed, job.kept, job.source.members.count()) == (1, 3, 0)


def test_a_no_and_later_edits_stay(run, undo, actor):
    run(f"Name,Phone,City\nAsha,{ASHA},Pune\n", opt_in="Checkout")
    job = run(f"Name,Phone,City,WhatsApp opt-in\nWrong,{ASHA},Goa,no\n")
    save_contact(ASHA, route=Route.STAFF, actor=actor, fields={"City": "Agra"})

    undo(job)

    asha = Contact.objects.get()
    assert (asha.name, asha.fields, asha.marketing) == ("Asha", {"City": "Agra"}, "none")


def test_two_imports_undone_in_turn_leave_nothing(run, undo):
    first, second = run(f"Name,Phone\nAsha,{ASHA}\n"), run(f"Name,Phone\nA. Rao,{ASHA}\n")
    undo(second)
    undo(first)
    assert stored() == ([], [])


def test_someone_whom_a_later_file_also_listed_stays_on_the_list(run, undo):
    first, second = run(f"Phone\n{ASHA}\n"), run(f"Phone\n{ASHA}\n")
    undo(first)
    assert second.source.members.count() == 1
    undo(second)
    assert second.source.members.count() == 0


def test_a_running_import_can_be_stopped_and_undone(actor, undo, monkeypatch):
    monkeypatch.setattr(running, "FIRST_CHUNK_ROWS", 1)
    job = create_import(io.BytesIO(f"Phone\n{ASHA}\n{RAVI}\n".encode()), "a.csv", ListDetails("Fair"), actor)
    while not Contact.objects.exists():
        assert running.advance_imports(seconds=0)

    undo(job)

    assert (job.removed, Contact.objects.count(), job.folder.exists()) == (1, 0, False)


def test_an_import_is_undone_only_once(run, undo, actor):
    undo(job := run(f"Phone\n{ASHA}\n"))
    with pytest.raises(Refusal, match="moved on"):
        undo_import(job, actor)
