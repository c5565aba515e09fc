"""The action that tells another system."""

from django.utils import timezone

from campaigns.automations.rules.actions.base import Action, Done
from campaigns.automations.rules.models import Firing
from campaigns.automations.rules.parts import Settings, Spec, choices_of, name_of
from campaigns.outgoing.hearing import local_time, person
from campaigns.outgoing.models import Endpoint, EventType
from campaigns.outgoing.queueing import News, tell
from crm.api.fields import IdField
from crm.errors import Refusal


class CallWebhookSettings(Settings):
    endpoint = IdField(
        Endpoint,
        label="Endpoint",
        help_text="It is told who, and what happened. An admin adds endpoints under Settings, then Webhooks.",
        style={"choices": lambda: choices_of(Endpoint.objects.order_by("pk")), "blank": "Choose an endpoint"},
    )


class CallWebhook(Action):
    type, label, settings = "webhook", "call a webhook", CallWebhookSettings

    def words(self, spec: Spec) -> str:
        return f"call {name_of(Endpoint, spec['endpoint'])}"

    def perform(self, spec: Spec, firing: Firing, position: int) -> Done:
        endpoint, contact = Endpoint.objects.filter(pk=spec["endpoint"]).first(), firing.contact
        if endpoint is None:
            raise Refusal("Its webhook endpoint has been deleted. Choose another in the rule.")
        if not endpoint.is_on:
            raise Refusal(f"The webhook endpoint “{endpoint}” is off. Turn it on under Settings, then Webhooks.")
        data = {
            "id": str(firing.pk),
            "rule": str(firing.rule.pk),
            "rule_name": firing.rule.name,
            "trigger": firing.rule.when["type"],
            "summary": firing.summary,
            "happened_at": local_time(firing.happened_at),
            "values": firing.values,
            **person(contact),
            "tags": contact.tags,
            "fields": contact.fields,
            "marketing": contact.marketing,
        }
        call = tell(endpoint, News(EventType.RULE, timezone.now(), data, contact.pk, contact.digest))
        return Done(f"Queued the webhook {call} for “{endpoint}”.")
