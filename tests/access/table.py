"""Who may use each address. A new address needs one line here, or the walk fails."""

from dataclasses import dataclass

from django.contrib import admin
from django.urls import URLResolver, get_resolver

from crm.workspaces.models import Role

VIEWER, AGENT, MARKETER, ADMIN = Role.VIEWER, Role.AGENT, Role.MARKETER, Role.ADMIN
PUBLIC, SIGNED_IN, KEY, SIGNATURE, NOBODY = "anyone", "any user", "an API key", "Meta's signature", "nobody"
NO_ROUTE = "not found, whoever asks"


@dataclass(frozen=True)
class Rule:
    """The least that each method needs. `of` names the samples (samples.py) that fill the address, each in turn."""

    get: str | None = None
    post: str | None = None
    patch: str | None = None
    delete: str | None = None
    of: str = ""


ENTRANCE = {
    "start": Rule(PUBLIC),
    "healthz": Rule(PUBLIC),
    "set_up": Rule(PUBLIC, PUBLIC),
    "join": Rule(PUBLIC, PUBLIC, of="invitation_link"),
    "new_workspace": Rule(SIGNED_IN, SIGNED_IN),
    "account_login": Rule(PUBLIC, PUBLIC),
    "account_logout": Rule(PUBLIC, PUBLIC),
    "account_inactive": Rule(PUBLIC),
    "account_change_password": Rule(SIGNED_IN, SIGNED_IN),
    "account_reset_password": Rule(PUBLIC, PUBLIC),
    "account_reset_password_done": Rule(PUBLIC),
    "account_reset_password_from_key": Rule(PUBLIC, PUBLIC, of="wrong_password_link"),
    "sign_up": Rule(PUBLIC, PUBLIC, of="sign_up_link"),
    "sign_up_confirm": Rule(PUBLIC, of="sign_up_code"),
    "webhook": Rule(SIGNATURE, SIGNATURE, of="webhook"),
}

