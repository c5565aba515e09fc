"""Gives a workspace any number of made-up contacts, and 90 days in which each had about five messages."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from django.db import connection, transaction
from django.urls import reverse
from django.utils import timezone

from campaigns.automations.sequences.running import create_live_sequence
from campaigns.models import Campaign
from contacts.importing.models import Import, Stage
from contacts.models import FieldDefinition, FieldType, Source
from crm.keys import hex_digester
from crm.whatsapp.models import Channel, Template
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import current_workspace
from deliveries.models import Batch
from deliveries.tallying import recount

LISTS = ["Online shop", "Stores", "App", "Trade fairs", "Referrals", "Wholesale"]
NAME = {"field": "first_name", "fallback": "there"}
_FIELDS = {"City": FieldType.TEXT, "Email": FieldType.TEXT, "Points": FieldType.NUMBER, "Birthday": FieldType.DATE}
_WORDS = {
    "first_names": "Aarav,Aditi,Amit,Ananya,Anjali,Arjun,Deepa,Divya,Farah,Gaurav,Harpreet,Imran,Isha,Kabir,Kavya,"
    "Kiran,Lakshmi,Manoj,Meera,Neha,Nikhil,Pooja,Pranav,Priya,Rahul,Ritu,Rohan,Sana,Sanjay,Shreya,José,Zoë",
    "last_names": "Ahmed,Banerjee,Bhatt,Chopra,Das,Desai,Gill,Gupta,Iyer,Jain,Joshi,Kapoor,Khan,Kulkarni,Mehta,Menon,"
    "Nair,Patel,Pillai,Rao,Reddy,Sen,Shah,Sharma,Singh,Thomas,Verma",
    "syllables": "ba,cha,dar,de,gan,go,ha,ja,kar,ku,la,li,man,mu,na,ni,pa,pur,ra,ri,sa,shi,ta,tha,va,wal,ya",
    "cities": "Pune,Pune,Mumbai,Mumbai,Delhi,Bengaluru,Jaipur,Kochi,Hyderabad,Indore",
    "questions": "Is it in stock?,Where is my order?,Thanks!,Do you ship to Kochi?,What sizes are there?",
}


@dataclass(frozen=True)
class Sending:
    days_ago: float
    # Of the contacts.
    share: float
    # Less than 1 for a campaign that was paused part of the way.
    sent: float = 1


CAMPAIGNS = [
    *(Sending(days_ago, 1) for days_ago in (84, 45, 9)),
    *(Sending(days_ago, share) for days_ago, share in [(66, 0.5), (27, 0.3), (3, 0.2), (56, 0.1), (18, 0.1)]),
    *(Sending(88.5 - 8 * number, 0.02) for number in range(11)),
    *(Sending(87.2 - 3 * number, 0.001) for number in range(29)),
    Sending(0.5, 0.05, sent=0.5),
]
_ORDER_UPDATES, _SEQUENCE = Sending(89, 0.35), Sending(60, 0.1)


@transaction.atomic
def grow(channel: Channel, contacts: int, campaigns: list[Sending] = CAMPAIGNS) -> None:
    """The number needs the sandbox's sample templates. Only a superuser of the database can do this."""
    workspace, now = current_workspace(), timezone.now()
    offer, update = (Template.objects.get(name=name) for name in ("weekly_offer", "order_update"))
    for key, kind in _FIELDS.items():
        FieldDefinition.objects.get_or_create(key=key, defaults={"type": kind})
    first_id = _write_addresses(contacts)
    *lists, loyalty = (_list(name, now) for name in [*LISTS, "Loyalty club"])
    step = {"action": "template", "template": offer, "variables": {"1": NAME}}
    steps = [step, step | {"wait": timedelta(days=90)}]
    sequence = create_live_sequence(PRODUCT, name=f"Welcome {first_id}", channel=channel, steps=steps)
    first_step, last_step = sequence.current_steps()
    given: dict[str, Any] = {kind: words.split(",") for kind, words in _WORDS.items()}
    given |= {"workspace": workspace.pk, "channel": channel.pk, "now": now}
    given |= {"contacts": contacts, "first_id": first_id, "sources": lists, "loyalty_list": loyalty}
    given |= {"sequence": sequence.pk, "first_step": first_step.pk, "last_step": last_step.pk}
    given["step_batch"] = first_step.batch_id

    # Without triggers or foreign key checks, as the contacts are written last, when their engagement is known.
    _run("SET LOCAL session_replication_role = replica")
    _run_file("people", given)
    _send(_ORDER_UPDATES, update, None, given)
    _send(_SEQUENCE, offer, first_step.batch, given)
    for sending in sorted(campaigns, key=lambda each: -each.days_ago):
        _send(sending, offer, _campaign(sending, channel, offer, given), given)
    _run_file("consequences", given)
    _run("SET LOCAL session_replication_role = DEFAULT")


