"""Everything that a rule can do. A new action is a class, and a line in this table."""

from campaigns.automations.rules.actions import contact, sending, team, webhook
from campaigns.automations.rules.actions.base import Action

ACTIONS: dict[str, Action] = {
    action.type: action
    for action in [
        sending.Send(),
        contact.AddTag(),
        contact.RemoveTag(),
        contact.SetField(),
        contact.Enrol(),
        team.Assign(),
        team.Notify(),
        webhook.CallWebhook(),
    ]
}
