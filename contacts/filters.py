"""The ways to narrow a list of contacts, shared by the page and the API."""

import re

import django_filters as filters
from django.db.models import Q, QuerySet

from contacts import identity
from contacts.models import Contact, SourceMember
from contacts.phones import plain_digits

_NOT_OPTED_OUT = Q(standing__opted_out_at=None)
MARKETING = {
    "opted_in": ("Opted in", _NOT_OPTED_OUT & ~Q(opt_in_source="")),
    "none": ("No opt-in", _NOT_OPTED_OUT & Q(opt_in_source="")),
    "opted_out": ("Opted out", Q(standing__opted_out_at__isnull=False)),
    "review": ("May have opted out", Q(standing__review_since__isnull=False)),
    "blocked": ("Blocked", Q(standing__blocked_at__isnull=False)),
}
MARKETING_CHOICES = [(name, label) for name, (label, _) in MARKETING.items()]


class ContactFilter(filters.FilterSet):
    search = filters.CharFilter(method="by_name_or_number", label="Name or number")
    phone = filters.CharFilter(method="by_phone", strip=False)
    marketing = filters.ChoiceFilter(method="by_marketing", choices=MARKETING_CHOICES, empty_label="Any")
    source = filters.NumberFilter(method="on_source", label="List", decimal_places=0, max_value=2**62, min_value=0)
    tag = filters.CharFilter(method="with_tag", label="Tag")

    def by_name_or_number(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        found = Q(name__icontains=value)
        if digits := re.fullmatch(r"[\d\s()+.-]+", plain_digits(value)) and re.sub(r"\D", "", plain_digits(value)):
            exact = identity.find_typed(value)
            found |= Q(phone__contains=digits) | Q(pk=exact and exact.pk)
            # The start of a number as it is dialled has a 0 or 00 that is not stored.
            if dialled := re.fullmatch(r"00?([1-9]\d+)", digits):
                found |= Q(phone__contains=dialled[1])
        return contacts.filter(found)

    def by_phone(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        contact = identity.find_typed(value)
        return contacts.filter(pk=contact.pk) if contact else contacts.none()

    def by_marketing(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        return contacts.filter(MARKETING[value][1])

    def on_source(self, contacts: QuerySet[Contact], name: str, value: int) -> QuerySet[Contact]:
        return contacts.filter(pk__in=SourceMember.objects.filter(source=int(value)).values("contact"))

    def with_tag(self, contacts: QuerySet[Contact], name: str, value: str) -> QuerySet[Contact]:
        return contacts.filter(tags__contains=[value])
