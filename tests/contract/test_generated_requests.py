"""Schemathesis, over every operation. FUZZ_EXAMPLES widens the run, FUZZ_SEED varies it and FUZZ_PATHS narrows it."""

import os
import re
import socket
from collections import Counter
from urllib.parse import urlsplit

import hypothesis
import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from django.db import DatabaseError, transaction
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from deliveries.sending import dispatch
from tests.access.samples import Tenant
from tests.contract.fuzzing import keeping_the_connection, made_real, nearly_an_example, only_reaching, path_values

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", 2))
SEED = int(os.environ.get("FUZZ_SEED", 1))
PATHS = os.environ.get("FUZZ_PATHS", "")
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]


def cases_for(operation):
    """Requests that fit the schema, then some that do not. The first is always the smallest."""
    cases = []
    for mode in GenerationMode:

        @hypothesis.seed(SEED)
        @hypothesis.settings(
            max_examples=EXAMPLES,
            database=None,
            phases=[hypothesis.Phase.generate],
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(operation.as_strategy(generation_mode=mode))
        def collect(case):
            cases.append(case)

        if mode is GenerationMode.POSITIVE or operation.body or operation.query:
            collect()
    return cases


def test_no_request_gets_a_500_or_an_answer_that_departs_from_the_schema(db, clock, sandbox, settings, monkeypatch):
    monkeypatch.setattr(dispatch, "TICK_SECONDS", 0.005)
    settings.API_REQUESTS_PER_MINUTE, settings.ALLOWED_HOSTS = 10**9, ["localhost"]
    tenant, meta = Tenant("ours", sandbox), urlsplit(settings.GRAPH_API_URL)
    faults, successes = {}, Counter()

    def send(case, label):
        request = f"{case.path_parameters} {case.query} {case.body!r:.400}"
        try:
            with transaction.atomic():
                response = case.call(headers={"Authorization": f"Bearer {tenant.key}"})
                transaction.set_rollback(True)
        except DatabaseError as error:
            faults[f"{label}: a download broke off"] = f"{error}\nRequest: {request}"
            return
        successes[label] += response.status_code < 300
        try:
            case.validate_response(response, checks=CHECKS)
        except FailureGroup as group:
            for failure in group.exceptions:
                faults.setdefault(f"{label}: {failure.title}", f"{failure.message:.700}\nRequest: {request}")

    with keeping_the_connection(), only_reaching(meta.hostname, meta.port):
        schema = schemathesis.openapi.from_wsgi("/api/v1/schema/", WSGIHandler())
        for operation in (found.ok() for found in schema.get_all_operations()):
            if not re.search(PATHS, operation.path):
                continue
            paths = path_values(tenant, operation.path)
            for turn, case in enumerate(cases_for(operation)):
                case.path_parameters = paths[turn % len(paths)]
                if turn % 2 == 0:
                    case.body = nearly_an_example(operation, case.body, turn)
                if turn % 4 != 3 and case.media_type != "multipart/form-data":
                    case.query, case.body = made_real(tenant, case.query), made_real(tenant, case.body)
                send(case, operation.label)

    assert not faults, "\n\n".join(f"{where}\n{what}" for where, what in faults.items())
    # Refusals alone would hold nothing but the error shape against the schema.
    never_succeeded = [label for label, count in successes.items() if not count]
    assert len(never_succeeded) < len(successes) / 3, never_succeeded


def test_during_the_run_nothing_but_the_sandbox_is_looked_up_or_called():
    allowed, other = (socket.create_server(("127.0.0.1", 0)) for _ in range(2))
    with allowed, other, only_reaching(*allowed.getsockname()):
        socket.create_connection(allowed.getsockname()).close()
        for address in (other.getsockname(), ("localhost", allowed.getsockname()[1])):
            with pytest.raises(OSError, match="Only the sandbox"):
                socket.create_connection(address)
