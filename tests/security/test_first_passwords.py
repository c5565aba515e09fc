import pytest
from django.core.management import call_command

from crm import cli
from crm.runtime import serve
from crm.workspaces.models import User


def test_an_installation_starts_with_nobody_and_its_first_owner_with_no_password(db, workspace):
    assert not User.objects.exists()
    call_command("create_workspace", "Corner", owner="me@corner.example", country="IN", timezone="Asia/Kolkata")
    assert not User.objects.get().has_usable_password()


def test_the_demo_cannot_be_made_to_listen_beyond_this_machine(monkeypatch):
    hosts = []
    monkeypatch.setattr(serve, "serve", lambda host, port, **_: hosts.append(host))
    monkeypatch.setattr(serve.os, "environ", dict(serve.os.environ))
    cli.main(["demo"])
    with pytest.raises(SystemExit):
        cli.main(["demo", "--host", "0.0.0.0"])
    assert hosts == ["127.0.0.1"]