PAGES = {
    "workspaces:settings": Rule(VIEWER, ADMIN),
    "workspaces:rules": Rule(VIEWER, ADMIN),
    "workspaces:members": Rule(VIEWER),
    "workspaces:invite": Rule(ADMIN, ADMIN),
    "workspaces:leave": Rule(post=VIEWER),
    "workspaces:set_role": Rule(post=ADMIN, of="member"),
    "workspaces:remove_member": Rule(post=ADMIN, of="member"),
    "workspaces:revoke_invitation": Rule(post=ADMIN, of="invitation"),
    "workspaces:api_keys": Rule(ADMIN, ADMIN),
    "workspaces:revoke_key": Rule(post=ADMIN, of="key"),
    "workspaces:audit_log": Rule(ADMIN),
    "diagnosis:findings": Rule(VIEWER),
    "diagnosis:codes": Rule(VIEWER),
    "health:number": Rule(VIEWER, of="channel"),
    "health:pause_number": Rule(VIEWER, MARKETER, of="channel"),
    "health:pause_template": Rule(VIEWER, MARKETER, of="template"),
    "workspaces:alerts": Rule(VIEWER),
    "workspaces:dismiss_alert": Rule(post=ADMIN, of="alert"),
    "whatsapp:list": Rule(VIEWER),
    "whatsapp:connect": Rule(ADMIN, ADMIN),
    "whatsapp:detail": Rule(VIEWER, of="channel"),
    "whatsapp:webhook_arrival": Rule(VIEWER, of="channel"),
    "whatsapp:sync": Rule(post=ADMIN, of="channel"),
    "whatsapp:subscribe": Rule(post=ADMIN, of="channel"),
    "whatsapp:register": Rule(post=ADMIN, of="channel"),
    "whatsapp:credentials": Rule(ADMIN, ADMIN, of="channel"),
    "whatsapp:resume": Rule(post=ADMIN, of="channel"),
    "whatsapp:usual_volume": Rule(post=ADMIN, of="channel"),
    "whatsapp:templates": Rule(VIEWER),
    "consent:settings": Rule(VIEWER, ADMIN),
    "consent:ledger": Rule(AGENT, of="contact"),
    "opt_out_lists:list": Rule(VIEWER, MARKETER),
    "opt_out_lists:detail": Rule(VIEWER, of="opt_out_list"),
    "opt_out_lists:confirm": Rule(post=MARKETER, of="opt_out_list"),
    "opt_out_lists:discard": Rule(post=MARKETER, of="opt_out_list"),
    "opt_out_lists:rejected": Rule(MARKETER, of="opt_out_list"),
    "sign_ups:list": Rule(VIEWER),
    "sign_ups:new": Rule(MARKETER, MARKETER),
    "sign_ups:detail": Rule(VIEWER, MARKETER, of="sign_up_form"),
    "imports:list": Rule(VIEWER),
    "imports:new": Rule(MARKETER, MARKETER),
    "imports:detail": Rule(VIEWER, MARKETER, of="import preview"),
    "imports:progress": Rule(VIEWER, of="import"),
    "imports:discard": Rule(post=MARKETER, of="import"),
    "imports:undo": Rule(post=MARKETER, of="import"),
    "imports:rejected": Rule(MARKETER, of="import"),
    "imports:warnings": Rule(MARKETER, of="import"),
    "contacts:list": Rule(VIEWER),
    "contacts:export": Rule(MARKETER),
    "contacts:change_many": Rule(MARKETER, MARKETER),
    "contacts:fields": Rule(VIEWER, MARKETER),
    "contacts:field": Rule(MARKETER, MARKETER, of="field"),
    "contacts:retype_field": Rule(post=ADMIN, of="field"),
    "contacts:delete_field": Rule(post=ADMIN, of="field"),
    "contacts:add_note": Rule(post=AGENT, of="contact"),
    "contacts:delete_note": Rule(post=AGENT, of="note"),
    "contacts:forget_number": Rule(post=MARKETER, of="other_number"),
    "contacts:retire": Rule(post=MARKETER, of="contact"),
    "contacts:bring_back": Rule(post=MARKETER, of="contact"),
    "contacts:test_number": Rule(post=ADMIN, of="contact"),
    "contacts:merge": Rule(MARKETER, MARKETER, of="contact"),
    "contacts:new": Rule(AGENT, AGENT),
    "contacts:detail": Rule(VIEWER, of="contact"),
    "contacts:edit": Rule(AGENT, AGENT, of="contact"),
    "contacts:opt_in": Rule(post=AGENT, of="contact"),
    "contacts:opt_out": Rule(post=AGENT, of="contact"),
    "contacts:clear_doubt": Rule(post=AGENT, of="contact"),
    "contacts:block": Rule(post=AGENT, of="contact"),
    "contacts:unblock": Rule(post=ADMIN, of="contact"),
    "contacts:delete": Rule(post=ADMIN, of="contact"),
    "bulk:job": Rule(VIEWER, of="bulk_job"),
    "bulk:undo": Rule(post=MARKETER, of="bulk_job"),
    "cleaning:overview": Rule(VIEWER),
    "cleaning:doubts": Rule(VIEWER, AGENT),
    "cleaning:duplicates": Rule(VIEWER, MARKETER),
    "cleaning:duplicates_card": Rule(VIEWER),
    "cleaning:queue": Rule(VIEWER, of="queue"),
    "cleaning:change_all": Rule(MARKETER, MARKETER, of="queue"),
    "sources:list": Rule(VIEWER),
    "sources:people": Rule(VIEWER, of="source_figure"),
    "deliveries:list": Rule(VIEWER),
    "deliveries:export": Rule(MARKETER),
    "deliveries:detail": Rule(VIEWER, of="delivery"),
    "deliveries:progress": Rule(VIEWER, of="delivery"),
    "deliveries:history": Rule(VIEWER, of="contact"),
    "deliveries:reach": Rule(VIEWER, of="contact"),
    "deliveries:usage": Rule(VIEWER, of="channel"),
    "deliveries:test": Rule(ADMIN, ADMIN, of="channel"),
    "segments:list": Rule(VIEWER),
    "segments:new": Rule(MARKETER, MARKETER),
    "segments:redraw": Rule(post=MARKETER),
    "segments:preview": Rule(post=MARKETER),
    "segments:detail": Rule(VIEWER, of="segment"),
    "segments:size": Rule(VIEWER, of="segment"),
    "segments:edit": Rule(MARKETER, MARKETER, of="segment"),
    "segments:copy": Rule(MARKETER, MARKETER, of="segment"),
    "segments:delete": Rule(post=MARKETER, of="segment"),
    "segments:export": Rule(MARKETER, of="segment"),
    "segments:bulk": Rule(MARKETER, MARKETER, of="segment"),
    "recovery:latest": Rule(VIEWER, of="channel"),
    "recovery:history": Rule(VIEWER, of="channel"),
    "recovery:stopped": Rule(VIEWER, of="incident"),
    "recovery:hold": Rule(post=ADMIN, of="incident"),
    "recovery:cause": Rule(VIEWER, of="incident"),
    "recovery:export": Rule(MARKETER, of="incident"),
    "recovery:cuts": Rule(VIEWER, of="incident"),
    "recovery:people": Rule(VIEWER, of="cut"),
    "recovery:cut": Rule(MARKETER, MARKETER, of="cut"),
    "recovery:message": Rule(VIEWER, of="incident"),
    "recovery:restart": Rule(VIEWER, ADMIN, of="incident"),
    "recovery:progress": Rule(VIEWER, of="incident"),
    "recovery:end": Rule(ADMIN, ADMIN, of="incident"),
    "campaigns:home": Rule(VIEWER),
    "campaigns:list": Rule(VIEWER),
    "campaigns:new": Rule(MARKETER, MARKETER),
    "campaigns:detail": Rule(VIEWER, of="draft campaign"),
    "campaigns:edit": Rule(MARKETER, MARKETER, of="draft"),
    "campaigns:delete": Rule(post=MARKETER, of="draft"),
    "campaigns:people": Rule(VIEWER, of="forecast_group"),
    "campaigns:launch": Rule(post=MARKETER, of="draft"),
    "campaigns:pause": Rule(post=MARKETER, of="campaign"),
    "campaigns:resume": Rule(post=MARKETER, of="campaign"),
    "campaigns:cancel": Rule(post=MARKETER, of="campaign"),
    "campaigns:retry": Rule(MARKETER, MARKETER, of="campaign"),
    "campaigns:switch_template": Rule(post=MARKETER, of="campaign"),
    "campaigns:lift_rules": Rule(ADMIN, ADMIN, of="draft campaign"),
    "campaigns:release_list": Rule(post=MARKETER, of="trial"),
    "campaigns:drop_list": Rule(post=MARKETER, of="trial"),
    "campaigns:export_not_reached": Rule(MARKETER, of="campaign"),
    "campaigns:tag_not_reached": Rule(MARKETER, MARKETER, of="campaign"),
    "campaigns:export": Rule(MARKETER, of="campaign"),
    "campaigns:template_check": Rule(VIEWER, of="template"),
}

