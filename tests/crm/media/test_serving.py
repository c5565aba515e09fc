import io

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from crm.media.models import File
from crm.media.storing import store_received
from tests.conftest import ApiClient
from tests.crm.media.examples import MP4, PDF, PNG, stored
from tests.shop import phone


def test_a_file_is_given_only_to_its_own_workspace(workspace, other_workspace, signed_in, client):
    photo, rival = stored(), signed_in("owner", other_workspace)
    response = signed_in("viewer").get(photo.url)

    assert (response.getvalue(), response["Content-Type"]) == (PNG, "image/png")
    assert "private" in response["Cache-Control"]
    assert client.get(photo.url).status_code == 302
    assert rival.get(photo.url).status_code == 404
    assert rival.get(reverse("media:file", args=[other_workspace.slug, photo.pk])).status_code == 404
    assert ApiClient(other_workspace).call("GET", f"files/{photo.pk}/content/").status_code == 404


def test_a_page_or_script_that_a_customer_sends_can_only_be_downloaded(workspace, signed_in):
    viewer = signed_in("viewer")
    for name, content in [('a".html', b"<script>1</script>"), ("a.png", b"<svg onload='1'/>"), ("a.pdf", PDF)]:
        response = viewer.get(store_received(io.BytesIO(content), name).url)
        assert response.getvalue() == content
        assert response["Content-Type"] == ("application/pdf" if content == PDF else "application/octet-stream")
        assert response["Content-Disposition"].startswith("attachment;")
        assert response["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
        assert response["X-Content-Type-Options"] == "nosniff"


def test_a_player_gets_the_part_that_it_asks_for(workspace, signed_in):
    film, viewer, size = stored(MP4), signed_in("viewer"), len(MP4)
    for asked, status, content, told in [
        ("bytes=0-1", 206, MP4[:2], f"bytes 0-1/{size}"),
        ("bytes=10-", 206, MP4[10:], f"bytes 10-{size - 1}/{size}"),
        ("bytes=-4", 206, MP4[-4:], f"bytes {size - 4}-{size - 1}/{size}"),
        ("bytes=0-99999", 206, MP4, f"bytes 0-{size - 1}/{size}"),
        (f"bytes={size}-", 416, b"", f"bytes */{size}"),
        ("bytes=0-1,4-5", 200, MP4, None),
        ("lines=1", 200, MP4, None),
    ]:
        response = viewer.get(film.url, headers={"Range": asked, "Accept-Encoding": "gzip"})
        assert (response.status_code, response.getvalue(), response.get("Content-Range")) == (status, content, told)
    film.content.storage.delete(film.content.name)
    assert viewer.get(film.url).status_code == 404


def test_a_file_is_uploaded_read_back_and_sent_over_rest(shop, api):
    made = api.post("/api/v1/files/", {"file": SimpleUploadedFile("Bill.pdf", PDF, "image/png")}).json()
    assert (made["kind"], made["size"], made["reference"]) == ("document", len(PDF), f"file:{made['id']}")
    assert api.call("GET", f"files/{made['id']}/content/", Accept="application/pdf").getvalue() == PDF
    for refused in ({}, {"file": SimpleUploadedFile("a.gif", b"GIF89a")}):
        assert api.post("/api/v1/files/", refused).status_code == 400

    shop.handset().text("My bill, please")
    shop.work()
    message = {"channel": str(shop.channel.pk), "to": phone(1), "file": made["id"], "text": "Here"}
    once = {"Idempotency-Key": "bill"}
    assert api.ok("POST", "messages/", message, **once)["id"] == api.ok("POST", "messages/", message, **once)["id"]
    assert api.call("POST", "messages/", message | {"file": str(stored().pk)}, **once).status_code >= 400
    shop.work()
    assert [each.body["document"]["caption"] for each in shop.number.messages] == ["Here"]


def test_the_chooser_uploads_only_the_kind_that_it_is_for(workspace, signed_in):
    marketer, address = signed_in("marketer"), reverse("media:upload", args=[workspace.slug])
    refused, taken = (
        marketer.post(address, {"kind": "image", "file": SimpleUploadedFile("a.png", content)})
        for content in (PDF, PNG)
    )
    assert (refused.status_code, "Choose a JPEG or PNG" in refused.json()["problem"]) == (400, True)
    assert taken.json() == {"reference": File.objects.get().reference, "name": "a.png"}
