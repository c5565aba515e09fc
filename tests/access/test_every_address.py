"""Walks every address as each role and as outsiders, and holds the answers against table.py."""

from collections import Counter

import pytest
from django.contrib import admin
from django.urls import reverse

from crm.runtime import roll_call
from crm.runtime.parts import BACKGROUND_PARTS
from crm.workspaces.models import Membership, Role, User
from crm.workspaces.tenancy import in_workspace
from deliveries.sending import dispatch
from tests.access import table
from tests.access.rules import KEY, NO_ROUTE, NOBODY, PUBLIC, SHOPIFY_SIGNATURE, SIGNATURE, SIGNED_IN
from tests.access.samples import Tenant
from tests.access.walking import ALLOWED, GONE_FROM_ADMIN, SIGN_IN, Visitor, Walk
from tests.shop import phone, signature

ROUTES = dict(table.addresses())
METHODS = ("get", "post", "patch", "delete")
RANK = {role: rank for rank, role in enumerate([Role.VIEWER, Role.AGENT, Role.MARKETER, Role.ADMIN, Role.OWNER])}


@pytest.fixture
def walk(db, clock, sandbox, monkeypatch):
    monkeypatch.setattr(dispatch, "TICK_SECONDS", 0.005)
    ours, theirs = Tenant("ours", sandbox), Tenant("theirs", sandbox)
    User.objects.filter(pk=theirs.members[Role.ADMIN].pk).update(is_superuser=True)
    return Walk(ours, theirs)


@pytest.fixture
def people(walk):
    ours, theirs = walk.ours, walk.theirs
    return [
        Visitor.with_key("a stranger", None),
        Visitor.signed_in("the other owner", theirs.members[Role.OWNER], theirs, Role.OWNER),
        Visitor.signed_in("the other admin, a superuser", theirs.members[Role.ADMIN], theirs, Role.ADMIN),
        *(Visitor.signed_in(f"our {role}", user, ours, role) for role, user in ours.members.items()),
    ]


def requests_for(rules, walk, objects_of, methods=("get", "post")):
    """(name, method, least, path) for each rule, in our workspace, with the objects of either."""
    for name, rule in rules.items():
        route = ROUTES[name]
        for sample in rule.of.split() or [None]:
            arguments = objects_of.arguments(sample) if sample else {}
            if "<slug:workspace>" in route:
                arguments = arguments | {"workspace": walk.ours.workspace.slug}
            if name.startswith("admin/"):
                path = "/" + route.replace("<path:object_id>", str(arguments["object_id"]))
            else:
                path = reverse(name, kwargs=arguments)
            for method in methods:
                yield name, method, getattr(rule, method), path


def with_objects(rules):
    return {name: rule for name, rule in rules.items() if rule.of not in ("", "app", "queue", "sequence_recipe")}


def assert_no_faults(walk):
    assert not walk.faults, "\n".join(walk.faults)


def test_the_table_has_one_line_for_every_address():
    faults = [
        f'/{route} is not covered. Add "{name}": Rule(get=…, post=…, of=…) to tests/access/table.py.'
        for name, route in ROUTES.items()
        if name not in table.TABLE
    ]
    faults += [f'"{name}" is gone. Remove it from tests/access/table.py.' for name in table.TABLE if name not in ROUTES]
    uses = Counter(name for name, _ in table.addresses())
    faults += [f'"{name}" names {count} addresses. Give each its own.' for name, count in uses.items() if count > 1]
    assert not faults, "\n".join(faults)


def test_a_page_opens_to_its_least_role_and_above_and_does_not_exist_for_outsiders(walk, people):
    for _, method, least, path in requests_for(table.PAGES, walk, walk.ours):
        # A method that the page lacks is refused alike for all, and the other admin is the stronger outsider.
        for visitor in [people[0], *people[2:]] if least else people[-1:]:
            if visitor.tenant is not walk.ours:
                expected = 404 if visitor.tenant else SIGN_IN
            elif least is None:
                expected = 405
            elif RANK[least] < RANK[visitor.role] < RANK[Role.OWNER]:
                continue  # Roles only add rights, so the least and the greatest stand for those between.
            else:
                expected = ALLOWED if RANK[visitor.role] >= RANK[least] else 403
            walk.expect(expected, visitor, method, path)
    assert_no_faults(walk)
    assert walk.pages_with_our_marker > len(table.PAGES)


