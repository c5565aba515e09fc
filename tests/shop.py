"""A workspace with a number at the sandbox. Its workers are step functions, which a test calls when it wants."""

import hmac
import json
import math
import time

from django.utils import timezone

from campaigns import drafts, launching
from campaigns.models import Campaign
from contacts import identity
from contacts.models import Contact, Route
from contacts.saving import OptIn, save_contact
from crm.events.outbox import handle_due_events
from crm.media.uploading import upload_next
from crm.whatsapp.connecting import connect_channel
from crm.whatsapp.graph import Graph
from crm.whatsapp.models import Template
from crm.whatsapp.template_sync import read_templates, store_templates
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import current_workspace
from deliveries import singles, sweeps
from deliveries.outcomes import latest_attempts
from deliveries.sending.dispatch import drain
from deliveries.trials import waves
from deliveries.webhooks.applying import apply_due_items

NAME = {"field": "first_name", "fallback": "there"}
VARIABLES = {"weekly_offer": {"1": NAME}, "new_arrivals": {"first_name": NAME}, "order_update": {"1": NAME, "2": "#7"}}


def phone(number):
    return f"+9198000{number:05}"


def signature(body, secret):
    return "sha256=" + hmac.digest(secret.encode(), body, "sha256").hex()


class Shop:
    """Make and use it inside its workspace."""

    def __init__(self, sandbox, client, **number_options):
        self.sandbox, self.client, self.workspace = sandbox, client, current_workspace()
        self.number = sandbox.add_number(**{"throughput": "HIGH"} | number_options)
        # The sandbox counts calls by a clock that tests stop.
        self.number.sends_per_second = math.inf
        self.channel = connect_channel(PRODUCT, **self.number.credentials(), set_webhook=False)

    def contact(self, number=1, *, opted_in=True, **details):
        address = phone(number) if isinstance(number, int) else number
        opt_in = OptIn("Checkout") if opted_in else None
        return save_contact(address, route=Route.API, actor=PRODUCT, opt_in=opt_in, **details)[0]

    def crowd(self, size):
        addresses = [phone(number) for number in range(1, size + 1)]
        same = {"workspace": self.workspace, "opt_in_source": "Checkout", "country": "IN"}
        Contact.objects.bulk_create(Contact(phone=each, digest=identity.digest_of(each), **same) for each in addresses)

    def template(self, name="weekly_offer"):
        return Template.objects.get(account=self.channel.account_id, name=name)

    def draft(self, template="weekly_offer", **details):
        values = {"name": "Sale", "audience": {}, "variables": VARIABLES.get(template, {})} | details
        return drafts.create_draft(PRODUCT, channel=self.channel, template=self.template(template), **values)

    def launch(self, template="weekly_offer", **details):
        campaign = self.draft(template, **details)
        launching.launch(campaign, PRODUCT)
        return campaign

    def message(self, to=1, template="weekly_offer", text=""):
        what = {"text": text} if text else {"template": self.template(template), "variables": VARIABLES.get(template)}
        return singles.send_message(self.channel, phone(to) if isinstance(to, int) else to, **what)

    def delivered_message(self, *args, **kwargs):
        """Send one message, and return its latest attempt once all is said about it."""
        queued = self.message(*args, **kwargs)
        self.work()
        return latest_attempts().get(key=queued.key)

    def handset(self, who=1):
        """Their phone: `.text()`, `.file()`, `.choose()` and more. `hear()` or `work()` brings in what it sends."""
        return self.number.handset(phone(who) if isinstance(who, int) else who)

    def add_template(self, name, components, category="MARKETING", **details):
        """As if it had been made and approved in Meta's own manager."""
        self.number.add_template(name, category, components, **details)
        store_templates(
            self.channel.account, read_templates(Graph.of(self.channel), self.number.waba_id), by_person=True
        )
        return Template.objects.get(
            account=self.channel.account_id, name=name, language=details.get("language", "en_US")
        )

    def approve(self, name, **which):
        self.number.approve(name, **which)
        self.hear()

    def reject(self, name, reason="INVALID_FORMAT", **details):
        self.number.reject(name, reason, **details)
        self.hear()

    def send(self):
        drain(self.channel, seconds=120)
        while upload_next(timezone.now()):
            drain(self.channel, seconds=120)

    def hear(self):
        """Pass on the sandbox's webhooks, and apply them."""
        for webhook in self.sandbox.take_webhooks(everything=True):
            assert self.post(webhook.body, webhook.signature).status_code == 200
        self.apply()

    def apply(self):
        while apply_due_items(timezone.now()):
            pass

    def work(self):
        """One round of everything that the workers do."""
        self.hear()
        handle_due_events()
        while launching.queue_due_campaigns(timezone.now()) or sweeps.settle_stragglers(timezone.now()):
            pass
        self.try_lists()
        self.send()
        self.hear()
        self.try_lists()
        self.channel.refresh_from_db()

    def try_lists(self):
        while waves.advance_trials(timezone.now()):
            pass

    def post(self, body, signed=None):
        body = body if isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"X-Hub-Signature-256": signature(body, self.number.app_secret) if signed is None else signed}
        address = f"/webhooks/whatsapp/{self.channel.webhook_key}/"
        return self.client.post(address, body, "application/json", headers=headers)

    def entry(self, field="messages", **value):
        metadata = {"phone_number_id": self.number.phone_number_id}
        return {"id": self.number.waba_id, "changes": [{"field": field, "value": {"metadata": metadata, **value}}]}

    def tell(self, field="messages", **value):
        """Post a hand-made webhook, and apply it."""
        assert self.post({"entry": [self.entry(field, **value)]}).status_code == 200
        self.apply()

    def report(self, delivery, status, code=None, **extra):
        self.tell(statuses=[status_of(delivery, status, code, **extra)])
        delivery.refresh_from_db()

    def rows(self, campaign=None):
        rows = latest_attempts().order_by("contact_id", "pk")
        return list(rows.filter(batch=Campaign.objects.get(pk=campaign.pk).batch) if campaign else rows)

    @property
    def sent_to(self):
        return [message.to for message in self.number.messages]


def status_of(delivery, status, code=None, **extra):
    errors = {"errors": [{"code": code, "title": f"Title of {code}", "error_data": {"details": "The details."}}]}
    return {
        "id": delivery.wamid or "wamid.unsaved",
        "status": status,
        "timestamp": str(int(time.time())),
        "recipient_id": delivery.address.lstrip("+"),
        "biz_opaque_callback_data": delivery.callback_data,
        **(errors if code is not None else {}),
        **extra,
    }


def text_from(sender, text, wamid=None, **extra):
    who = {"from": phone(sender)[1:]} if isinstance(sender, int) else sender
    wamid = wamid or f"wamid.in.{time.monotonic_ns()}"
    return {**who, "id": wamid, "timestamp": str(int(time.time())), "type": "text", "text": {"body": text}, **extra}
