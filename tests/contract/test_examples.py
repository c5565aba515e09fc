"""What the manual and the schema show an integrator is run here as it is written."""

import json
import re
import subprocess
import sys
from os import defpath
from pathlib import Path

import pytest
from drf_spectacular.generators import SchemaGenerator
from jsonschema import Draft4Validator

from crm.api.examples import EXAMPLES

MANUAL = (Path(__file__).parents[2] / "docs" / "api.md").read_text()


@pytest.fixture(scope="module")
def schema():
    return SchemaGenerator().get_schema(public=True)


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


def test_the_quick_start_sends_two_messages_and_running_it_again_sends_no_more(live_server, shop, api):
    exports, *commands = blocks("sh")
    ours = {"WELLSENT_URL": live_server.url, "WELLSENT_API_KEY": api.key, "CHANNEL": str(shop.channel.pk)}
    assert re.findall(r"export (\w+)=", exports) == list(ours)

    def run(*command):
        return subprocess.run(command, env=ours | {"PATH": defpath}, capture_output=True, text=True, check=True).stdout

    listed, sent, _ = (run("sh", "-ec", command) for command in commands)
    assert shop.number.phone_number_id in listed
    assert '"name":"order_update"' in listed
    assert json.loads(sent)["status"] == "queued"
    assert run(sys.executable, "-c", *blocks("python")).split() == ["yes", "queued"]
    shop.work()

    _, again, found = (run("sh", "-ec", command) for command in commands)
    [delivery] = json.loads(found)["results"]
    assert (delivery, delivery["id"], delivery["outcome"]) == (json.loads(again), json.loads(sent)["id"], "received")
    shop.work()
    assert sorted(shop.sent_to) == ["+919800000001", "+919800000002"]


def test_the_error_in_the_manual_is_the_one_given(api):
    assert api.call("POST", "contacts/", {}).json() == json.loads(*blocks("json"))


def test_each_example_fits_the_schema_and_is_accepted(schema, shop, api):
    shop.contact(1, source="Web shop", tags=["vip"])
    for route, bodies in EXAMPLES.items():
        shown = schema["paths"][f"/api/v1/{route}"]["post"]["requestBody"]["content"]["application/json"]
        for title in bodies:
            body = shown["examples"][title]["value"]
            Draft4Validator(shown["schema"] | {"components": schema["components"]}).validate(body)
            text = json.dumps(body).replace('"channel": "1"', f'"channel": "{shop.channel.pk}"')
            api.ok("POST", route, json.loads(text.replace('"template": "1"', f'"template": "{shop.template().pk}"')))


def test_every_operation_is_described_and_every_resource_is_in_the_manual(schema):
    operations = [operation for methods in schema["paths"].values() for operation in methods.values()]
    assert [one["operationId"] for one in operations if one["description"].startswith("Scope:")] == []
    table = MANUAL.partition("## Routes")[2]
    assert {path for path in schema["paths"] if f"`{path.split('/')[3]}/" not in table} == set()
