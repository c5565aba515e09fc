import re

from crm.workspaces.views import entrance
from deliveries.webhooks import intake

INLINE_CODE = re.compile(r"<script(?![^>]*\b(src=|type=\"application/json))|<style|<[^>]+\s(style|on[a-z]+)=")


def test_every_kind_of_answer_has_a_strict_policy_and_needs_no_inline_code(signed_in, monkeypatch):
    browser = signed_in()
    browser.raise_request_exception = False
    for module, name in [(entrance, "WorkspaceForm"), (intake, "_handshake")]:
        monkeypatch.setattr(module, name, None)
    expected = {
        "/": 302,
        "/w/shop/settings/": 200,
        "/account/two-factor/": 200,
        "/admin/": 200,
        "/admin/workspaces/auditentry/": 200,
        "/api/v1/docs/": 200,
        "/api/v1/contacts/": 401,
        "/static/logo.svg": 200,
        "/nowhere/": 404,
        "/workspaces/new/": 500,
        "/webhooks/nowhere/": 404,
        "/webhooks/shopify/key/": 405,
        "/webhooks/whatsapp/key/": 500,
    }
    for path, status in expected.items():
        response = browser.get(path)
        policy = response["Content-Security-Policy"]
        assert response.status_code == status, path
        assert re.search("default-src '(self|none)'", policy) and "frame-ancestors 'none'" in policy, path
        assert not re.search(r"unsafe|\*|http", policy), path
        assert not INLINE_CODE.search(response.getvalue().decode()), path
