import io
from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.db import OperationalError
from django.utils import timezone

from contacts import consent, fields
from contacts.erasing import erase_contacts
from contacts.importing import chunks, running
from contacts.importing.imports import ListDetails, accept_preview, create_import, import_now
from contacts.importing.models import Import, ImportProblem, PreviewedPerson, Stage
from contacts.importing.tasks import run_imports
from contacts.models import Alias, ConsentRecord, Contact, FieldDefinition, Route, Source
from contacts.saving import OptIn, save_contact
from crm.keys import address_digest
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace
from tests.contacts.importing.lists import counts, work_off

ASHA, RAVI, MEENA = "+919876543210", "+919812345678", "+919822047316"
LAST_YEAR = datetime(2025, 5, 1, tzinfo=UTC)


def contact(phone=ASHA):
    return Contact.objects.get(phone=phone)


def ledger(phone=ASHA):
    return [line.action for line in consent.ledger(contact(phone))][::-1]


def queue(text, actor, **options):
    return create_import(io.BytesIO(text.encode()), "list.csv", ListDetails("Counter"), actor, **options)


def test_three_spellings_make_one_contact_and_two_duplicates(run, any_chunk_size):
    job = run("Name,Phone,Tags,City\n,98765 43210,a,Pune\nAsha,098765-43210,b,\nA. Rao,+919876543210,a,\n")

    assert counts(job) == {"created": 1, "duplicates": 2}
    asha = Contact.objects.get()
    assert (asha.phone, asha.name, asha.tags, asha.fields) == (ASHA, "Asha", ["a", "b"], {"City": "Pune"})
    assert (asha.country, asha.digest) == ("IN", address_digest(job.workspace_id, ASHA))
    assert [member.contact for member in Source.objects.get(name="Counter").members.all()] == [asha]


def test_a_blank_cell_never_erases_and_fields_keep_their_key_and_type(run, actor):
    save_contact(
        ASHA, route=Route.API, actor=actor, name="Asha", tags=["old"], fields={"city": "Pune", "pin": "x", "n": 1}
    )

    job = run(f"Name,Phone,Tags,CITY,PIN,N,Spent\n,{ASHA},new,,411004,many,12.50\n")

    assert counts(job) == {"updated": 1, "warned": 1}
    assert (contact().name, contact().tags) == ("Asha", ["old", "new"])
    assert contact().fields == {"city": "Pune", "pin": "411004", "n": 1, "Spent": "12.50"}
    assert FieldDefinition.objects.get(key="Spent").type == "number"


def test_further_numbers_are_kept_in_a_field(run, any_chunk_size):
    run(f"Phone\n{ASHA} / {RAVI}\n{ASHA} / {MEENA}\n")
    assert contact().fields == {"Other phones": f"{RAVI}, {MEENA}"}


def test_an_earlier_number_finds_its_contact(run, workspace, any_chunk_size):
    run(f"Phone\n{ASHA}\n")
    Alias.objects.create(contact=contact(), address=RAVI, digest=address_digest(workspace.pk, RAVI))

    job = run(f"Name,Phone\nAsha,{RAVI}\nOther,{ASHA}\n", opt_in="Checkout")

    assert counts(job) == {"updated": 1, "duplicates": 1, "can_receive": 1}
    assert (Contact.objects.get().name, ledger()) == ("Asha", ["opted_in"])


def test_the_importers_word_is_an_undated_opt_in_with_a_line_in_the_ledger(run, actor):
    run(f"Phone\n{ASHA}\n", opt_in="Checkout")
    run(f"Phone\n{ASHA}\n", opt_in="Somewhere else")

    line = ConsentRecord.objects.get()
    assert (contact().opt_in_source, contact().opted_in_at) == ("Checkout", None)
    assert (line.source, line.at, line.route, line.recorded_by) == ("Checkout", None, "import", actor.label)
    assert line.evidence.startswith("list.csv, row 2")


