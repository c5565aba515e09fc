import io
import zipfile
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from crm.errors import Refusal
from crm.media import pruning, sniffing
from crm.media.limits import MB
from crm.media.models import File
from crm.media.naming import keep_for_sending
from crm.media.storing import store_received
from deliveries.inbox.models import Attachment
from tests.crm.media.examples import MP4, OPUS, PDF, PNG, mp4, stored


def zipped(name):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(name, "")
    return content.getvalue()


def test_a_files_type_is_read_from_its_bytes_whatever_its_name():
    for content, mime_type in [
        (PNG, "image/png"),
        (b"\xff\xd8\xff\xe0", "image/jpeg"),
        (PDF, "application/pdf"),
        (MP4, "video/mp4"),
        (mp4(b"soun"), "audio/mp4"),
        (mp4(b"vide", codec=b"hvcC"), sniffing.HEVC),
        (mp4(b"vide", brand=b"3gp4"), "video/3gpp"),
        (MP4[:20], "video/mp4"),
        (OPUS, "audio/ogg"),
        (b"\xff\xfb\x90\x00", "audio/mpeg"),
        (b"\xff\xf1\x50\x80", "audio/aac"),
        (zipped("xl/workbook.xml"), sniffing.EXCEL),
        (zipped("other"), "application/zip"),
        (zipped("word/document.xml")[:30], sniffing.UNKNOWN),
        ("नमस्ते,1\r\n".encode("utf-16"), "text/plain"),
        (b"<svg><script/></svg>", "text/plain"),
        (b"MZ\x90\x00", sniffing.UNKNOWN),
    ]:
        assert sniffing.mime_type_of(io.BytesIO(content), "photo.jpg") == mime_type


def test_what_whatsapp_would_not_take_is_refused_with_the_cause_and_nothing_is_kept(workspace):
    for content, kinds, cause in [
        (b"", ["image"], "is empty"),
        (PNG.ljust(5 * MB + 1), ["image"], r"is 5\.1 MB, and WhatsApp takes a JPEG or PNG image of up to 5 MB"),
        (b"GIF89a", ["image"], "is a GIF image. Choose a JPEG or PNG"),
        (PDF, ["image"], "is a PDF"),
        (mp4(b"vide", codec=b"hvcC"), ["video"], "H.265"),
        (b"MZ\x90\x00", ["document"], "not a file that WhatsApp takes"),
    ]:
        with pytest.raises(Refusal, match=cause):
            stored(content, kinds=kinds)
    assert not File.objects.exists()
    assert stored(PNG.ljust(5 * MB)).size == 5 * MB


def test_a_name_loses_its_folders_and_hidden_marks_and_gets_its_true_ending(workspace):
    names = {"../../a.PNG": "a.PNG", "C:\\x\\b.jpg": "b.jpg.png", "c\u202e\r\n\0.png": "c.png", "..": "file.png"}
    assert {given: stored(name=given).name for given in names} == names


def test_pruning_takes_only_old_files_that_nothing_uses(shop, clock, django_capture_on_commit_callbacks):
    shop.handset().file(PNG, "image/png")
    shop.work()
    unused, named = stored(), keep_for_sending(stored().reference, "file")
    held, unclaimed = (store_received(io.BytesIO(PNG), "") for _ in range(2))
    assert Attachment.objects.update(file=held) == 1

    for later, gone in [(timedelta(hours=2), unclaimed), (timedelta(days=30), unused)]:
        clock.shift(later)
        assert default_storage.exists(gone.content.name)
        with django_capture_on_commit_callbacks(execute=True):
            assert pruning.prune(timezone.now()) == 1
        assert not default_storage.exists(gone.content.name)
    assert set(File.objects.all()) == {named, held}


def test_bytes_without_a_row_are_removed_once_no_transaction_can_still_claim_them(workspace, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    paths = [stored().content.name, default_storage.save(f"files/{workspace.pk}/stray", ContentFile(PNG))]
    for hours, left in [(0, [True, True]), (2, [True, False])]:
        pruning.remove_stray_bytes(timezone.now() + timedelta(hours=hours))
        assert [default_storage.exists(path) for path in paths] == left
