"""The addresses inside a workspace."""

from django.urls import path

from crm.events import views as alerts
from crm.workspaces.views import settings, team

app_name = "workspaces"

urlpatterns = [
    path("settings/", settings.general, name="settings"),
    path("settings/rules/", settings.rules, name="rules"),
    path("settings/members/", team.members, name="members"),
    path("settings/members/invite/", team.invite, name="invite"),
    path("settings/members/two-factor/", team.require_two_factor, name="require_two_factor"),
    path("settings/members/leave/", team.leave, name="leave"),
    path("settings/members/<int:pk>/role/", team.set_role, name="set_role"),
    path("settings/members/<int:pk>/remove/", team.remove, name="remove_member"),
    path("settings/invitations/<int:pk>/revoke/", team.revoke_invitation, name="revoke_invitation"),
    path("settings/api-keys/", settings.api_keys, name="api_keys"),
    path("settings/api-keys/<slug:prefix>/revoke/", settings.revoke_key, name="revoke_key"),
    path("settings/audit-log/", settings.audit_log, name="audit_log"),
    path("alerts/", alerts.alert_list, name="alerts"),
    path("alerts/<int:pk>/dismiss/", alerts.dismiss, name="dismiss_alert"),
]
