"""How the packages below reach sequences."""

from campaigns.automations.sequences import exits, people, steps
from campaigns.studio import uses
from contacts import registry
from crm.events.subscribers import subscribe
from deliveries.sending import withdrawing

registry.erase_steps.append(people.erase)
registry.merge_steps.append(people.merge)
registry.opt_out_steps.append(people.opt_out)
withdrawing.steps.append(exits.withdraw_before_sending)
uses.register(steps.uses_of)

_REACTING = "campaigns.automations.sequences.reacting"
subscribe("message.received", f"{_REACTING}.message_received", only_if=f"{_REACTING}.is_listening")
subscribe("order.recorded", f"{_REACTING}.order_recorded", only_if=f"{_REACTING}.is_listening")
subscribe("consent.changed", f"{_REACTING}.consent_changed", only_if=f"{_REACTING}.is_listening")
subscribe("contacts.tagged", f"{_REACTING}.contacts_tagged", only_if=f"{_REACTING}.tags_wanted")
