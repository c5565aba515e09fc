from datetime import timedelta

import pytest
from django.utils import timezone

from crm.events.alerts import open_alerts
from crm.media import meta
from crm.media.models import File, Upload
from crm.media.uploading import upload_next
from crm.whatsapp.disconnecting import disconnect_channel
from crm.whatsapp.graph import Graph, GraphError
from crm.whatsapp.transfers import Transfers
from crm.workspaces.audit import PRODUCT
from tests.crm.media.examples import PDF, PNG, stored


def test_a_sample_reaches_meta_though_the_apps_id_was_never_given(shop):
    shop.channel.app_id = ""
    handle = meta.example_handle(stored(name="50% off @ दुकान.png"), shop.channel)
    assert (shop.sandbox.shelf.sample(handle).content, shop.channel.app_id) == (PNG, shop.number.app_id)


def test_an_upload_keeps_a_name_in_any_script(shop):
    meta.media_id(stored(PDF, "मूल्य सूची.pdf"), shop.channel)
    assert [each.name for each in shop.number.uploads] == ["मूल्य सूची.pdf"]


def test_a_customers_file_is_kept_only_if_it_arrives_whole_and_in_time(shop, clock, monkeypatch):
    shop.handset().file(PDF, "image/png")
    [media_id] = shop.sandbox.shelf.media
    file = meta.fetch(shop.channel, media_id)
    assert (file.name, file.kind, file.is_received, file.size) == ("file.pdf", "document", True, len(PDF))

    monkeypatch.setattr(Transfers, "download", lambda self, address, into, largest: into.write(PDF[:-1]))
    with pytest.raises(GraphError, match="damaged"):
        meta.fetch(shop.channel, media_id)
    clock.shift(timedelta(days=7))
    with pytest.raises(GraphError, match="does not exist"):
        meta.fetch(shop.channel, media_id)
    assert File.objects.count() == 1


def test_the_token_may_follow_only_an_address_of_metas_own():
    may = Transfers(Graph("https://graph.example/v27.0", "token")).may_download_from
    assert may("https://graph.example/file") and may("https://lookaside.fbsbx.com/file?mid=1")
    others = ["http://lookaside.fbsbx.com/", "https://lookaside.fbsbx.com.example/", "https://graph.example:8443/", ""]
    assert not any(map(may, [*others, "https://lookaside.fbsbx.com@other.example/"]))


def test_a_disconnected_number_stops_trying_to_upload_and_its_alert_ends(shop, clock):
    shop.number.refuse_uploads_with = 2
    Upload.objects.create(file=stored(), channel=shop.channel, due_at=timezone.now(), failures=1)
    assert upload_next(timezone.now()) and "waiting for a file" in open_alerts().get().title
    disconnect_channel(shop.channel, PRODUCT)
    clock.shift(timedelta(hours=1))
    assert upload_next(timezone.now()) is None and not open_alerts()
