"""Fixtures that every test may use. `workspace` is the current one while the test runs, but not during its requests."""

import json
from datetime import UTC, datetime

import pytest
import time_machine
from django.test import Client
from django_scopes import scope

from crm import keys
from crm.sandbox import QUIET, Sandbox, SandboxServer
from crm.workspaces.audit import Actor
from crm.workspaces.models import ApiKey, Installation, Membership, Role, User, Workspace
from crm.workspaces.tenancy import in_workspace
from deliveries.sending import dispatch
from tests.environment import cleanup, cluster
from tests.shop import Shop

SLOWEST = ("tests/journeys/", "tests/access/", "tests/crm/runtime/", "tests/contract/")


def pytest_collection_modifyitems(items):
    """Left to the end, these would keep one process busy while the others stand idle."""
    items.sort(key=lambda item: not item.nodeid.startswith(SLOWEST))


class OutsideClient(Client):
    """A request must find its own workspace, as in production, and not inherit the test's."""

    def request(self, **request):
        with scope(workspace=None):
            return super().request(**request)


class ApiClient(OutsideClient):
    """Calls /api/v1/ with a workspace's key: `api.call("POST", "contacts/", {...})`."""

    def __init__(self, workspace):
        _, self.key = ApiKey.objects.create_key(name="tests", workspace=workspace)
        super().__init__(headers={"Authorization": f"Bearer {self.key}"})

    def call(self, method, route, body=None, **headers):
        data = "" if body is None else json.dumps(body)
        return self.generic(method, f"/api/v1/{route}", data, "application/json", headers=headers)

    def ok(self, method, route, body=None, **headers):
        response = self.call(method, route, body, **headers)
        assert response.status_code < 300, response.content
        return response.json() if response.content else None


def make_workspace(slug, **fields):
    # A test with real transactions ends by emptying every table, this row's included.
    Installation.objects.get_or_create(id=1, defaults={"digest_key": keys.new_digest_key()})
    defaults = {"country": "IN", "timezone": "Asia/Kolkata", "quiet_hours_start": None, "quiet_hours_end": None}
    defaults |= {"warm_up": None, "trial_waves": None}
    return Workspace.objects.create(name=slug.title(), slug=slug, **defaults | fields)


def make_member(workspace, role):
    user, _ = User.objects.get_or_create(email=f"{role}@{workspace.slug}.example")
    with in_workspace(workspace):
        Membership.objects.get_or_create(user=user, role=role)
    return user


@pytest.fixture(scope="session")
def django_db_setup():
    """PostgreSQL starts only when a test needs it. Its database is this process's own, and already migrated."""
    cleanup.enter_context(cluster.in_use())


@pytest.fixture
def workspace(db):
    """Quiet hours, warm-up and trial waves are off, so that only the tests of those have to wait for them."""
    workspace = make_workspace("shop")
    with in_workspace(workspace):
        yield workspace


@pytest.fixture
def other_workspace(db):
    return make_workspace("rival")


@pytest.fixture
def actor(workspace):
    return Actor.of(make_member(workspace, Role.OWNER))


@pytest.fixture
def client(db):
    return OutsideClient()


@pytest.fixture
def signed_in(workspace):
    """`signed_in("marketer")` is a browser of a member with that role."""

    def sign_in(role="owner", member_of=workspace):
        client = OutsideClient()
        client.force_login(make_member(member_of, role))
        return client

    return sign_in


@pytest.fixture
def api(workspace):
    return ApiClient(workspace)


@pytest.fixture
def sandbox(settings):
    """Meta, at the address that real channels call. Its webhooks wait until a test takes them."""
    with SandboxServer(Sandbox(crowd=QUIET), push_webhooks=False) as server:
        settings.GRAPH_API_URL = server.url
        yield server.sandbox


@pytest.fixture
def clock():
    """Noon in India, standing still until `clock.shift(...)`."""
    with time_machine.travel(datetime(2027, 3, 1, 6, 30, tzinfo=UTC), tick=False) as traveller:
        yield traveller


@pytest.fixture
def shop(clock, workspace, sandbox, client, monkeypatch):
    monkeypatch.setattr(dispatch, "TICK_SECONDS", 0.005)
    return Shop(sandbox, client)
