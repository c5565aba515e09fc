"""Everything that can start a rule. A new trigger is a class, and a line in this table."""

from campaigns.automations.rules.triggers import dates, messages, outcomes, parcels, people, shop
from campaigns.automations.rules.triggers.base import Trigger

TRIGGERS: dict[str, Trigger] = {
    trigger.type: trigger
    for trigger in [
        messages.Keyword(),
        messages.AnyMessage(),
        messages.Button(),
        people.Tagged(),
        people.OptedIn(),
        shop.Ordered(),
        shop.AbandonedCheckout(),
        parcels.Fulfilled(),
        dates.Date(),
        outcomes.Settled(),
        shop.FromApi(),
    ]
}