API = {
    "api:schema": Rule(PUBLIC),
    "api:no-such-route": Rule(NO_ROUTE, NO_ROUTE, NO_ROUTE, NO_ROUTE),
    "api:workspace": Rule(KEY, patch=KEY),
    "api:consent-list": Rule(KEY),
    "api:opt-outs-list": Rule(post=KEY),
    "api:opt-out-lists-list": Rule(post=KEY),
    "api:opt-out-lists-detail": Rule(KEY, delete=KEY, of="opt_out_list"),
    "api:opt-out-lists-confirm": Rule(post=KEY, of="opt_out_list"),
    "api:opt-out-lists-rejected": Rule(KEY, of="opt_out_list"),
    "api:imports-list": Rule(KEY, KEY),
    "api:imports-detail": Rule(KEY, of="import"),
    "api:imports-rejected": Rule(KEY, of="import"),
    "api:imports-undo": Rule(post=KEY, of="import"),
    "api:channels-list": Rule(KEY, KEY),
    "api:channels-detail": Rule(KEY, patch=KEY, of="channel"),
    "api:channels-credentials": Rule(post=KEY, of="channel"),
    "api:channels-end-recovery": Rule(post=KEY, of="channel"),
    "api:channels-register": Rule(post=KEY, of="channel"),
    "api:channels-resume": Rule(post=KEY, of="channel"),
    "api:channels-sync": Rule(post=KEY, of="channel"),
    "api:templates-list": Rule(KEY),
    "api:templates-detail": Rule(KEY, of="template"),
    "api:contacts-list": Rule(KEY, KEY),
    "api:contacts-detail": Rule(KEY, delete=KEY, of="contact"),
    "api:contacts-export": Rule(KEY),
    "api:contacts-merge": Rule(post=KEY, of="contact"),
    "api:contacts-block": Rule(post=KEY, of="contact"),
    "api:contacts-opt-out": Rule(post=KEY, of="contact"),
    "api:contacts-unblock": Rule(post=KEY, of="contact"),
    "api:orders-list": Rule(KEY, KEY),
    "api:orders-detail": Rule(KEY, of="order"),
    "api:segments-list": Rule(KEY, KEY),
    "api:segments-detail": Rule(KEY, patch=KEY, delete=KEY, of="segment"),
    "api:sources-list": Rule(KEY),
    "api:campaigns-list": Rule(KEY, KEY),
    "api:campaigns-detail": Rule(KEY, patch=KEY, of="draft"),
    "api:campaigns-forecast": Rule(KEY, of="draft"),
    "api:campaigns-launch": Rule(post=KEY, of="draft"),
    "api:campaigns-pause": Rule(post=KEY, of="campaign"),
    "api:campaigns-resume": Rule(post=KEY, of="campaign"),
    "api:campaigns-cancel": Rule(post=KEY, of="campaign"),
    "api:campaigns-retry-failed": Rule(post=KEY, of="campaign"),
    "api:campaigns-lift-rules": Rule(post=KEY, of="campaign"),
    "api:campaigns-release-source": Rule(post=KEY, of="campaign"),
    "api:campaigns-drop-source": Rule(post=KEY, of="campaign"),
    "api:campaigns-not-reached": Rule(KEY, of="campaign"),
    "api:campaigns-export": Rule(KEY, of="campaign"),
    "api:messages-list": Rule(post=KEY),
    "api:diagnosis-list": Rule(KEY),
    "api:deliveries-list": Rule(KEY),
    "api:deliveries-detail": Rule(KEY, of="delivery"),
}

