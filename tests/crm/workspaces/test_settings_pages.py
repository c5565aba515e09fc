from datetime import time

import pytest

from crm.events.alerts import open_alerts, raise_alert
from crm.workspaces import audit
from crm.workspaces.api_keys import workspace_keys
from crm.workspaces.changing import PLAIN_RULES, default_of
from crm.workspaces.tenancy import in_workspace

RULES = {
    "quiet_hours": "on",
    "quiet_hours_start": "22:30",
    "quiet_hours_end": "07:00",
    "frequency_cap": "on",
    "frequency_cap_messages": 2,
    "frequency_cap_days": 5,
} | {name: default_of(name) for name in PLAIN_RULES}


def test_an_admin_changes_the_details_and_the_address_stays(signed_in, workspace):
    details = {"name": "Loja <b>", "country": "BR", "timezone": "America/Sao_Paulo"}
    assert signed_in("marketer").post("/w/shop/settings/", details).status_code == 403
    page = signed_in("admin").post("/w/shop/settings/", details, follow=True)
    assert "Loja &lt;b&gt;" in page.text
    assert "Loja <b>" not in page.text
    workspace.refresh_from_db()
    assert (workspace.slug, workspace.country, workspace.timezone) == ("shop", "BR", "America/Sao_Paulo")


def test_a_zone_with_an_older_name_stays_selected(signed_in, api):
    api.ok("PATCH", "workspace/", {"timezone": "Asia/Calcutta"})
    assert '<option value="Asia/Calcutta" selected>' in signed_in().get("/w/shop/settings/").text


def test_rules_are_turned_on_and_off(signed_in, workspace):
    signed_in().post("/w/shop/settings/rules/", RULES)
    workspace.refresh_from_db()
    assert (workspace.quiet_hours_start, workspace.quiet_hours_end) == (time(22, 30), time(7))
    assert (workspace.frequency_cap_messages, workspace.frequency_cap_days) == (2, 5)
    signed_in().post("/w/shop/settings/rules/", RULES | {"quiet_hours": "", "frequency_cap": ""})
    workspace.refresh_from_db()
    assert (workspace.quiet_hours_start, workspace.frequency_cap_messages) == (None, None)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"quiet_hours_end": ""}, "Fill this in"),
        ({"quiet_hours_end": "22:30"}, "same time"),
        ({"frequency_cap_days": 0}, "greater than or equal to 1"),
    ],
)
def test_a_bad_rule_is_explained_and_nothing_changes(signed_in, workspace, change, problem):
    assert problem in signed_in().post("/w/shop/settings/rules/", RULES | change).text
    workspace.refresh_from_db()
    assert (workspace.quiet_hours_start, workspace.frequency_cap_messages) == (None, 1)


def test_a_key_is_shown_once_and_works_until_it_is_revoked(signed_in, client, other_workspace):
    admin = signed_in("admin")
    made = admin.post("/w/shop/settings/api-keys/", {"name": "Till"})
    secret, prefix = made.context["secret"], workspace_keys().get().prefix
    assert secret in made.text
    assert "no-store" in made["Cache-Control"]
    assert secret not in admin.get("/w/shop/settings/api-keys/").text + admin.get("/w/shop/settings/audit-log/").text

    outsider = signed_in("owner", other_workspace)
    assert prefix not in outsider.get("/w/rival/settings/api-keys/").text
    assert outsider.post(f"/w/rival/settings/api-keys/{prefix}/revoke/").status_code == 404
    assert signed_in("marketer").post(f"/w/shop/settings/api-keys/{prefix}/revoke/").status_code == 403
    assert client.get("/api/v1/workspace/", headers={"Authorization": f"Bearer {secret}"}).status_code == 200
    admin.post(f"/w/shop/settings/api-keys/{prefix}/revoke/")
    assert client.get("/api/v1/workspace/", headers={"Authorization": f"Bearer {secret}"}).status_code == 401


def test_reloading_the_page_makes_no_second_key(signed_in):
    for _ in range(2):
        page = signed_in().post("/w/shop/settings/api-keys/", {"name": "Till"})
    assert "already" in page.text
    assert workspace_keys().count() == 1


def test_the_audit_log_pages_through_this_workspaces_entries(signed_in, other_workspace):
    for number in range(51):
        audit.record(audit.PRODUCT, "test", f"Entry {number}.")
    with in_workspace(other_workspace):
        audit.record(audit.PRODUCT, "test", "Theirs.")
    first = signed_in().get("/w/shop/settings/audit-log/").context["page"]
    second = signed_in().get(f"/w/shop/settings/audit-log/{first.next_url}").context["page"]
    assert [entry.summary for entry in [*first, *second]] == [f"Entry {number}." for number in range(50, -1, -1)]
    assert signed_in("marketer").get("/w/shop/settings/audit-log/").status_code == 403


@pytest.mark.parametrize(
    ("back", "lands_on"), [("/w/shop/settings/", "/w/shop/settings/"), ("//elsewhere.example", "/w/shop/")]
)
def test_every_member_sees_an_alert_and_an_admin_dismisses_it(signed_in, other_workspace, back, lands_on):
    raise_alert("held", "Sending is on hold", "Check the number.", "/w/shop/numbers/")
    dismiss = f"alerts/{open_alerts().get().pk}/dismiss/"
    outsider = signed_in("owner", other_workspace)
    assert "Sending is on hold" in signed_in("viewer").get("/w/shop/settings/").text
    assert "Sending is on hold" not in outsider.get("/w/rival/settings/").text
    assert signed_in("marketer").post(f"/w/shop/{dismiss}").status_code == 403
    assert outsider.post(f"/w/rival/{dismiss}").status_code == 404
    assert signed_in("admin").post(f"/w/shop/{dismiss}", {"next": back}).url == lands_on
    assert not open_alerts().exists()
