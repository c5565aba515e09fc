from campaigns.automations.rules.api_events import record_event
from campaigns.automations.rules.saving import create_rule
from crm.events.outbox import handle_due_events
from crm.workspaces.audit import PRODUCT
from tests.access.rules import KEY, MARKETER, VIEWER, Rule
from tests.shop import phone

PAGES = {
    "rules:list": Rule(VIEWER),
    "rules:new": Rule(MARKETER, MARKETER),
    "rules:detail": Rule(VIEWER, of="rule"),
    "rules:dry_run": Rule(VIEWER, of="rule"),
    "rules:edit": Rule(MARKETER, MARKETER, of="rule"),
    **{f"rules:{name}": Rule(post=MARKETER, of="rule") for name in ("switch", "confirm", "dismiss", "delete")},
}
API = {
    "api:rules-list": Rule(KEY, KEY),
    "api:rules-detail": Rule(KEY, patch=KEY, delete=KEY, of="rule"),
    "api:rules-log": Rule(KEY, of="rule"),
    "api:rules-dry-run": Rule(KEY, of="rule"),
    "api:rules-dry-run-unsaved": Rule(post=KEY),
    "api:rules-confirm": Rule(post=KEY, of="rule"),
    "api:rules-dismiss": Rule(post=KEY, of="rule"),
    "api:rules-ready-made": Rule(KEY),
    "api:events-list": Rule(post=KEY),
}


def samples(tenant):
    marker = tenant.marker
    rule = create_rule(
        PRODUCT, name=marker, when={"type": "event", "name": marker}, then=[{"type": "untag", "tag": marker + "!"}]
    )
    record_event(marker, phone=phone(1))
    handle_due_events()
    return {"rule": rule}
