import io
import json
import zipfile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from contacts.models import Contact
from crm.zips import members_of
from tests.conftest import OutsideClient
from tests.shop import phone, signature

MB = 2**20
MULTIPART = "multipart/form-data; boundary=edge"


class Endless:
    """A body that never ends, and counts what has been read of it."""

    bytes_read = 0

    def read(self, size):
        self.bytes_read += size
        return b" " * size

    readline = read


def post(client, path, body, content_type, length="", **options):
    """Without a length, as the web server hands over a body that comes in chunks."""
    sent = {"wsgi.input": body, "wsgi.input_terminated": True, "CONTENT_LENGTH": length, "CONTENT_TYPE": content_type}
    return client.generic("POST", path, **sent, **options)


def test_too_long_a_body_is_refused_unread_wherever_it_is_sent(signed_in, api):
    stranger, owner = OutsideClient(enforce_csrf_checks=True), signed_in()
    stranger.get("/account/sign-in/")
    importing = reverse("imports:new", args=["shop"])
    for client, path, megabytes, status, words in [
        (stranger, "/account/sign-in/", 5, 413, "4 MB at most"),
        (stranger, importing, 5, 403, "Sign in"),
        (stranger, "/webhooks/whatsapp/key/", 5, 413, "larger than"),
        (stranger, "/api/v1/imports/", 5, 401, "No API key"),
        (owner, "/w/shop/settings/", 5, 413, "4 MB at most"),
        (owner, "/admin/contacts/contact/", 5, 413, "4 MB at most"),
        (owner, importing, 505, 413, "500 MB at most"),
        (owner, reverse("media:upload", args=["shop"]), 105, 413, "100 MB at most"),
        (api, "/api/v1/contacts/", 5, 400, "over 4 MB"),
        (api, "/api/v1/imports/", 505, 400, "500 MB"),
        (api, "/api/v1/files/", 105, 400, "100 MB"),
    ]:
        response = post(client, path, body := Endless(), MULTIPART, str(megabytes * MB))
        assert (response.status_code, words in response.text, body.bytes_read) == (status, True, 0), path


def test_a_page_that_takes_files_takes_a_large_one(signed_in):
    notes = SimpleUploadedFile("notes.txt", b"A line.\n" * (5 * MB // 8))
    answer = signed_in().post(reverse("media:upload", args=["shop"]), {"file": notes, "kind": "document"})
    assert answer.status_code == 201


def test_a_body_in_chunks_is_read_like_any_other(shop, api):
    body = json.dumps({"phone": phone(1), "name": "Mira"}).encode()
    assert post(api, "/api/v1/contacts/", io.BytesIO(body), "application/json").status_code == 201
    assert Contact.objects.get().name == "Mira"
    signed = {"X-Hub-Signature-256": signature(body, shop.number.app_secret)}
    address = f"/webhooks/whatsapp/{shop.channel.webhook_key}/"
    assert post(shop.client, address, io.BytesIO(body), "application/json", headers=signed).status_code == 200


@pytest.mark.parametrize(("path", "status"), [("/api/v1/imports/", 400), ("/webhooks/whatsapp/key/", 413), ("/", 413)])
def test_an_endless_body_in_chunks_is_cut_off(api, path, status):
    response = post(api, path, body := Endless(), MULTIPART)
    assert (response.status_code, response.json()["error"]["code"]) == (status, "too_large")
    assert body.bytes_read < 5 * MB


def test_too_many_fields_or_files_are_refused_in_the_usual_shape(api):
    files = [SimpleUploadedFile("a.csv", b"1") for _ in range(21)]
    for response in [api.post("/api/v1/imports/", {"file": files}), api.post("/api/v1/imports/", {"a": [1] * 1001})]:
        assert (response.status_code, response.json()["error"]["code"]) == (400, "too_large")


def test_a_zip_with_too_long_an_index_is_not_listed():
    for count, is_listed in [(60, True), (80, False)]:
        with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
            for number in range(count):
                archive.writestr(f"{number:060000}", "")
        assert bool(members_of(content)) is is_listed
