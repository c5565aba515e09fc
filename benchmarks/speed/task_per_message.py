"""The baseline's own program: a Celery task for each message, and a view that applies each webhook as it comes.

It uses the product's tables and makes the same two durable commits a message. To be fair to it, connections are kept,
its checks are two plain queries in place of the whole gate, its view has no middleware and keeps no raw webhook, and
the triggers that keep the product's tallies are off.
"""

import json
import os
from collections.abc import Callable, Iterable
from datetime import timedelta
from typing import Any

import urllib3
from celery import Celery
from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from benchmarks.speed.bare import offer
from benchmarks.speed.stand_in import APP_SECRET
from contacts.models import Contact
from crm.whatsapp import payloads
from crm.whatsapp.models import Channel
from deliveries.facts import FACT_FIELDS, learn
from deliveries.models import GONE_OUT, Delivery, Status

THREADS = 40

app = Celery("baseline", broker=os.environ["BASELINE_BROKER_URL"], set_as_current=False)
app.conf.update(task_ignore_result=True, worker_enable_remote_control=False, CELERY_DB_REUSE_MAX=10**9)
_http = urllib3.PoolManager(maxsize=THREADS, retries=False)


@app.task(name="send_one")
def send_one(delivery_id: int, number: str) -> None:
    now, row = timezone.now(), Delivery.unscoped.filter(pk=delivery_id)
    delivery = row.select_related("contact__standing").get()
    if not _may_go(delivery):
        row.update(status=Status.SUPPRESSED)
    elif row.filter(status=Status.QUEUED).update(status=Status.SENDING, attempted_at=now, is_marketing=True):
        body = offer(delivery.address, delivery.variables["1"], str(delivery.pk))
        headers = {"Authorization": "Bearer sample-token"}
        answer = _http.request("POST", f"{settings.GRAPH_API_URL}/{number}/messages", json=body, headers=headers).json()
        row.filter(status=Status.SENDING).update(
            status=Status.ACCEPTED, accepted_at=timezone.now(), wamid=answer["messages"][0]["id"]
        )


def _may_go(delivery: Delivery) -> bool:
    contact, now = delivery.contact, timezone.now()
    if contact is None or not contact.opt_in_source:
        return False
    standing = contact.known_standing
    if standing.opted_out_at or standing.blocked_at or (standing.capped_until or now) > now:
        return False
    recent = Delivery.unscoped.filter(digest=contact.digest, is_marketing=True, in_window=False, status__in=GONE_OUT)
    return recent.filter(attempted_at__gt=now - timedelta(days=7)).count() < 10


def webhook(environ: dict[str, Any], start_response: Callable[..., object]) -> Iterable[bytes]:
    body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
    is_signed = payloads.is_signed(body, environ["HTTP_X_HUB_SIGNATURE_256"], APP_SECRET)
    for item in payloads.split(json.loads(body)) if is_signed else []:
        update = payloads.StatusUpdate.parse(item.payload, timezone.now())
        with transaction.atomic():
            row = Delivery.unscoped.filter(pk=int(update.callback_data))
            delivery = row.select_for_update().only(*FACT_FIELDS, "contact").get()
            learn(delivery, f"{update.status}_at", update.at)
            row.update(**{name: getattr(delivery, name) for name in FACT_FIELDS})
            if update.status != "sent":
                Contact.unscoped.filter(pk=delivery.contact_id).update(**{f"last_{update.status}_at": update.at})
    start_response("200 OK" if is_signed else "403 Forbidden", [("Content-Length", "0")])
    return []


def turn_off_triggers() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE {Delivery._meta.db_table} DISABLE TRIGGER USER")


def queue_rows(number: str, messages: int, key: str) -> list[int]:
    channel, expires_at = Channel.unscoped.get(phone_number_id=number), timezone.now() + timedelta(days=1)
    common = {"workspace_id": channel.workspace_id, "channel": channel, "expires_at": expires_at}
    rows = [
        Delivery(
            **common,
            key=f"{key}:{contact.pk}",
            contact=contact,
            digest=contact.digest,
            address=contact.phone,
            variables={"1": contact.name.split()[0]},
        )
        for contact in Contact.unscoped.filter(workspace=channel.workspace_id).order_by("pk")[:messages]
    ]
    return [row.pk for row in Delivery.unscoped.bulk_create(rows, batch_size=1000)]


def count(ids: list[int], status: str) -> int:
    return Delivery.unscoped.filter(pk__range=(ids[0], ids[-1]), status=status).count()


def work() -> None:
    quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat", "--loglevel=error"]
    app.worker_main(["worker", "--pool=threads", f"--concurrency={THREADS}", *quiet])
