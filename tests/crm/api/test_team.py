from crm.events.alerts import raise_alert
from crm.workspaces.models import ApiKey, Invitation, Role
from crm.workspaces.scopes import SCOPES
from tests.conftest import make_member


def test_a_key_manages_members_but_never_an_owner(api, workspace):
    for role in (Role.OWNER, Role.AGENT):
        make_member(workspace, role)
    member = {row["role"]: f"members/{row['id']}/" for row in api.ok("GET", "members/")["results"]}
    for call in [
        ("PATCH", member["agent"], {"role": "owner"}),
        ("PATCH", member["owner"], {"role": "viewer"}),
        ("DELETE", member["owner"]),
        ("POST", "invitations/", {"email": "new@example.com", "role": "owner"}),
    ]:
        assert "Only an owner" in api.call(*call).json()["error"]["message"]
    assert api.ok("PATCH", member["agent"], {"role": "admin"})["role"] == "admin"
    api.ok("DELETE", member["agent"])
    [entry] = api.ok("GET", "audit-log/?action=member.removed")["results"]
    assert entry["actor"] == "API key “tests”"


def test_no_scope_is_enough_to_manage_keys_or_members(api):
    ApiKey.objects.update(scopes=SCOPES)
    for call in [("GET", "members/"), ("POST", "invitations/", {}), ("POST", "api-keys/", {})]:
        assert "lacks full access" in api.call(*call).json()["error"]["message"]


def test_a_new_key_has_its_scopes_and_a_revoked_keys_invitations_go_with_it(api, client):
    assert api.call("POST", "api-keys/", {"name": "Till"}).status_code == 400
    made = api.ok("POST", "api-keys/", {"name": "Till", "scopes": ["orders:read"]})
    headers = {"Authorization": f"Bearer {made['key']}"}
    assert [client.get(f"/api/v1/{route}/", headers=headers).status_code for route in ("orders", "notes")] == [200, 403]
    assert made["key"] not in api.call("GET", "api-keys/").text

    link = api.ok("POST", "invitations/", {"email": "new@example.com", "role": "admin"})["link"]
    assert "An admin has invited" in client.get("/" + link.split("/", 3)[3]).text
    api.ok("DELETE", f"api-keys/{api.key.partition('.')[0]}/")
    assert not Invitation.objects.exists()
    assert api.call("GET", "workspace/").status_code == 401


def test_a_dismissed_alert_is_no_longer_open(api):
    raise_alert("sample", "Quality fell", "Send less.")
    [alert] = api.ok("GET", "alerts/?open=true")["results"]
    dismissed = api.ok("POST", f"alerts/{alert['id']}/dismiss/")
    assert [api.ok("GET", f"alerts/?open={state}")["results"] for state in ("true", "false")] == [[], [dismissed]]