def catch_up_with_triggers() -> None:
    """What the triggers would have kept, had they been on while the rows were written. It needs the indexes."""
    given = {"workspace": current_workspace().pk}
    recount()
    orders = "contacts_order WHERE workspace_id = %(workspace)s"
    _run(f"SELECT reports_credit(array_agg(id)) FROM {orders} GROUP BY id / 10000", given)


def _write_addresses(contacts: int) -> int:
    """Digests need the installation's key, so these come from Python. Returns the first contact's id."""
    digest = hex_digester(current_workspace().pk)
    with connection.cursor() as cursor:
        cursor.execute("SELECT setval('contacts_contact_id_seq', nextval('contacts_contact_id_seq') + %s)", [contacts])
        first_id: int = cursor.fetchone()[0] - contacts
        cursor.execute(
            "CREATE TEMP TABLE address (n int, id bigint, digest uuid, phone text, country text, timezone text)"
        )
        with cursor.copy("COPY address FROM STDIN") as copy:
            for n, (phone, country, zone) in enumerate(_numbers(first_id, contacts)):
                copy.write_row((n, first_id + n, digest(phone), phone, country, zone))
    return first_id


def _numbers(first_id: int, contacts: int) -> Iterator[tuple[str, str, str]]:
    for pk in range(first_id, first_id + contacts):
        # Multiplying by a prime scatters the numbers, and gives no two people the same one.
        digits = f"{pk * 7_368_787 % 10**7:07}"
        if pk % 25 == 0:
            yield f"+97150{digits}", "AE", "Asia/Dubai"
        else:
            yield f"+9198{pk % 9 + 1}{digits}", "IN", "Asia/Kolkata"


def _list(name: str, now: datetime) -> int:
    source, is_new = Source.objects.get_or_create(name=name)
    if is_new:
        done = {"stage": Stage.DONE, "queued_at": now, "finished_at": now}
        Import.objects.create(file_name=f"{name}.csv", list_name=name, source=source, country="IN", **done)
    return source.pk


def _campaign(sending: Sending, channel: Channel, template: Template, given: dict[str, Any]) -> Batch:
    start, newest = given["now"] - timedelta(sending.days_ago), given["first_id"] + given["contacts"] - 1
    who = "everyone" if sending.share == 1 else f"{sending.share:.1%}"
    campaign = Campaign.objects.create(
        name=f"Offer of {start:%d %B}, to {who}",
        channel=channel,
        template=template,
        variables={"1": NAME},
        audience={} if sending.share == 1 else {"sources": LISTS},
        created_by="Benchmark",
        created_at=start,
        started_at=start,
        last_contact_id=newest,
        queued_through=newest,
    )
    campaign.batch = Batch.objects.create(
        channel=channel,
        template=template,
        queued_template_ids=[template.pk],
        cause=f"campaign:{campaign.pk}",
        label=campaign.name,
        link=reverse("campaigns:detail", args=[current_workspace().slug, campaign.pk]),
        paused=sending.sent < 1,
        is_filled=True,
    )
    campaign.save()
    return campaign.batch


def _send(sending: Sending, template: Template, batch: Batch | None, given: dict[str, Any]) -> None:
    is_campaign = bool(batch and batch.is_campaign)
    at_top_speed = timedelta(seconds=sending.share * given["contacts"] / 1000)
    pricing = {"billable": True, "pricing_model": "PMP", "type": "regular", "category": template.category.lower()}
    particulars = {
        "key": f"batch:{batch.pk}:" if batch else "order:",
        "batch": batch and batch.pk,
        "template": template.pk,
        "is_campaign": is_campaign,
        "is_marketing": template.is_marketing,
        "start": given["now"] - timedelta(sending.days_ago),
        "lasts": at_top_speed if is_campaign else timedelta(sending.days_ago - 0.1),
        "share": sending.share,
        "sent_through": int(sending.sent * given["contacts"]),
        "salt": int(sending.days_ago * 1000),
        "pricing": json.dumps(pricing),
    }
    _run_file("messages", given | particulars)


def _run_file(name: str, given: dict[str, Any]) -> None:
    for statement in (Path(__file__).parent / "sql" / f"{name}.sql").read_text().split(";\n"):
        if statement.strip():
            _run(statement, given)


def _run(statement: str, given: dict[str, Any] | None = None) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement, given)
