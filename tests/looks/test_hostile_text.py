"""One workspace with hostile text in all that people can write, seen on every page, in every export and by email."""

import copy
import csv
import io
import re
from email import message_from_bytes, policy
from html.parser import HTMLParser

from django.db import transaction
from django.urls import reverse

from crm.events.alerts import raise_alert
from crm.events.outbox import handle_due_events
from crm.workspaces.models import Role, Workspace
from crm.workspaces.tenancy import in_workspace
from tests.access import table
from tests.looks.pages import addresses_of

OVERRIDE, ARABIC, TEMPLATE_RAN = "\u202e", "مرحبا", "=14z{"
PHONE_OR_NUMBER = re.compile(r"[+-][\d.]+")
VOID_TAGS = {"br", "hr", "img", "input", "link", "meta", "source", "wbr"}


class Reading(HTMLParser):
    """A page's faults, and what each of its forms would send."""

    def __init__(self, html):
        super().__init__()
        self.faults, self.forms, self._open = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag.startswith("x-") or "a" in given:
            self.faults.add("takes text for HTML")
        if tag == "form":
            self.forms.append((given.get("method", "get"), given.get("action") or given.get("hx-post"), {}))
        elif self.forms and given.get("name") and tag in ("input", "select", "textarea"):
            self._field = given["name"]
            self.forms[-1][2].setdefault(self._field, given.get("value") or "")
        elif self.forms and tag == "option" and not self.forms[-1][2].get(getattr(self, "_field", ""), True):
            self.forms[-1][2][self._field] = given.get("value") or ""
        if tag not in VOID_TAGS:
            self._open.append((tag, tag in ("bdi", "title", "option") or given.get("dir") in ("auto", "rtl")))

    def handle_endtag(self, tag):
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass

    def handle_data(self, text):
        if self._open and self._open[-1][0] in ("textarea", "script"):
            return
        if OVERRIDE in text:
            self.faults.add("leaves an override open")
        if ARABIC in text and not any(isolates for _, isolates in self._open):
            self.faults.add("does not isolate Arabic")


def ask(client, method, path, *body, **options):
    """The response and its text. It leaves the data and the session as they were."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(path, *body, **options)
        text = response.getvalue().decode("utf-8-sig", errors="replace")
        transaction.set_rollback(True)
    client.cookies = cookies
    return response, text


def faults_in(response, text):
    kind = response.get("Content-Type", "")
    if response.status_code == 500:
        yield f"fails: {response.exc_info and response.exc_info[1]!r}"
    if TEMPLATE_RAN in text:
        yield "runs text as a template"
    if "html" in kind:
        yield from Reading(text).faults
    if "csv" in kind:
        for cell in (cell for row in csv.reader(io.StringIO(text)) for cell in row):
            if cell.lstrip().startswith(("=", "+", "-", "@")) and not PHONE_OR_NUMBER.fullmatch(cell):
                yield f"has the formula {cell}"
    if OVERRIDE in response.get("Content-Disposition", "").replace("%E2%80%AE", OVERRIDE):
        yield "has an override in its file name"


def test_hostile_text_stays_text_on_every_page_and_export_and_nul_breaks_no_form(tenant, owner):
    faults, showing, forms = [], {"html": 0, "csv": 0, "json": 0}, {}
    for _, path in addresses_of(tenant, {name: rule for name, rule in table.TABLE.items() if name != "api:schema"}):
        response, text = ask(owner, "get", path)
        faults += [f"{path} {fault}" for fault in faults_in(response, text)]
        for kind in showing:
            showing[kind] += kind in response.get("Content-Type", "") and ARABIC in text
        if "html" in response.get("Content-Type", ""):
            for method, action, fields in Reading(text).forms:
                if method == "post" and (action or path).startswith("/"):
                    forms.setdefault(action or path, {}).update(fields)

    # Each form comes back with the text in every empty field, so its errors and previews are read too.
    for action, fields in forms.items():
        typed = {name: f"{value or tenant.marker}\0" for name, value in fields.items()}
        faults += [f"POST {action} {fault}" for fault in faults_in(*ask(owner, "post", action, typed, follow=True))]
    assert not faults, "\n".join(faults)
    assert showing["html"] > 100 and showing["csv"] > 10 and showing["json"] > 30 and len(forms) > 80, showing


def test_nul_in_any_address_cookie_or_json_body_is_refused(tenant, owner):
    for _, path in addresses_of(tenant):
        response, text = ask(owner, "get", path, {"search": "a\0", "hub.mode": "subscribe", "hub.verify_token": "\0"})
        goes_round_the_middleware = path.startswith(("/webhooks/", "/healthz"))
        assert response.status_code != 500 if goes_round_the_middleware else "NUL character" in text, path
    for path in ["/l/a%00", "/sign-up/a%00/", "/w/ours/a%00/", "/api/v1/orders/a%00/", "/admin/contacts/contact/%00/"]:
        assert ask(owner, "get", path)[0].status_code == 404, path
    assert ask(owner, "get", "/", headers={"Cookie": r'sessionid="abcdefgh\000"'})[0].status_code == 400
    for method in ("post", "patch"):
        for _, path in addresses_of(tenant, table.API, method):
            response, text = ask(owner, method, path, {"name": "a\0"}, content_type="application/json")
            assert response.status_code < 500 and "\\u0000" not in text, path


def test_hostile_text_adds_no_header_to_an_email_and_reorders_nothing(tenant, owner, settings, mailoutbox):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    name = f"=?utf-8?q?Forged?=\r\nBcc: a@example.com {tenant.marker}"[:100]
    Workspace.objects.filter(pk=tenant.workspace.pk).update(name=name)
    tenant.workspace.refresh_from_db()
    owner.post(reverse("workspaces:invite", args=["ours"]), {"email": "new@example.com", "role": Role.AGENT})
    owner.post(reverse("account_reset_password"), {"email": tenant.members[Role.AGENT].email})
    with in_workspace(tenant.workspace):
        raise_alert("hostile", name, name)
        handle_due_events()

    emails = [message_from_bytes(each.message().as_bytes(), policy=policy.default) for each in mailoutbox]
    assert {email["To"].partition("@")[0] for email in emails} == {"new", "agent", "admin", "owner"}
    for email in emails:
        whole = email["Subject"] + email.get_content()
        assert email.get_content_type() == "text/plain" and "Bcc" not in email
        assert OVERRIDE not in whole and TEMPLATE_RAN not in whole
        assert email["To"].startswith("agent") or "?utf-8?q?Forged?=" in email["Subject"]