@pytest.mark.parametrize("answers", [("yes", "no"), ("no", "yes"), ("", "no"), ("no", "")])
def test_among_duplicates_no_wins(run, any_chunk_size, answers):
    job = run("Phone,WhatsApp opt-in\n" + "".join(f"{ASHA},{answer}\n" for answer in answers), opt_in="Checkout")

    assert counts(job) == {"created": 1, "duplicates": 1}
    assert (contact().marketing, ledger()[-1]) == ("none", "declined")


def test_an_unclear_answer_is_not_covered_by_the_importers_word(run):
    assert counts(run(f"Phone,WhatsApp opt-in\n{ASHA},later\n", opt_in="Checkout")) == {"created": 1, "warned": 1}


def test_a_no_withdraws_an_opt_in_and_only_their_own_yes_brings_it_back(run, actor):
    save_contact(ASHA, route=Route.API, actor=actor, opt_in=OptIn("Form", LAST_YEAR))

    run(f"Phone,WhatsApp opt-in\n{ASHA},no\n")
    run(f"Phone\n{ASHA}\n", opt_in="Checkout")
    assert (contact().marketing, contact().opted_in_at) == ("none", None)

    run(f"Phone,WhatsApp opt-in\n{ASHA},yes\n")
    assert (contact().marketing, contact().declined_at) == ("opted_in", None)
    assert ledger() == ["opted_in", "declined", "opted_in"]


def test_a_dated_opt_in_is_never_weakened(run, actor):
    save_contact(ASHA, route=Route.API, actor=actor, opt_in=OptIn("Form", LAST_YEAR))
    run(f"Phone,WhatsApp opt-in\n{ASHA},yes\n", opt_in="Checkout")
    assert (contact().opt_in_source, contact().opted_in_at) == ("Form", LAST_YEAR)


def test_an_opt_out_outlasts_deletion_and_a_yes_and_the_preview_says_so(run, actor):
    run(f"Phone\n{ASHA}\n")
    consent.staff_opt_out(contact(), actor)
    erase_contacts(Contact.objects.all(), actor)

    job = queue(f"Phone,WhatsApp opt-in\n{ASHA},yes\n", actor, preview=True)
    work_off()
    assert counts(job) == {"created": 1, "opted_out": 1}

    accept_preview(job, "Counter", actor)
    work_off()
    assert contact().marketing == "opted_out"


def test_the_preview_writes_nothing_and_counts_what_the_import_then_does(run, actor, any_chunk_size):
    run(f"Phone\n{MEENA}\n", name="Earlier")
    rows = f"{ASHA},yes\n{RAVI},yes\n12,yes\n{MEENA},yes\n{RAVI},no\n{MEENA},\n+12025550143,yes\n"
    expected = {"created": 3, "updated": 1, "duplicates": 2, "rejected": 1, "can_receive": 2}

    job = queue(f"Phone,WhatsApp opt-in\n{rows}", actor, preview=True)
    work_off()
    assert (counts(job), job.stage) == (expected, Stage.PREVIEW)
    assert (Contact.objects.count(), Source.objects.count(), ConsentRecord.objects.count()) == (1, 1, 0)

    accept_preview(job, "Counter", actor)
    work_off()
    assert (counts(job), job.stage) == (expected, Stage.DONE)
    assert (job.problems.count(), PreviewedPerson.objects.count(), job.folder.exists()) == (1, 0, False)


def test_after_a_crash_it_goes_on_without_counting_twice(actor, monkeypatch):
    monkeypatch.setattr(running, "FIRST_CHUNK_ROWS", 2)
    job = queue(f"Phone\n{ASHA}\n12\n{RAVI}\n{ASHA}\n13\n", actor)
    write_chunk = chunks.write_chunk

    def crash_in_second_chunk(job, *rest):
        write_chunk(job, *rest)
        if job.rows_done:
            raise OperationalError("The server closed the connection.")

    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(chunks, "write_chunk", crash_in_second_chunk)
        work_off()
    assert not running.advance_imports()
    assert counts(job) == {"created": 1, "rejected": 1}

    with time_machine.travel(timezone.now() + running.LEASE * 2):
        work_off()
    assert counts(job) == {"created": 2, "duplicates": 1, "rejected": 2}
    assert (Contact.objects.count(), job.problems.count(), job.stage) == (2, 2, Stage.DONE)


