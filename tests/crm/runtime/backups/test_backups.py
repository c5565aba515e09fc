"""`format-1.wellsent` is a backup of an invented shop in mid-campaign. Every release must restore it as it is."""

import io
import tarfile
from pathlib import Path

import psycopg
import pytest
from django.db import connection

from crm.runtime.backups import archive, media
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import Cluster
from tests.product import Product

SAMPLE = Path(__file__).with_name("format-1.wellsent")
SCHEMA = """
    SELECT indexname::text FROM pg_indexes WHERE schemaname = 'public'
    UNION ALL SELECT conname || pg_get_constraintdef(oid) FROM pg_constraint WHERE contype = 'f'
    UNION ALL SELECT tgname || tgenabled::text FROM pg_trigger WHERE NOT tgisinternal ORDER BY 1
"""


@pytest.fixture
def empty():
    product = Product(first_start=True)
    yield product
    product.close()


@pytest.fixture
def outside(db):
    """The address of an empty database, whose owner is no superuser."""
    server = {name.lower(): connection.settings_dict[name] for name in ("HOST", "PORT", "USER")}
    with psycopg.connect(**server, dbname="postgres", autocommit=True) as admin:
        admin.execute("CREATE ROLE restorer LOGIN")
        admin.execute("CREATE DATABASE restored OWNER restorer")
        yield "postgres://restorer@/restored?host={host}&port={port}".format(**server)
        admin.execute("DROP DATABASE restored WITH (FORCE)")
        admin.execute("DROP ROLE restorer")


def contents(file):
    """Its rows by table, its media by path, and its keys."""
    with archive.reading(file) as backup, tarfile.open(fileobj=backup.archive.open(archive.MEDIA)) as tar:
        rows = {}
        for table, columns in backup.manifest.tables.items():
            lines = backup.archive.read(archive.table_member(table)).decode().split("\n")[:-1]
            rows[table] = [dict(zip(columns, line.split("\t"), strict=True)) for line in lines]
        files = {entry.name: tar.extractfile(entry).read() for entry in tar}
        return rows, files, (backup.master_keys, backup.secret_key)


def altered(path, members=None, **manifest):
    """The sample with some changes, and with checksums that are right."""
    with archive.reading(SAMPLE) as sample, archive.writing(path) as writer:
        vars(writer.manifest).update(vars(sample.manifest))
        for name in list(sample.manifest.checksums):
            with writer.member(name) as member:
                member.write((members or {}).get(name) or sample.archive.read(name))
        vars(writer.manifest).update(manifest)
    return path


def assert_refused(result, words):
    assert (result.returncode, words in result.stderr, "Traceback" in result.stderr) == (1, True, False), result.stderr


