"""`format-1.wellsent` is a backup of an invented shop in mid-campaign. Every release must restore it as it is."""

import io
import tarfile
from pathlib import Path

import psycopg
import pytest
from django.db import connection
from psycopg import sql

from crm.runtime.backups import archive, media
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import Cluster
from tests.product import Product

SAMPLE = Path(__file__).with_name("format-1.wellsent")
# A restore adds an alert and a line in the audit log.
TOLD = {"events_alert", "workspaces_auditentry"}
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


def rows_in(database):
    tables = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
    query = sql.SQL("SELECT to_jsonb(row)::text FROM {} row ORDER BY 1")
    return {name: database.execute(query.format(sql.Identifier(name))).fetchall() for (name,) in tables}


def files_in(folder):
    paths = [*folder.glob("*.key"), *(folder / "media").rglob("*")]
    return {str(path.relative_to(folder)): path.read_bytes() for path in paths if path.is_file()}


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


def test_an_old_backup_is_restored_and_then_moves_to_an_outside_database_while_in_use(empty, outside, tmp_path):
    restored = empty.run("restore", SAMPLE)

    assert restored.returncode == 0, restored.stderr
    assert "shop: 1 campaign paused, 1 other message held, 1 message in flight and now unknown" in restored.stdout
    assert "may have gone since the backup" in restored.stderr
    assert {path.name for path in empty.data_dir.iterdir()} == {"master.key", "secret.key", "media", "postgres", "run"}
    assert not any(path.stat().st_mode & 0o077 for path in (empty.data_dir, *empty.data_dir.glob("*.key")))

    cluster, file, moved = Cluster(empty.data_dir, durable=False), tmp_path / "backup", tmp_path / "moved"
    address = {"host": str(cluster.socket_dir), "port": cluster.django_settings()["PORT"], "user": "wellsent"}
    with cluster.in_use(), psycopg.connect(**address) as original:
        names = original.execute("SELECT name FROM contacts_contact ORDER BY id LIMIT 1").fetchone()
        assert names == ("Zoë \\N \\. 🙂 مريم",)
        before = rows_in(original)
        original.execute("UPDATE contacts_contact SET name = 'Not committed'")
        backed_up = empty.run("backup", file)
    assert backed_up.returncode == 0, backed_up.stderr
    assert (list(tmp_path.iterdir()), file.stat().st_mode & 0o777) == ([file], 0o600)

    (moved / "media").mkdir(parents=True)
    restored = empty.run("restore", file, env={"DATA_DIR": str(moved), "DATABASE_URL": outside})

    assert restored.returncode == 0, restored.stderr
    assert files_in(moved) == files_in(empty.data_dir)
    assert b"%PDF-1.4 A price list" in files_in(moved).values()
    assert not (moved / "postgres").exists()
    with psycopg.connect(outside) as copy, connection.cursor() as migrated:
        after = rows_in(copy)
        assert {name for name in before | after if before[name] != after[name]} == TOLD
        migrated.execute(SCHEMA)
        assert copy.execute(SCHEMA).fetchall() == migrated.fetchall()
        ids = "SELECT nextval('contacts_contact_id_seq') > max(id) FROM contacts_contact"
        assert copy.execute(ids).fetchone() == (True,)

    again = empty.run("restore", file, env={"DATA_DIR": str(tmp_path / "again"), "DATABASE_URL": outside})
    assert_refused(again, "The database in DATABASE_URL is not empty")
    assert not (tmp_path / "again").exists()

    wrong_key = {"DATA_DIR": str(moved), "DATABASE_URL": outside, "MASTER_KEY": "A" * 43 + "="}
    good = file.read_bytes()
    assert_refused(empty.run("backup", file, env=wrong_key), "The master key does not open this database")
    assert (sorted(tmp_path.iterdir()), file.read_bytes()) == ([file, moved], good)


@pytest.mark.parametrize(
    ("migration", "words"), [("0001_initial", "Nothing was restored"), ("0999_unheard_of", "from a later release")]
)
def test_a_restore_that_fails_part_way_leaves_nothing(empty, outside, tmp_path, migration, words):
    bad_row = {archive.table_member("django_session"): b"no\trow\tfits\n"}
    file = altered(tmp_path / "backup", bad_row, migrations={"sessions": [migration]})

    assert_refused(empty.run("restore", file, env={"DATABASE_URL": outside}), words)

    assert not empty.data_dir.exists()
    with psycopg.connect(outside) as database:
        assert rows_in(database) == {}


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
