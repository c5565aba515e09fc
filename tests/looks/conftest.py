import pytest

from crm.workspaces.models import Role
from deliveries.sending import dispatch
from tests.access.samples import Tenant
from tests.conftest import OutsideClient

# A formula, a template, two kinds of format string, Arabic, and an override that is never closed.
HOSTILE = "={{7|add:7}}z{0}%s مرحبا\u202e"


@pytest.fixture
def tenant(db, clock, sandbox, monkeypatch):
    monkeypatch.setattr(dispatch, "TICK_SECONDS", 0.005)
    return Tenant("ours", sandbox, HOSTILE)


@pytest.fixture
def owner(tenant):
    """Signed in to the pages, and with a key for the API."""
    client = OutsideClient(raise_request_exception=False, headers={"Authorization": f"Bearer {tenant.key}"})
    client.force_login(tenant.members[Role.OWNER])
    return client
