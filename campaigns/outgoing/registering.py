"""How the packages below reach webhooks. Without an endpoint that wants it, no event is written."""

from functools import partial

from campaigns.outgoing import campaign_ends, hearing, log
from campaigns.outgoing.models import EventType
from campaigns.outgoing.queueing import is_wanted, topics_wanted
from contacts import registry
from contacts.events import CONSENT_CHANGED
from crm.events.subscribers import subscribe
from crm.whatsapp.events import HEALTH_CHANGED
from deliveries.events import BATCH_CHANGED, SETTLED

_HEARING = hearing.__name__

registry.erase_steps.append(log.erase)
registry.merge_steps.append(log.merge)
subscribe(SETTLED, f"{_HEARING}.deliveries_settled", only_if=partial(topics_wanted, "delivery."))
subscribe(HEALTH_CHANGED, f"{_HEARING}.number_changed", only_if=partial(topics_wanted, "number."))
subscribe("message.received", f"{_HEARING}.message_received", only_if=partial(is_wanted, EventType.RECEIVED))
subscribe(CONSENT_CHANGED, f"{_HEARING}.consent_changed", only_if=partial(is_wanted, EventType.CONSENT))
subscribe(BATCH_CHANGED, campaign_ends.LOOK, only_if=partial(is_wanted, EventType.CAMPAIGN_ENDED))
