from contacts.erasing import erase_contacts
from contacts.models import Contact
from crm.api import idempotency
from crm.api.models import KeptAnswer
from crm.workspaces.audit import PRODUCT
from tests.shop import phone


def test_an_answer_is_not_kept_if_its_person_was_erased_while_it_was_being_made(api, monkeypatch):
    def erase_and_then_settle(*arguments, **options):
        erase_contacts(Contact.objects.filter(pk=first["id"]), PRODUCT)
        settle(*arguments, **options)

    settle = idempotency.settle
    monkeypatch.setattr(idempotency, "settle", erase_and_then_settle)
    for person, is_kept in [(1, False), (2, True)]:
        first = api.ok("POST", "contacts/", {"phone": phone(1)})
        api.ok("POST", "contacts/", {"phone": phone(person)}, **{"Idempotency-Key": str(person)})
        assert bool(KeptAnswer.objects.latest("pk").body) == is_kept
