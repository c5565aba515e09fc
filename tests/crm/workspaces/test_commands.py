import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from crm.workspaces.models import User, Workspace
from tests.conftest import OutsideClient

PASSWORD = {"password1": "plum kettle harbour", "password2": "plum kettle harbour"}

pytestmark = pytest.mark.usefixtures("other_workspace")


def output_of(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def create(name="Corner Shop", owner="owner@shop.example", country="IN", zone="Asia/Kolkata"):
    options = ["--owner", owner, "--country", country, "--timezone", zone, "--json"]
    return json.loads(output_of("create_workspace", name, *options))


def test_the_printed_key_and_link_work_and_the_link_only_once(client, settings):
    made = create()
    assert made.keys() == {"workspace", "api_key", "password_link"}
    seen = client.get("/api/v1/workspace/", headers={"Authorization": f"Bearer {made['api_key']}"}).json()
    assert (seen["id"], seen["name"]) == (made["workspace"], "Corner Shop")
    assert made["password_link"].startswith(f"{settings.LISTEN_URL}/")
    client.post(client.get(made["password_link"]).url, PASSWORD)
    assert client.get("/").url == "/w/corner-shop/"
    assert "no longer works" in OutsideClient().get(made["password_link"], follow=True).text


def test_an_owner_with_a_password_gets_a_sign_in_link_and_no_reset(settings):
    settings.PUBLIC_URL = "https://crm.example.com"
    User.objects.create_user("owner@shop.example", "their own password")
    link = create(owner="OWNER@shop.example")["password_link"]
    assert link == "https://crm.example.com/account/sign-in/?next=%2Fw%2Fcorner-shop%2F"
    assert User.objects.get().check_password("their own password")


def test_only_the_first_user_is_the_operator():
    create(owner="first@shop.example")
    create(owner="second@shop.example")
    assert User.objects.get(is_superuser=True).email == "first@shop.example"


@pytest.mark.parametrize(
    ("mistake", "problem"),
    [
        ({"country": "XX"}, "not a country code"),
        ({"zone": "Mars/Olympus"}, "not a time zone"),
        ({"zone": "Asia"}, "not a time zone"),
        ({"owner": "nobody"}, "not an email address"),
        ({"name": " "}, "Give a name"),
        ({"name": "x" * 101}, "Give a name"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_made(mistake, problem):
    with pytest.raises(CommandError, match=problem):
        create(**mistake)
    assert (User.objects.count(), Workspace.objects.count()) == (0, 1)


def test_the_operator_makes_a_link_for_a_forgotten_password(client):
    User.objects.create_user("owner@shop.example", "a forgotten password")
    client.post(client.get(output_of("password_link", "Owner@shop.example").strip()).url, PASSWORD)
    assert User.objects.get().check_password(PASSWORD["password1"])
    with pytest.raises(CommandError, match="Nobody has the address"):
        output_of("password_link", "nobody@shop.example")
