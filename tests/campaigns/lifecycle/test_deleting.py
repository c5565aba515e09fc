import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from contacts.models import ConsentRecord
from crm.whatsapp.models import Portfolio
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace
from tests.conftest import OutsideClient
from tests.shop import Shop


def test_the_operator_deletes_a_workspace_and_a_portfolio_that_it_shared_stays(shop, sandbox, other_workspace):
    with in_workspace(other_workspace):
        Shop(sandbox, OutsideClient(), waba_id=shop.number.waba_id).contact()
    shop.contact()
    with pytest.raises(CommandError, match="--confirm rival"):
        call_command("delete_workspace", "rival")
    call_command("delete_workspace", "rival", confirm="rival")

    connection.check_constraints()
    assert list(Workspace.objects.all()) == [shop.workspace]
    assert list(Portfolio.objects.all()) == [shop.channel.account.portfolio]
    with pytest.raises(IntegrityError, match="append-only"), transaction.atomic():
        ConsentRecord.objects.all().delete()
        connection.check_constraints()