def test_an_old_backup_is_restored_migrated_and_backed_up_again_while_in_use(empty, db, tmp_path):
    restored = empty.run("restore", SAMPLE)

    assert restored.returncode == 0, restored.stderr
    assert "shop: 1 campaign paused, 1 other message held, 1 message in flight and now unknown" in restored.stdout
    assert "may have gone since the backup" in restored.stderr
    assert {path.name for path in empty.data_dir.iterdir()} == {"master.key", "secret.key", "media", "postgres", "run"}
    assert not any(path.stat().st_mode & 0o077 for path in (empty.data_dir, *empty.data_dir.iterdir()))

    cluster, file = Cluster(empty.data_dir, durable=False), tmp_path / "backup"
    address = {"host": str(cluster.socket_dir), "port": cluster.django_settings()["PORT"], "user": "wellsent"}
    with cluster.in_use(), psycopg.connect(**address) as database, connection.cursor() as migrated:
        migrated.execute(SCHEMA)
        assert database.execute(SCHEMA).fetchall() == migrated.fetchall()
        first = "SELECT name, nextval('contacts_contact_id_seq') FROM contacts_contact WHERE id = 1"
        assert database.execute(first).fetchone() == ("Zoë \\N \\. 🙂 مريم", 6)
        database.execute("UPDATE contacts_contact SET name = 'Not committed'")
        backed_up = empty.run("backup", file)
        with_the_wrong_key = empty.run("backup", file, env={"MASTER_KEY": "A" * 43 + "="})

    assert backed_up.returncode == 0, backed_up.stderr
    assert_refused(with_the_wrong_key, "The master key does not open this database")
    assert (list(tmp_path.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)
    (old_rows, *old_files_and_keys), (rows, files, keys) = contents(SAMPLE), contents(file)
    assert [files, keys] == old_files_and_keys
    assert list(files.values()) == [b"%PDF-1.4 A price list"]
    changed = {
        table
        for table in old_rows.keys() & rows.keys()
        for old in old_rows[table]
        if not any(all(row.get(column, value) == value for column, value in old.items()) for row in rows[table])
    }
    assert changed == {"deliveries_batch", "deliveries_delivery"}


def test_an_outside_database_is_neither_half_filled_nor_overwritten(empty, outside, tmp_path):
    def restore(migration):
        bad_row = {archive.table_member("django_session"): b"no\trow\tfits\n"}
        file = altered(tmp_path / "backup", bad_row, migrations={"sessions": [migration]})
        return empty.run("restore", file, env={"DATABASE_URL": outside})

    assert_refused(restore("0001_initial"), "Nothing was restored")
    assert_refused(restore("0999_unheard_of"), "from a later release")
    with psycopg.connect(outside, autocommit=True) as database:
        assert database.execute("SELECT FROM pg_tables WHERE schemaname = 'public'").fetchall() == []
        database.execute("CREATE TABLE theirs ()")
    assert_refused(restore("0001_initial"), "The database in DATABASE_URL is not empty")

    assert not empty.data_dir.exists()


def test_neither_command_overwrites_or_makes_a_folder_in_vain(empty, tmp_path):
    notes = tmp_path / "notes.txt"
    notes.write_text("Mine")
    (tmp_path / "postgres").mkdir()

    assert_refused(empty.run("backup", tmp_path / "new"), "There is nothing to back up")
    assert_refused(empty.run("restore", notes), "not a Wellsent backup")
    assert_refused(empty.run("restore", SAMPLE, env={"DATA_DIR": str(tmp_path)}), "is not empty: it has notes.txt")
    assert_refused(empty.run("backup", notes, env={"DATA_DIR": str(tmp_path)}), "is not an earlier backup")

    assert not empty.data_dir.exists()
    assert (sorted(path.name for path in tmp_path.iterdir()), notes.read_text()) == (["notes.txt", "postgres"], "Mine")


def test_any_changed_byte_or_lost_ending_is_noticed(tmp_path):
    whole, file = SAMPLE.read_bytes(), tmp_path / "backup"
    for place in [*range(0, len(whole), len(whole) // 50), *range(len(whole) - 120, len(whole))]:
        for damaged in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            file.write_bytes(damaged)
            with pytest.raises(CannotStart, match="is damaged"), archive.reading(file):
                pass


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": archive.FORMAT + 1, "novelty": 1}, "from a later release"),
        ({"release": "999.0"}, "from a later release"),
        ({"checksums": {archive.KEYS: "0"}}, "the checksum of keys.json is wrong"),
    ],
)
def test_the_manifest_is_heeded(tmp_path, change, words):
    with pytest.raises(CannotStart, match=words), archive.reading(altered(tmp_path / "backup", **change)):
        pass


@pytest.mark.parametrize(
    ("name", "kind"), [("../out", tarfile.REGTYPE), ("{tmp}/out", tarfile.REGTYPE), ("link", tarfile.SYMTYPE)]
)
def test_media_stays_inside_its_folder(tmp_path, name, kind):
    entry, packed = tarfile.TarInfo(name.format(tmp=tmp_path)), io.BytesIO()
    entry.type, entry.linkname = kind, str(tmp_path)
    with tarfile.open(fileobj=packed, mode="w") as tar:
        tar.addfile(entry)
    file = altered(tmp_path / "backup", {archive.MEDIA: packed.getvalue()})

    with archive.reading(file) as backup, pytest.raises(CannotStart, match="not a plain file inside"):
        media.unpack(backup, tmp_path / "media")

    assert list(tmp_path.iterdir()) == [file]
