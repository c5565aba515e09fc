"""Gathers the sandbox's record and the product's account, for the judge."""

from datetime import datetime
from typing import Any

import httpx
import psycopg

from benchmarks.faults.judge import Delivery, Evidence, Key, Taken
from benchmarks.faults.stage import Stage
from crm.runtime.postgres.cluster import NAME, PORT, Cluster

# Messages that were in doubt until a webhook settled them. The API cannot tell them from the rest.
ANSWERS_LOST = "SELECT id FROM deliveries_delivery WHERE accepted_at IS NULL AND wamid <> ''"


def gather(stage: Stage) -> Evidence:
    shop = stage.shop
    unacknowledged = stage.courier.unacknowledged
    record = httpx.get(f"{stage.meta.control_url}numbers/{shop.number.phone_number_id}", trust_env=False).json()
    return Evidence(
        blows=stage.blows,
        audience=len(shop.phones),
        promised=shop.promised,
        stops=dict(stage.courier.stops),
        repliers=shop.repliers,
        unacknowledged=unacknowledged,
        taken=[Taken(_key(each), each["at"], each["status"], each["error_code"]) for each in record["messages"]],
        refused={(_key(call), call["error_code"]) for call in record["calls"] if call["error_code"]},
        deliveries=_deliveries(stage),
        campaign=shop.call("GET", f"campaigns/{shop.campaign}/"),
        opted_out={each["phone"] for each in shop.every("contacts/", marketing="opted_out")},
        unread={each["phone"]: each["unread"] for each in shop.every("conversations/")},
    )


def _key(call: dict[str, Any]) -> Key:
    return call["to"], call["body"].get("template", {}).get("name")


def _deliveries(stage: Stage) -> list[Delivery]:
    names = {identifier: name for name, identifier in stage.shop.templates.items()}
    rows = stage.shop.every("deliveries/")
    in_campaign = {row["id"] for row in stage.shop.every("deliveries/", campaign=stage.shop.campaign)}
    socket_dir = str(Cluster(stage.product.data_dir).socket_dir)
    with psycopg.connect(host=socket_dir, port=PORT, user=NAME, dbname=NAME) as database:
        answers_lost = {str(identifier) for (identifier,) in database.execute(ANSWERS_LOST)}
    return [
        Delivery(
            key=(row["phone"], names.get(row["template"])),
            status=row["status"],
            error_code=row["error_code"],
            in_campaign=row["id"] in in_campaign,
            claimed_at=datetime.fromisoformat(row["sent_at"]).timestamp() if row["sent_at"] else 0.0,
            answer_lost=row["id"] in answers_lost,
        )
        for row in rows
    ]