ADMIN_SITE = {
    "admin:index": Rule(ADMIN, ADMIN),
    "admin:jsi18n": Rule(ADMIN),
    "admin:app_list": Rule(ADMIN, ADMIN, of="app"),
}
for model in admin.site._registry:
    prefix, row = f"admin:{model._meta.app_label}_{model._meta.model_name}", model._meta.label_lower
    ADMIN_SITE |= {
        f"{prefix}_changelist": Rule(ADMIN, ADMIN),
        f"{prefix}_change": Rule(ADMIN, NOBODY, of=row),
        f"{prefix}_history": Rule(ADMIN, ADMIN, of=row),
        f"{prefix}_add": Rule(NOBODY, NOBODY),
        f"{prefix}_delete": Rule(NOBODY, NOBODY, of=row),
        # Django's redirect to the row's page has no name.
        f"admin/{row.replace('.', '/')}/<path:object_id>/": Rule(ADMIN, ADMIN, of=row),
    }

TABLE = ENTRANCE | PAGES | API | ADMIN_SITE


def addresses(patterns=None, route="", namespace=""):
    """Each address of the URLconf as (name, route). One without a name goes by its route."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        whole = route + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{namespace}{pattern.namespace}:" if pattern.namespace else namespace
            yield from addresses(pattern.url_patterns, whole, inner)
        else:
            yield namespace + pattern.name if pattern.name else whole, whole
