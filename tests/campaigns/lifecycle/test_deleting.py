import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError, connection, transaction

from contacts.models import ConsentRecord, Standing
from crm.whatsapp.models import Portfolio
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import in_workspace
from tests.conftest import OutsideClient
from tests.shop import Shop, text_from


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


def test_a_deleted_workspaces_address_still_takes_the_opt_outs_of_its_neighbours(shop, sandbox, other_workspace):
    with in_workspace(other_workspace):
        shop.channel.webhook_key = Shop(sandbox, OutsideClient()).channel.webhook_key
    contact = shop.contact(1)
    call_command("delete_workspace", "rival", confirm="rival")

    assert shop.post({"entry": [shop.entry(messages=[text_from(1, "STOP")])]}, signed="sha256=0").status_code == 403
    shop.tell(messages=[text_from(1, "STOP")])
    assert Standing.objects.get(digest=contact.digest).opted_out_at
