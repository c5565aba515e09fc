"""The ways to narrow a list of contacts, shared by the page and the API."""

import re
from datetime import datetime

import django_filters as filters
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from contacts import identity
from contacts.figures import is_large
from contacts.grades import Grade, grade_at
from contacts.lists import is_among
from contacts.models import ConsentRecord, Contact, SourceMember
from contacts.phones import plain_digits
from crm.api.filters import TimeFilter, WholeNumberFilter

_NOT_OPTED_OUT = Q(standing__opted_out_at=None)
MARKETING = {
    "opted_in": ("Opted in", _NOT_OPTED_OUT & ~Q(opt_in_source="")),
    "none": ("No opt-in", _NOT_OPTED_OUT & Q(opt_in_source="")),
    "opted_out": ("Opted out", Q(standing__opted_out_at__isnull=False)),
    "review": ("May have opted out", Q(standing__review_since__isnull=False)),
    "blocked": ("Blocked", Q(standing__blocked_at__isnull=False)),
}
MARKETING_CHOICES = [(name, label) for name, (label, _) in MARKETING.items()]
_KINDS = {
    "retired": ("Retired", Q(retired_at__isnull=False)),
    "test_number": ("Staff test number", Q(is_test_number=True)),
}
_STATES = MARKETING | _KINDS
_MAX_SEARCH_WORDS = 8
# So few are quicker to fetch by their ids than to look for among everyone.
_FEW_CHANGES = 5000


def search_contacts(contacts: QuerySet[Contact], text: str) -> QuerySet[Contact]:
    """By the words of a name in any order, or by any part of a number however it is written."""
    words = text.split()[:_MAX_SEARCH_WORDS]
    found = Q(*(Q(name__icontains=word) for word in words))
    # The index finds one or two letters only at the start of a word.
    if words and all(re.fullmatch("[A-Za-z]{1,2}", word) for word in words) and is_large():
        found = Q(*(Q(name__istartswith=word) | Q(name__icontains=f" {word}") for word in words))
    if digits := re.fullmatch(r"[\d\s()+.-]+", plain_digits(text)) and re.sub(r"\D", "", plain_digits(text)):
        found = Q(name__icontains=text) | Q(phone__contains=digits)
        # The start of a number as it is dialled has a 0 or 00 that is not stored.
        if dialled := re.fullmatch(r"00?([1-9]\d+)", digits):
            found |= Q(phone__contains=dialled[1])
    if exact := identity.find_typed(text):
        found |= Q(pk=exact.pk)
    return contacts.filter(found)


class ContactFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_name_or_number", label="Name or number", max_length=200)
    phone = filters.CharFilter(method="by_phone", strip=False)
    marketing = filters.ChoiceFilter(
        method="by_marketing",
        label="Marketing",
        choices=[(name, label) for name, (label, _) in _STATES.items()],
        empty_label="Any",
    )
    grade = filters.ChoiceFilter(method="by_grade", label="Engagement", choices=Grade.choices, empty_label="Any")
    source = WholeNumberFilter(method="on_source", label="List")
    tag = filters.CharFilter(method="with_tag", label="Tag")
    has_field = filters.CharFilter(field_name="fields", lookup_expr="has_key", label="Has a value for the field")
    changed_since = TimeFilter(method="changed_after", label="Details or consent changed since")

    def by_name_or_number(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        return search_contacts(contacts, value)

    def by_phone(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        contact = identity.find_typed(value)
        return contacts.filter(pk=contact.pk) if contact else contacts.none()

    def by_marketing(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        return contacts.filter(_STATES[value][1])

    def by_grade(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        return contacts.alias(graded=grade_at(timezone.now())).filter(graded=value)

    def on_source(self, contacts: QuerySet[Contact], name: str, value: int) -> QuerySet[Contact]:
        return contacts.filter(is_among(SourceMember.objects.filter(source=int(value))))

    def changed_after(self, contacts: QuerySet[Contact], name: str, value: datetime) -> QuerySet[Contact]:
        # An opt-out is filed under the address, and leaves the contact's own row alone.
        in_the_ledger = ConsentRecord.objects.filter(recorded_at__gte=value)
        edited = list(Contact.objects.filter(updated_at__gte=value).values_list("pk", flat=True)[:_FEW_CHANGES])
        recorded = list(in_the_ledger.values_list("digest", flat=True)[:_FEW_CHANGES])
        if max(len(edited), len(recorded)) < _FEW_CHANGES:
            return contacts.filter(Q(pk__in=edited) | Q(digest__in=recorded))
        return contacts.filter(Q(updated_at__gte=value) | Exists(in_the_ledger.filter(digest=OuterRef("digest"))))

    def with_tag(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        return contacts.filter(tags__contains=[value])