def test_the_other_workspaces_objects_are_not_found_through_ours(walk):
    owner = Visitor.signed_in("our owner", walk.ours.members[Role.OWNER], walk.ours, Role.OWNER)
    key = Visitor.with_key("our key", walk.ours.key, walk.ours)
    for rules, visitor in [(table.PAGES, owner), (table.API, key)]:
        for _, method, least, path in requests_for(with_objects(rules), walk, walk.theirs, METHODS):
            if least:
                walk.expect(404, visitor, method, path)

    theirs = {name: sample.pk for name, sample in walk.theirs.samples.items() if not isinstance(sample, dict)}
    query = theirs | {"copy": theirs["campaign"], "number": theirs["channel"]}
    for rules, visitor in [(table.PAGES, owner), (table.API, key)]:
        for name, _, least, path in requests_for(rules, walk, walk.ours, ["get"]):
            # An incident's export belongs to one number, so with another number's id it is rightly not found.
            is_a_list = name.endswith(("list", "new", "export", "templates")) and name != "api:incidents-export"
            if least not in (None, NO_ROUTE) and is_a_list:
                for parameter in ("campaign", "contact", "channel", "source", "copy", "number"):
                    walk.expect(ALLOWED, visitor, "get", path, body={parameter: query[parameter]})

    ours = {"channel": walk.ours.shop.channel.pk, "template": walk.ours.samples["template"].pk}
    for route, body in [("campaigns", {"name": "Sale", "audience": {}}), ("messages", {"to": phone(1)})]:
        for part in ours:
            walk.expect(400, key, "post", f"/api/v1/{route}/", body=body | ours | {part: theirs[part]})
    assert_no_faults(walk)


def test_somebody_in_both_workspaces_sees_each_ones_objects_only_inside_it(walk):
    user = walk.ours.members[Role.OWNER]
    with in_workspace(walk.theirs.workspace):
        Membership.objects.create(user=user, role=Role.OWNER)
    walk = Walk(walk.ours, walk.theirs)
    both = Visitor.signed_in("the owner of both", user, walk.ours, Role.OWNER)
    for _, method, least, path in requests_for(with_objects(table.PAGES), walk, walk.theirs):
        if least:
            walk.expect(404, both, method, path)
    assert_no_faults(walk)


def test_the_api_answers_only_a_live_key_and_only_about_its_workspace(walk, people):
    ours = Visitor.with_key("our key", walk.ours.key, walk.ours)
    theirs = Visitor.with_key("their key", walk.theirs.key, walk.theirs)
    session = Visitor("our owner's session", next(each for each in people if each.name == "our owner").client)
    keyless = [people[0], session, Visitor.with_key("a revoked key", walk.ours.revoked_key)]
    for name, method, least, path in requests_for(table.API, walk, walk.ours, METHODS):
        if least == KEY:
            walk.expect(ALLOWED, ours, method, path)
            walk.expect(404 if table.API[name].of else ALLOWED, theirs, method, path)
            for visitor in keyless:
                walk.expect(401, visitor, method, path)
        else:
            walk.expect({PUBLIC: ALLOWED, NO_ROUTE: 404, None: 405}[least], ours, method, path)
            if least == PUBLIC:
                walk.expect(ALLOWED, people[0], method, path)
    assert_no_faults(walk)
    assert walk.pages_with_our_marker > 10


def test_the_admin_shows_admins_their_own_workspaces_and_edits_nothing(walk, people):
    for name, method, least, path in requests_for(table.ADMIN_SITE, walk, walk.ours):
        for visitor in people:
            is_a_row = table.ADMIN_SITE[name].of not in ("", "app") and name.startswith("admin:")
            if not visitor.tenant:
                expected = SIGN_IN
            elif RANK[visitor.role] < RANK[Role.ADMIN] or least == NOBODY:
                expected = 403
            elif least is None:
                expected = 405
            else:
                expected = GONE_FROM_ADMIN if is_a_row and visitor.tenant is walk.theirs else ALLOWED
            walk.expect(expected, visitor, method, path)

    for model, model_admin in admin.site._registry.items():
        path = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for action in model_admin.actions:
            body = {"action": action, "_selected_action": walk.ours.arguments(model._meta.label_lower)["object_id"]}
            for visitor in people[1:]:
                walk.expect(
                    ALLOWED if RANK[visitor.role] >= RANK[Role.ADMIN] else 403, visitor, "post", path, body=body
                )
    assert_no_faults(walk)
    assert walk.pages_with_our_marker > len(admin.site._registry)


def test_the_addresses_outside_any_workspace_show_nothing_of_one(walk, people):
    # No worker runs here, and without them their health check rightly answers 503.
    for part in BACKGROUND_PARTS:
        roll_call.answer(part)
    for name, method, least, path in requests_for(table.ENTRANCE, walk, walk.ours):
        for visitor in people:
            expected = {
                PUBLIC: ALLOWED,
                SIGNED_IN: ALLOWED if visitor.tenant else SIGN_IN,
                SIGNATURE: 403,
                SHOPIFY_SIGNATURE: 401,
                NO_ROUTE: 404,
                None: 405,
            }[least]
            # An invitation or a sign-up form says which workspace it is to.
            names_it = name in ("join", "sign_up", "sign_up_confirm")
            walk.expect(expected, visitor, method, path, may_name=walk.ours if names_it else None)

    path = reverse("webhook", kwargs=walk.ours.arguments("webhook"))
    body = b'{"entry": []}'
    for tenant, expected in [(walk.ours, ALLOWED), (walk.theirs, 403)]:
        headers = {"X-Hub-Signature-256": signature(body, tenant.shop.number.app_secret)}
        walk.expect(expected, people[0], "post", path, body=body, content_type="application/json", headers=headers)
    assert_no_faults(walk)
