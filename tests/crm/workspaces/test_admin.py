import pytest
from django.contrib import admin
from django.contrib.messages.storage.cookie import CookieStorage

from crm.admin.tenant import TenantAdmin
from crm.errors import Refusal
from crm.workspaces import audit
from crm.workspaces.models import AuditEntry, Membership, User
from crm.workspaces.tenancy import current_workspace, in_workspace
from tests.conftest import make_member, make_workspace

ENTRIES = "/admin/workspaces/auditentry/"


def entry_in(workspace):
    with in_workspace(workspace):
        actor = audit.Actor.of(make_member(workspace, "owner"))
        audit.record(actor, f"{workspace.slug}.action", f"Happened in {workspace.slug}.")
        return AuditEntry.objects.get()


def also_join(workspace, role):
    with in_workspace(workspace):
        Membership.objects.create(user=User.objects.get(email="admin@shop.example"), role=role)


def test_the_admin_is_for_admins_and_owners_who_sign_in_on_our_page(signed_in, client):
    assert client.get("/admin/").url == "/account/sign-in/?next=/admin/"
    statuses = [signed_in(role).get("/admin/").status_code for role in ["marketer", "admin", "owner"]]
    assert statuses == [403, 200, 200]


def test_nothing_that_other_packages_register_is_there(signed_in):
    assert all(isinstance(model_admin, TenantAdmin) for model_admin in admin.site._registry.values())
    for path in ["auth/group", "django_celery_beat/periodictask", "account/emailaddress", "login"]:
        assert signed_in().get(f"/admin/{path}/").status_code == 404


@pytest.mark.parametrize("query", ["", "?q=Happened", "?_facets=True", "?o=4"])
def test_lists_filters_and_searches_leave_out_workspaces_that_one_does_not_run(
    signed_in, workspace, other_workspace, query
):
    browser, second = signed_in("admin"), make_workspace("second")
    User.objects.update(is_superuser=True)
    also_join(second, "owner")
    also_join(other_workspace, "marketer")
    ours = {entry_in(workspace), entry_in(second)}
    entry_in(other_workspace)
    page = browser.get(ENTRIES + query)
    assert set(page.context["cl"].result_list) == ours
    assert "rival" not in page.text.lower()


def test_the_workspace_filter_narrows_and_never_widens(signed_in, workspace, other_workspace):
    ours, theirs = entry_in(workspace), entry_in(other_workspace)
    queries = ["workspace=shop", "workspace=rival", f"id={theirs.pk}"]
    found = [list(signed_in().get(f"{ENTRIES}?{query}").context["cl"].result_list) for query in queries]
    assert found == [[ours], [], []]


@pytest.mark.parametrize("view", ["change", "history"])
def test_another_workspaces_row_reads_as_missing(signed_in, workspace, other_workspace, view):
    assert "Happened in shop" in signed_in().get(f"{ENTRIES}{entry_in(workspace).pk}/{view}/").text
    page = signed_in().get(f"{ENTRIES}{entry_in(other_workspace).pk}/{view}/", follow=True)
    assert "doesn’t exist" in page.text
    assert "rival" not in page.text


def test_rows_cannot_be_added_changed_or_deleted(signed_in, workspace):
    entry = entry_in(workspace)
    for path in ["add/", f"{entry.pk}/change/", f"{entry.pk}/delete/"]:
        assert signed_in().post(ENTRIES + path, {"summary": "Edited", "post": "yes"}).status_code == 403
    signed_in().post(ENTRIES, {"action": "delete_selected", "_selected_action": entry.pk, "post": "yes"})
    assert AuditEntry.objects.get().summary == "Happened in shop."


def test_a_nul_in_a_search_is_refused(signed_in):
    assert signed_in().get(f"{ENTRIES}?q=%00").status_code == 400


def test_an_action_runs_in_each_workspace_with_its_own_rows(rf, workspace, other_workspace):
    request = rf.post(ENTRIES)
    request.user, request._messages = make_member(workspace, "admin"), CookieStorage(request)
    second = make_workspace("second")
    also_join(second, "admin")
    for each in [workspace, second, other_workspace]:
        entry_in(each)

    def action(rows, actor):
        if current_workspace() == second:
            raise Refusal("Not now.")
        return f"{actor.label} saw: {rows.get()}"

    admin.site.get_model_admin(AuditEntry).run_per_workspace(request, AuditEntry.unscoped.all(), action)
    assert [(message.level_tag, message.message) for message in request._messages] == [
        ("error", "Second: Not now."),
        ("success", "Shop: admin@shop.example saw: Happened in shop."),
    ]
