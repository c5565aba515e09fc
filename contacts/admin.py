from typing import Any

from django.contrib import admin
from django.db.models import F, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html

from contacts.bulk.admin_actions import confirmed_action
from contacts.bulk.models import BulkAction
from contacts.cleaning.queues import QUEUES
from contacts.filters import MARKETING, MARKETING_CHOICES
from contacts.models import Alias, Contact, OptOut
from crm.admin.tenant import TenantAdmin


class MarketingFilter(admin.SimpleListFilter):
    title = parameter_name = "marketing"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return MARKETING_CHOICES

    def queryset(self, request: HttpRequest, queryset: QuerySet[Contact]) -> QuerySet[Contact]:
        chosen = MARKETING.get(self.value() or "")
        return queryset.filter(chosen[1]) if chosen else queryset


class CleaningFilter(admin.SimpleListFilter):
    title = parameter_name = "cleaning"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(slug, queue.title) for slug, queue in QUEUES.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Contact]) -> QuerySet[Contact]:
        if not (slug := self.value()):
            return queryset
        return queryset.filter(QUEUES[slug].matches()) if slug in QUEUES else queryset.none()


@admin.register(Contact)
class ContactAdmin(TenantAdmin):
    list_display = ["__str__", "phone", "marketing_consent", "opt_in_source", "last_read_at", "last_replied_at"]
    list_filter = [CleaningFilter, MarketingFilter, ("source_members__source", admin.RelatedFieldListFilter)]
    list_select_related = ["standing"]
    search_fields = ["name", "phone__contains"]
    ordering = ["-id"]
    fields = [
        *("name", "phone", "user_id", "marketing_consent", "opt_in_source", "opted_in_at", "tags", "fields"),
        *("last_delivered_at", "last_read_at", "last_replied_at", "retired_at", "page"),
    ]
    actions = ["retire", "bring_back", "opt_out", "delete"]

    @admin.display(description="marketing")
    def marketing_consent(self, contact: Contact) -> str:
        return MARKETING[contact.marketing][0]

    def page(self, contact: Contact) -> str:
        address = reverse("contacts:detail", args=[contact.workspace.slug, contact.pk])
        return format_html('<a href="{}">Messages, consent and more</a>', address)

    # Django finds an action by its attribute's name, and the confirmation posts the action's value back as that name.
    retire = confirmed_action(BulkAction.RETIRE)
    bring_back = confirmed_action(BulkAction.BRING_BACK)
    opt_out = confirmed_action(BulkAction.OPT_OUT)
    delete = confirmed_action(BulkAction.DELETE)


@admin.register(OptOut)
class OptOutAdmin(TenantAdmin):
    """There is no way to remove one here: only the person's own later opt-in does that."""

    list_display = ["who", "opted_out_at", "opt_out_route"]
    list_filter = ["opt_out_route"]
    search_fields = ["contact__name", "contact__phone__contains"]
    ordering = ["-opted_out_at"]
    fields = ["who", "opted_out_at", "opt_out_route"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[OptOut]:
        # A person's other addresses carry copies of the same opt-out.
        opt_outs = (
            super().get_queryset(request).exclude(opted_out_at=None).exclude(digest__in=Alias.objects.values("digest"))
        )
        return opt_outs.annotate(name=F("contact__name"), phone=F("contact__phone"), user_id=F("contact__user_id"))

    def who(self, opt_out: Any) -> str:
        known = " ".join(filter(None, [opt_out.name, opt_out.phone or opt_out.user_id]))
        return known or "Not a contact now. The opt-out applies if they are imported."
