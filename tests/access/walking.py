"""Makes requests that leave nothing behind, and notes whatever is wrong with each answer."""

import copy
import re
from dataclasses import dataclass

from django.conf import settings
from django.db import connection, transaction
from django.urls import reverse

from crm.workspaces.models import Role
from tests.access.samples import Tenant
from tests.conftest import OutsideClient

ALLOWED, SIGN_IN, GONE_FROM_ADMIN = "allowed", "sent to sign in", "sent to the admin's first page"
SHARED_TABLES = {"workspaces_user", "workspaces_workspace"}


@dataclass
class Visitor:
    name: str
    client: OutsideClient
    tenant: Tenant | None = None
    role: Role | None = None

    @classmethod
    def signed_in(cls, name, user, tenant, role):
        client = OutsideClient(raise_request_exception=False)
        client.force_login(user)
        return cls(name, client, tenant, role)

    @classmethod
    def with_key(cls, name, key, tenant=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        return cls(name, OutsideClient(raise_request_exception=False, headers=headers), tenant)


class Walk:
    def __init__(self, ours, theirs):
        self.ours, self.theirs = ours, theirs
        self.faults = []
        self.pages_with_our_marker = 0
        with connection.cursor() as cursor:
            cursor.execute("SELECT table_name FROM information_schema.columns WHERE column_name = 'workspace_id'")
            self._tables = {name for (name,) in cursor.fetchall()} | SHARED_TABLES
        self._data = {tenant: self._data_outside(tenant, self._tables) for tenant in (None, ours, theirs)}

    def expect(self, expected, visitor, method, path, *, body=None, may_name=None, **options):
        """`expected` is ALLOWED, a kind of redirect or a status. `may_name` is a stranger that the page may show."""
        cookies, written = copy.deepcopy(visitor.client.cookies), set()

        def note_writes(execute, sql, *arguments):
            if not str(sql).startswith(("SELECT", "SAVEPOINT", "RELEASE", "ROLLBACK")):
                written.update(self._tables.intersection(re.findall(r"\w+", str(sql))))
            return execute(sql, *arguments)

        with transaction.atomic():
            with connection.execute_wrapper(note_writes):
                if path.startswith("/api/") and method != "get":
                    options["content_type"] = "application/json"
                response = getattr(visitor.client, method)(path, body or {}, **options)
                text = response.getvalue().decode(errors="replace") + str(response.headers)
            owner = visitor.tenant if expected == ALLOWED else None
            may_change_anything = expected == ALLOWED and not owner
            changed = not may_change_anything and self._data_outside(owner, written).items() - self._data[owner].items()
            transaction.set_rollback(True)
        visitor.client.cookies = cookies

        faults = list(self._leaks(text, response, [visitor.tenant, may_name]))
        if not _is(expected, response):
            faults.append(f"expected {expected}, got {response.status_code} {response.get('Location', '')}")
        if changed:
            faults.append("changed data that it must not")
        self.faults += [f"{method.upper()} {path} {body or ''} as {visitor.name}: {fault}" for fault in faults]
        self.pages_with_our_marker += self.ours.word in text

    def _leaks(self, text, response, may_see):
        for tenant in (self.ours, self.theirs):
            if tenant not in may_see and tenant.word in text.lower():
                yield f"shows the data of {tenant.workspace.slug}"
            if "html" in response.get("Content-Type", "") and tenant.markup in text.lower():
                yield "shows a user's text as HTML"
            if any(secret in text for secret in tenant.secrets):
                yield "shows a token, a secret or a key"

    def _data_outside(self, tenant, tables):
        """For each table, a digest of every workspace's rows but this one's. For None, of the shared tables too."""
        where = f"WHERE workspace_id <> '{tenant.workspace.pk}'" if tenant else ""
        # Signing in is noted, and so are a refused request's key and a refused Shopify webhook, for its set-up page.
        line = "(to_jsonb(t) - '{last_used_at,last_login,refused_at,refusal}'::text[])::text"
        queries = [
            f"SELECT '{table}', md5(string_agg({line}, '' ORDER BY {line})) FROM {table} t {where}"
            for table in (tables - SHARED_TABLES if tenant else tables)
        ]
        if not queries:
            return {}
        with connection.cursor() as cursor:
            cursor.execute(" UNION ALL ".join(queries))
            return dict(cursor.fetchall())


def _is(expected, response):
    status, target = response.status_code, response.get("Location", "")
    to_sign_in = status == 302 and target.startswith(f"{settings.LOGIN_URL}?next=")
    if expected == ALLOWED:
        return status < 500 and status not in (401, 403, 404, 405) and not to_sign_in
    if expected == GONE_FROM_ADMIN:
        return status == 302 and target == reverse("admin:index")
    return to_sign_in if expected == SIGN_IN else status == expected
