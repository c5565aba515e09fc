from django.contrib import admin

from crm.admin.tenant import TenantAdmin
from crm.workspaces.models import AuditEntry


@admin.register(AuditEntry)
class AuditEntryAdmin(TenantAdmin):
    list_display = ["at", "actor", "summary"]
    list_filter = ["action", "user"]
    search_fields = ["actor", "summary"]
    fields = ["at", "actor", "action", "summary"]
