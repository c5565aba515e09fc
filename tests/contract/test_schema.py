import copy

import pytest
from drf_spectacular.drainage import GENERATOR_STATS
from drf_spectacular.validation import validate_schema

from tests.contract import committed
from tests.contract.breaks import breaks

COMMITTED = committed.parsed(committed.PATH.read_text())


def test_the_api_keeps_what_the_committed_schema_promised_and_that_is_up_to_date(client):
    GENERATOR_STATS.reset()
    served = committed.parsed(client.get("/api/v1/schema/").content)
    assert breaks(COMMITTED, served) == []
    assert not GENERATOR_STATS, "Something has no exact schema: see the warnings."
    is_up_to_date = served == COMMITTED
    assert is_up_to_date, "Run `make schema`, and commit docs/openapi.yaml."
    validate_schema(served)


def test_every_operation_says_that_it_may_answer_503_and_how_long_to_wait():
    answers = [operation["responses"].get("503") for path in COMMITTED["paths"].values() for operation in path.values()]
    assert answers == [{"$ref": "#/components/responses/Error503"}] * len(answers)
    assert "Retry-After" in COMMITTED["components"]["responses"]["Error503"]["headers"]


def sent(schema):
    return schema["components"]["schemas"]["ContactInputRequest"]


def read(schema):
    return schema["components"]["schemas"]["Contact"]


BREAKING = {
    "/api/v1/contacts/: is gone": lambda schema: schema["paths"].pop("/api/v1/contacts/"),
    "needs another scope": lambda schema: schema["paths"]["/api/v1/contacts/"]["get"].update({"x-scope": "x"}),
    "parameters.phone is gone": lambda schema: schema["paths"]["/api/v1/contacts/"]["get"].pop("parameters"),
    "no longer answers 201": lambda schema: schema["paths"]["/api/v1/contacts/"]["post"]["responses"].pop("201"),
    "body now needs name": lambda schema: sent(schema)["required"].append("name"),
    "body.name has a tighter maxLength": lambda schema: sent(schema)["properties"]["name"].update(maxLength=5),
    "body.name no longer takes null": lambda schema: sent(schema)["properties"]["name"].pop("nullable"),
    "200.results[].tags is gone": lambda schema: read(schema)["properties"].pop("tags"),
    "200.id has another type": lambda schema: read(schema)["properties"]["id"].update(type="integer"),
    "200.name may now be null": lambda schema: read(schema)["properties"]["name"].update(nullable=True),
    "200 may now lack name": lambda schema: read(schema)["required"].remove("name"),
    "200.marketing has lost a value": lambda schema: read(schema)["properties"]["marketing"]["enum"].pop(),
}


@pytest.mark.parametrize("problem", BREAKING)
def test_a_breaking_change_is_named(problem):
    changed = copy.deepcopy(COMMITTED)
    BREAKING[problem](changed)
    assert any(found.endswith(problem) for found in breaks(COMMITTED, changed))


def test_additions_and_looser_limits_break_nothing():
    changed = copy.deepcopy(COMMITTED)
    changed["paths"]["/api/v1/new/"] = changed["paths"]["/api/v1/contacts/"]
    sent(changed)["properties"] |= {"new": {"type": "string"}}
    sent(changed)["properties"]["name"]["maxLength"] += 1
    read(changed)["properties"] |= {"new": {"type": "string"}}
    read(changed)["required"].append("new")
    assert breaks(COMMITTED, changed) == []
