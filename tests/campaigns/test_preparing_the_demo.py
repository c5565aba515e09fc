import io
import json

from django.core.management import call_command

from campaigns.lifecycle.deleting import delete_workspace
from crm.workspaces.audit import PRODUCT
from crm.workspaces.tenancy import in_workspace
from tests.conftest import make_workspace


def test_the_demo_does_not_open_a_sample_workspace_that_is_being_deleted(db):
    with in_workspace(make_workspace("going", is_sample=True)):
        delete_workspace(PRODUCT, "going")
    make_workspace("staying", is_sample=True)
    call_command("prepare_demo", stdout=(printed := io.StringIO()))
    assert json.loads(printed.getvalue())["path"] == "/w/staying/"
