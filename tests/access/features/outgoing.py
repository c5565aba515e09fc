from campaigns.outgoing.endpoints import create_endpoint
from campaigns.outgoing.log import send_test
from tests.access.rules import ADMIN, KEY, Rule

PAGES = {
    "outgoing:list": Rule(ADMIN),
    "outgoing:new": Rule(ADMIN, ADMIN),
    "outgoing:detail": Rule(ADMIN, of="webhook_endpoint"),
    "outgoing:edit": Rule(ADMIN, ADMIN, of="webhook_endpoint"),
    "outgoing:test": Rule(post=ADMIN, of="webhook_endpoint"),
    "outgoing:rotate": Rule(post=ADMIN, of="webhook_endpoint"),
    "outgoing:resume": Rule(post=ADMIN, of="webhook_endpoint"),
    "outgoing:replay_failed": Rule(post=ADMIN, of="webhook_endpoint"),
    "outgoing:delete": Rule(post=ADMIN, of="webhook_endpoint"),
    "outgoing:call": Rule(ADMIN, of="webhook_call"),
    "outgoing:replay": Rule(post=ADMIN, of="webhook_call"),
}
API = {
    "api:webhook-endpoints-list": Rule(KEY, KEY),
    "api:webhook-endpoints-detail": Rule(KEY, patch=KEY, delete=KEY, of="webhook_endpoint"),
    "api:webhook-endpoints-calls": Rule(KEY, of="webhook_endpoint"),
    "api:webhook-endpoints-test": Rule(post=KEY, of="webhook_endpoint"),
    "api:webhook-endpoints-rotate-secret": Rule(post=KEY, of="webhook_endpoint"),
    "api:webhook-endpoints-resume": Rule(post=KEY, of="webhook_endpoint"),
    "api:webhook-endpoints-replay-failed": Rule(post=KEY, of="webhook_endpoint"),
    "api:webhook-calls-detail": Rule(KEY, of="webhook_call"),
    "api:webhook-calls-replay": Rule(post=KEY, of="webhook_call"),
}


def samples(tenant):
    # No caller runs in these tests, so the name is never looked up.
    endpoint = create_endpoint(tenant.actor, url="https://receiver.invalid/", name=tenant.marker, events=[])
    return {"webhook_endpoint": endpoint, "webhook_call": send_test(endpoint)}