def test_a_worker_that_has_lost_its_lease_writes_nothing(actor, monkeypatch):
    job = queue(f"Phone\n{ASHA}\n", actor)
    read_chunk = chunks.read_chunk

    def stall_until_another_worker_has_finished(*arguments):
        monkeypatch.setattr(chunks, "read_chunk", read_chunk)
        chunk = read_chunk(*arguments)
        with time_machine.travel(timezone.now() + running.LEASE * 2):
            work_off()
        return chunk

    monkeypatch.setattr(chunks, "read_chunk", stall_until_another_worker_has_finished)
    work_off()

    assert counts(job) == {"created": 1}


def test_an_import_that_keeps_killing_its_worker_is_given_up(actor):
    job = queue(f"Phone\n{ASHA}\n", actor)
    Import.objects.update(stalls=running.MAX_STALLS)
    work_off()
    job.refresh_from_db()
    assert (job.stage, job.folder.exists()) == (Stage.FAILED, False)


def test_the_later_of_two_files_has_the_last_word(actor, monkeypatch):
    monkeypatch.setattr(running, "FIRST_CHUNK_ROWS", 1)
    queue(f"Phone,City\n{RAVI},\n{MEENA},\n{ASHA},Pune\n", actor)
    queue(f"Phone,City\n{ASHA},Goa\n", actor)
    while running.advance_imports(seconds=0):
        pass
    assert contact().fields == {"City": "Goa"}


def test_one_field_too_many_fails_the_import_before_it_changes_anything(run, monkeypatch):
    monkeypatch.setattr(fields.definitions, "MAX_FIELDS", 1)
    job = run(f"Phone,City,Shoe\n{ASHA},Pune,wide\n")
    assert (job.stage, Contact.objects.count(), Source.objects.count()) == (Stage.FAILED, 0, 0)
    assert "can have 1 fields" in job.error


def test_an_overlong_name_is_cut_with_a_warning_that_is_erased_with_the_person(run, actor):
    job = run(f"Name,Phone\n{'a' * 300},{ASHA}\n")
    assert (len(contact().name), job.problems.get().cause) == (200, "long_value")
    erase_contacts(Contact.objects.all(), actor)
    assert not ImportProblem.objects.exists()


def test_text_that_looks_like_sql_or_json_stays_text(run):
    run(f"Name\tPhone\tTags\t100% {{odd}}\n%s'); --\\N\t{ASHA}\t{{a}}\\,NULL\t\\u0000\n")
    assert (contact().name, contact().tags) == ("%s'); --\\N", ["{a}\\", "NULL"])
    assert contact().fields == {"100% {odd}": "\\u0000"}


def test_the_same_number_in_another_workspace_is_another_person(run, other_workspace):
    run(f"Name,Phone\nAsha,{ASHA}\n", opt_in="Checkout")
    with in_workspace(other_workspace):
        job = import_now(io.BytesIO(f"Name,Phone\nRival,{ASHA}".encode()), "a.csv", ListDetails("Counter"), PRODUCT)
        assert (counts(job), contact().marketing) == ({"created": 1}, "none")
    assert contact().name == "Asha"


def test_a_preview_that_nobody_accepts_is_dropped_with_its_file(actor):
    job = queue(f"Phone\n{ASHA}\n", actor, preview=True)
    work_off()
    run_imports()
    assert job.folder.exists()

    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        run_imports()
    assert (Import.objects.count(), PreviewedPerson.objects.count(), job.folder.exists()) == (0, 0, False)


def test_what_means_something_to_the_database_is_stored_as_text(run):
    job = run('Name,Phone,Tags,Note\n\\N,9876543210,"NULL, a\\b, {c""d}","one\ttwo\nthree \\. \\n ""four"""\n')

    asha = contact()
    assert counts(job) == {"created": 1}
    assert (asha.name, asha.tags) == ("\\N", ["NULL", "a\\b", '{c"d}'])
    assert asha.fields == {"Note": 'one\ttwo\nthree \\. \\n "four"'}
