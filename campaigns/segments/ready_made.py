"""The segments that every workspace has."""

from contacts.grades import Grade

NAMES = {"engaged": "Engaged in 28 days", "recent_buyers": "Recent buyers", "gone_quiet": "Gone quiet"}
DEFINITIONS = {
    "engaged": {"match": "all", "conditions": [{"type": "engaged", "op": "within", "value": 28}]},
    "recent_buyers": {"match": "all", "conditions": [{"type": "ordered", "op": "within", "value": 30}]},
    # By grade, which follows the workspace's quiet period, and spares those who have not had the chance to respond.
    "gone_quiet": {
        "match": "any",
        "conditions": [{"type": "grade", "op": "is", "value": grade.value} for grade in (Grade.QUIET, Grade.NEVER)],
    },
}
