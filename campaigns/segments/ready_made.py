"""The segments that every workspace has."""

from campaigns.segments.tree import Definition
from campaigns.segments.values import MAX_DAYS
from crm.workspaces.tenancy import current_workspace

NAMES = {"engaged": "Engaged in 28 days", "recent_buyers": "Recent buyers", "gone_quiet": "Gone quiet"}


def definition(key: str) -> Definition:
    quiet = min(current_workspace().quiet_after_days, MAX_DAYS)
    # Somebody who was added last week, and has done nothing yet, has not gone quiet.
    had_the_chance = [{"type": "engaged", "op": "ever"}, {"type": "added", "op": "not_within", "value": quiet}]
    conditions = {
        "engaged": [{"type": "engaged", "op": "within", "value": 28}],
        "recent_buyers": [{"type": "ordered", "op": "within", "value": 30}],
        "gone_quiet": [
            {"type": "engaged", "op": "not_within", "value": quiet},
            {"match": "any", "conditions": had_the_chance},
        ],
    }
    return {"match": "all", "conditions": conditions[key]}
