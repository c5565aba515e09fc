"""The rows that a chunk's people need if they turn out to be new, written out before the lock is taken."""

from collections.abc import Sequence
from operator import attrgetter

from django.utils import timezone

from contacts.importing import copying, merging
from contacts.importing.cells import Answer
from contacts.importing.copying import Cells
from contacts.importing.merging import Person
from contacts.importing.models import Import, ImportedContact
from contacts.models import ConsentAction, ConsentRecord, Contact


class Newcomers:
    """Touches no database, so that it can be built while PostgreSQL stores the chunk before."""

    def __init__(self, job: Import, people: list[Person]) -> None:
        now = timezone.now()
        self.positions = {person.digest: position for position, person in enumerate(people)}
        self.actions = [merging.apply_answer(person, job, now) for person in people]
        for person in people:
            merging.give_name_and_tags(person)
        self.contacts = _contact_cells(people)
        self.entries = _entry_cells(people)
        self.ledger = ledger_cells(job, people, self.actions)


def ledger_cells(job: Import, people: list[Person], actions: Sequence[ConsentAction | None]) -> Cells:
    return copying.write_out(
        ConsentRecord,
        action=actions,
        digest=[person.digest for person in people],
        evidence=[f"{job.file_name}, row {person.record.row}: {_whose_word(person)}" for person in people],
        source=[person.opt_in_source for person in people],
        at=[person.opted_in_at for person in people],
    )


def _whose_word(person: Person) -> str:
    if person.record.exported:
        return "from an export"
    return "the importer's word for the list" if person.record.answer == Answer.UNKNOWN else "their own answer"


def _contact_cells(people: list[Person]) -> Cells:
    addresses = [person.record.phone for person in people]
    details = ("digest", "name", "tags", "opt_in_source", "opted_in_at", "declined_at")
    return copying.write_out(
        Contact,
        phone=[address if address[0] == "+" else "" for address in addresses],
        user_id=["" if address[0] == "+" else address for address in addresses],
        country=[person.place.country for person in people],
        timezone=[person.place.timezone for person in people],
        retired_at=[person.record.exported and person.record.exported.retired_at for person in people],
        **{detail: list(map(attrgetter(detail), people)) for detail in details},
    )


def _entry_cells(people: list[Person]) -> Cells:
    return copying.write_out(
        ImportedContact,
        answer=[int(person.record.answer) for person in people],
        gave_name=[bool(person.name) for person in people],
        gave_opt_in=[bool(person.opt_in_source) for person in people],
        changes=[merging.given_opt_in(person) if person.record.exported else None for person in people],
    )
