"""Changing a workspace's details and sending rules."""

import json
from collections.abc import Callable
from datetime import time
from typing import Any

from crm.errors import Refusal
from crm.events.outbox import publish
from crm.workspaces import audit, two_factor
from crm.workspaces.details import checked_country, checked_name, checked_zone
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, lock_workspace

_MOST_PEOPLE = 100_000_000
MOST_WAVES = 20
# The least and the most of each figure in the rules. A figure whose least is a float may have decimals.
LIMITS: dict[str, tuple[float, float]] = {
    "frequency_cap_messages": (1, 1000),
    "frequency_cap_days": (1, 365),
    "warm_up_factor": (1.0, 1000),
    "warm_up_floor": (1, _MOST_PEOPLE),
    "trial_waves_min_recipients": (0, _MOST_PEOPLE),
    "wave_size": (1, _MOST_PEOPLE),
    "wave_wait_seconds": (0, 7 * 24 * 3600),
    "trial_unreachable_percent": (0.0, 100),
    "trial_opt_out_percent": (0.0, 100),
    "spam_errors_to_hold": (1, 100),
    "limit_reserve_percent": (0, 90),
    "campaign_lifetime_days": (1, 365),
    "message_lifetime_hours": (1, 720),
    "quiet_after_days": (1, 3650),
    "webhook_retention_days": (1, 3650),
    # Meta may repeat a webhook for seven days, and a reply is matched to what went in the last three.
    "message_retention_days": (7, 3650),
}
# The settings that are one column each, and are never null.
PLAIN_RULES = [
    *("trial_unreachable_percent", "trial_opt_out_percent", "spam_hold", "spam_errors_to_hold"),
    *("limit_reserve_percent", "campaign_lifetime_days", "message_lifetime_hours", "quiet_after_days"),
]
_RETENTION = ("webhook_retention_days", "message_retention_days")

_CHECKS: dict[str, Callable[[str], str]] = {"name": checked_name, "country": checked_country, "timezone": checked_zone}


def default_of(field: str) -> Any:
    return getattr(Workspace(), field)


def change_workspace(actor: audit.Actor, **values: Any) -> Workspace:
    """Set the given fields of the current workspace. Waiting messages are judged again if a rule or the zone moved."""
    values = {field: _CHECKS[field](value) if field in _CHECKS else value for field, value in values.items()}
    if values.get("quiet_hours_start") is not None and values["quiet_hours_start"] == values.get("quiet_hours_end"):
        raise Refusal("Quiet hours cannot start and end at the same time. Change one of them, or turn them off.")
    if values.get("require_two_factor") and actor.user and not two_factor.is_on(actor.user):
        raise Refusal("Turn on two-factor sign-in for yourself first, from the menu under your name.")
    workspace = current_workspace()
    with lock_workspace():
        workspace.refresh_from_db()
        changed = {field: value for field, value in values.items() if getattr(workspace, field) != value}
        if not changed:
            return workspace
        summary = "; ".join(
            f"{field.replace('_', ' ')} from {_in_words(getattr(workspace, field))} to {_in_words(value)}"
            for field, value in changed.items()
        )
        for field, value in changed.items():
            setattr(workspace, field, value)
        workspace.save(update_fields=list(changed))
        audit.record(actor, "workspace.changed", f"Changed {summary}.")
        if changed.keys() - {"name", "country", "require_two_factor", *_RETENTION}:
            publish("workspace.rules_changed")
    return workspace


def _in_words(value: object) -> str:
    if value is None:
        return "off"
    if isinstance(value, time):
        return f"{value:%H:%M}"
    return f"“{value}”" if isinstance(value, str) else json.dumps(value)
