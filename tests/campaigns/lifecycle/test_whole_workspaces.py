"""These need a row in every table, which is slow to make, so they share one pair of workspaces."""

import io
import json
import re
import tarfile
import zipfile

import pytest
from cryptography.fernet import Fernet
from django.apps import apps
from django.db import connection, transaction
from django.test import override_settings

from campaigns.lifecycle import deleting
from campaigns.lifecycle.exporting import contents, exports
from campaigns.lifecycle.tables import rows_of, workspace_tables
from crm import keys, reencrypting
from crm.api.models import KeyUsage
from crm.sandbox import QUIET, Sandbox, SandboxServer
from crm.storage.base import media_storage
from crm.storage.places import StoredFolder
from crm.whatsapp.models import Portfolio
from crm.workspaces.models import Role, Workspace
from deliveries.models import Meter
from tests.conftest import OutsideClient
from tests.crm.media.examples import PNG
from tests.full_workspace import FullTenant, empty_tables
from tests.shop import phone, text_from

FERNET_TOKEN = r"gAAAAA[\w=-]{80,}"


@pytest.fixture(scope="module")
def tenants(django_db_setup, django_db_blocker):
    with (
        django_db_blocker.unblock(),
        transaction.atomic(),
        SandboxServer(Sandbox(crowd=QUIET), push_webhooks=False) as server,
        override_settings(GRAPH_API_URL=server.url),
    ):
        StoredFolder("").discard()
        yield FullTenant("ours", server.sandbox), FullTenant("theirs", server.sandbox)
        transaction.set_rollback(True)


def every_row(where=""):
    """Straight from PostgreSQL, so that a table which the product overlooks is seen."""
    with connection.cursor() as cursor:
        having = "column_name = 'workspace_id'" if where else "table_schema = 'public'"
        cursor.execute(f"SELECT DISTINCT table_name FROM information_schema.columns WHERE {having}")
        tables = [name for (name,) in cursor.fetchall()]
        cursor.execute(" UNION ALL ".join(f"SELECT '{name}', t::text FROM {name} t {where}" for name in tables))
        return sorted(cursor.fetchall())


def test_the_populated_database_has_rows_in_every_table(tenants, db):
    assert empty_tables() == [], "Give them rows in tests/full_workspace.py."


def test_every_table_is_exported_or_left_out_for_a_reason():
    decided = [*contents.EXPORTED, *(label for labels in contents.LEFT_OUT.values() for label in labels)]
    assert sorted(decided) == sorted(table._meta.label for table in workspace_tables())


def test_an_export_has_all_of_one_workspace_and_no_secret(tenants, db):
    ours, theirs = tenants
    asked = ours.api.ok("POST", "workspace-exports/")
    route = f"workspace-exports/{asked['id']}/"
    assert (asked["status"], ours.api.call("GET", f"{route}download/").status_code) == ("pending", 400)
    exports.make_exports()
    ids = {label: rows_of(apps.get_model(label), ours.workspace).values_list("pk") for label in contents.EXPORTED}
    expected = {label: sorted(pk for (pk,) in rows) for label, rows in ids.items()}

    download = ours.api.call("GET", f"{route}download/").getvalue()
    assert len(download) == ours.api.ok("GET", route)["size"]
    archive = zipfile.ZipFile(io.BytesIO(download))
    tables = {}
    for label, name in contents.EXPORTED.items():
        tables[name] = [json.loads(line) for line in archive.read(f"tables/{name}.jsonl").splitlines()]
        assert sorted(row["id"] for row in tables[name]) == expected[label] != [], label
    assert "owner@ours.example" in [member["email"] for member in tables["members"]]
    assert ours.marker in [message["text"] for message in tables["inbound_messages"]]
    assert phone(1) in archive.read("contacts.csv").decode()
    with tarfile.open(fileobj=archive.open("files.tar")) as tar:
        assert [tar.extractfile(entry).read() for entry in tar] == [PNG] * len(tables["files"])

    text = b"".join(map(archive.read, archive.namelist())).decode(errors="replace")
    channel = ours.shop.channel
    for secret in [*ours.secrets, channel.webhook_key, channel.verify_token, ours.samples["delivery"].nonce]:
        assert str(secret) not in text
    assert not re.search(FERNET_TOKEN, text)
    assert theirs.word not in text


def test_rotating_leaves_no_value_anywhere_under_the_old_key(tenants, db, settings):
    def stored_secrets():
        return [token for _, row in every_row() for token in re.findall(FERNET_TOKEN, row)]

    for table, column in reencrypting.encrypted_columns():
        assert table._base_manager.exclude(**{column: ""}).exists(), f"Fill {column} in tests/full_workspace.py."
    before, new = sorted(map(keys.decrypt, stored_secrets())), Fernet.generate_key().decode()
    tally = reencrypting.reencrypt([new, *settings.MASTER_KEYS])

    settings.MASTER_KEYS = [new]
    assert sorted(map(keys.decrypt, stored_secrets())) == before
    assert (tally.changed, tally.unreadable) == (len(before), {})
    assert reencrypting.reencrypt([new]).changed == 0


def test_deleting_a_workspace_leaves_nothing_of_it_and_all_of_its_neighbour(tenants, db, monkeypatch):
    ours, theirs = tenants
    monkeypatch.setattr(deleting, "ROWS_PER_STEP", 3)
    neighbour = every_row(f"WHERE workspace_id = {theirs.workspace.pk}")
    files = [entry.name for entry in media_storage().walk()]
    owner = OutsideClient()
    owner.force_login(ours.members[Role.OWNER])

    assert "Nothing was deleted" in owner.post("/w/ours/settings/data/delete/", {"confirmation": "theirs"}).text
    assert owner.post("/w/ours/settings/data/delete/", {"confirmation": "ours"}).url == "/"
    assert owner.get("/w/ours/").status_code == 404
    assert ours.api.call("GET", "contacts/").status_code == 401
    assert ours.shop.post({"entry": [ours.shop.entry(messages=[text_from(1, "Hello")])]}).status_code == 403

    connection.check_constraints()
    with connection.cursor() as cursor:
        # As if each step were committed.
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    deleting.remove_deleted_workspaces()

    assert list(Workspace.objects.all()) == [theirs.workspace]
    assert every_row(f"WHERE workspace_id = {ours.workspace.pk}") == []
    assert every_row(f"WHERE workspace_id = {theirs.workspace.pk}") == neighbour
    assert {table for table, row in every_row() if ours.word in row} == {"workspaces_user"}
    assert list(Portfolio.objects.all()) == [theirs.shop.channel.account.portfolio]
    assert list(Meter.objects.values_list("name", flat=True)) == [f"portfolio:{Portfolio.objects.get().pk}"]
    assert KeyUsage.objects.count() == 1
    left = {entry.name for entry in media_storage().walk()}
    assert left == set(files) & _files_of(theirs) != set()


def _files_of(tenant):
    folders = [f"files/{tenant.workspace.pk}", f"exports/{tenant.workspace.pk}"]
    for label in ("contacts.Import", "contacts.OptOutList", "shopify.Export"):
        folders += [job.folder.name for job in rows_of(apps.get_model(label), tenant.workspace)]
    return {entry.name for folder in folders for entry in media_storage().walk(folder)}
