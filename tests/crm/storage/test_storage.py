"""The bucket is a real S3 server's, and everything that is stored must behave in it as it does on a disk."""

import io
import os
import tarfile
from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from contacts.importing.imports import ListDetails, create_import
from contacts.importing.leftovers import drop_leftover_uploads
from contacts.importing.models import Import, Stage
from contacts.importing.running import advance_imports
from contacts.models import Contact
from crm.media import pruning
from crm.runtime import configuration
from crm.runtime.backups import archive, media
from crm.runtime.errors import CannotStart
from crm.runtime.joining import check_bucket
from crm.storage.base import StorageUnavailable, media_storage
from crm.storage.places import StoredFile
from tests.crm.media.examples import PNG, stored
from tests.crm.runtime.backups.test_backups import SAMPLE
from tests.environment import CLOSED_PORT
from tests.servers import new_bucket
from tests.shop import phone

AWAY = {"S3_ENDPOINT_URL": f"http://127.0.0.1:{CLOSED_PORT}"}


@pytest.fixture
def use_bucket(settings, monkeypatch):
    """Call it to keep files in this test's bucket, with any changes to the settings."""
    given = new_bucket()

    def use(**changes):
        for name, value in (given | changes).items():
            monkeypatch.setenv(name, value)
        settings.S3_OPTIONS = configuration.bucket()
        backend = {"BACKEND": "crm.storage.bucket.BucketStorage", "OPTIONS": settings.S3_OPTIONS}
        settings.STORAGES = settings.STORAGES | {"default": backend}

    return use


@pytest.fixture(params=["disk", "bucket"])
def anywhere(request, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    if request.param == "bucket":
        request.getfixturevalue("use_bucket")()
    yield
    assert request.param == "disk" or not any(tmp_path.iterdir())


def names():
    return sorted(entry.name for entry in media_storage().walk())


def upload_list(actor, people, **options):
    rows = "".join(f"Person {number},{phone(number)}\n" for number in range(people))
    return create_import(io.BytesIO(f"Name,Phone\n{rows}".encode()), "list.csv", ListDetails("Till"), actor, **options)


def test_an_import_of_several_steps_leaves_its_contacts_and_no_file(anywhere, actor):
    upload_list(actor, 700, preview=False)

    while advance_imports():
        pass

    assert (Import.objects.get().stage, Contact.objects.count(), names()) == (Stage.DONE, 700, [])


def test_a_file_is_served_whole_or_in_part_and_only_strays_are_swept(anywhere, signed_in, actor):
    file, waiting, browser = stored(), upload_list(actor, 1, preview=True), signed_in()
    for stray in (f"files/{file.workspace_id}/stray", "imports/abandoned/upload"):
        StoredFile(stray).put(io.BytesIO(b"?"))

    for sweep in (pruning.remove_stray_bytes, drop_leftover_uploads):
        sweep(timezone.now() + timedelta(hours=2))

    assert names() == [file.content.name, waiting.upload.name]
    assert b"".join(browser.get(file.url).streaming_content) == PNG
    assert b"".join(browser.get(file.url, headers={"Range": "bytes=3-9"}).streaming_content) == PNG[3:10]
    media_storage().delete(file.content.name)
    assert browser.get(file.url).status_code == 404


def test_a_backups_files_go_into_an_empty_bucket_only_and_come_back_out(use_bucket):
    use_bucket(S3_PREFIX="wellsent-neighbour")
    StoredFile("theirs").put(io.BytesIO(b"Theirs"))
    use_bucket()

    with archive.reading(SAMPLE) as backup:
        with pytest.raises(KeyboardInterrupt), media.empty_bucket():
            media.upload(backup)
            raise KeyboardInterrupt
        with media.empty_bucket():
            media.upload(backup)
        with pytest.raises(CannotStart, match="already has files"), media.empty_bucket():
            pass
    # Large enough to be sent in parts.
    StoredFile("z/video").put(io.BytesIO(video := os.urandom(9 * 2**20)))
    packed = io.BytesIO()

    assert media.pack(packed) == 2
    with tarfile.open(fileobj=io.BytesIO(packed.getvalue())) as tar:
        assert [tar.extractfile(entry).read() for entry in tar] == [b"%PDF-1.4 A price list", video]
    use_bucket(S3_PREFIX="")
    assert "wellsent-neighbour/theirs" in names()


def test_while_the_bucket_is_away_work_waits_and_requests_say_why(use_bucket, actor, api, signed_in, caplog):
    use_bucket()
    file, job = stored(), upload_list(actor, 2, preview=False)
    use_bucket(**AWAY)

    check_bucket()
    with pytest.raises(StorageUnavailable):
        advance_imports()
    page = signed_in().get(file.url)
    answer = api.post("/api/v1/imports/", {"file": SimpleUploadedFile("a.csv", b"Phone"), "source": "Till"})

    assert "Check S3_ENDPOINT_URL" in caplog.text
    assert (page.status_code, "cannot reach its file storage" in page.text) == (503, True)
    assert (answer.status_code, answer.json()["error"]["code"]) == (503, "storage_unavailable")
    assert answer["Retry-After"] == "60"
    use_bucket()
    while advance_imports():
        pass
    assert list(Import.objects.values_list("pk", "stage")) == [(job.pk, Stage.DONE)]


def test_a_bucket_is_tried_at_the_start(use_bucket):
    use_bucket()
    check_bucket()
    assert names() == []

    use_bucket(S3_BUCKET="mistyped")
    with pytest.raises(CannotStart, match="NoSuchBucket"):
        check_bucket()


def test_a_worker_that_does_not_share_the_media_folder_says_so(actor, settings, tmp_path):
    upload_list(actor, 1, preview=False)
    settings.MEDIA_ROOT = tmp_path

    advance_imports()

    assert "must share one media folder or bucket" in Import.objects.get().error


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("S3_BUCKET", "s3://media"),
        ("S3_SECRET_ACCESS_KEY", ""),
        ("S3_ENDPOINT_URL", "me:hunter2"),
        ("S3_REGION", "e u"),
    ],
)
def test_a_malformed_setting_is_named_but_not_repeated(monkeypatch, setting, value):
    given = AWAY | {"S3_BUCKET": "media", "S3_ACCESS_KEY_ID": "me", "S3_SECRET_ACCESS_KEY": "hunter2", setting: value}
    for name in given:
        monkeypatch.setenv(name, given[name])

    with pytest.raises(CannotStart, match=setting) as refusal:
        configuration.bucket()

    assert "hunter2" not in str(refusal.value)
