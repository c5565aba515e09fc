import os
import shutil
import tempfile

import psutil
import psycopg
import pytest

from crm.runtime.data_folder import open_data_dir
from crm.runtime.errors import CannotStart
from crm.runtime.postgres import account, programs
from crm.runtime.postgres.cluster import Cluster
from tests.product import still_running, wait_until


def ask(cluster, query):
    settings = cluster.django_settings()
    server = {name.lower(): settings[name] for name in ("HOST", "PORT", "USER")} | settings["OPTIONS"]
    with psycopg.connect(**server, dbname=settings["NAME"]) as connection:
        return connection.execute(query).fetchone()


def data_dir_at(path, monkeypatch):
    monkeypatch.setenv("DATA_DIR", str(path))
    return open_data_dir()


@pytest.fixture(scope="module")
def data_dir():
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        path = data_dir_at(folder, patch)
        patch.undo()
        yield path


def pretend_programs(folder, version):
    folder.mkdir(parents=True)
    for name in ("postgres", "initdb"):
        (folder / name).write_text(f"#!/bin/sh\necho '{name} (PostgreSQL) {version}'\n")
        (folder / name).chmod(0o700)
    return folder


def test_letters_outside_ascii_are_matched_in_either_case(data_dir):
    cluster = Cluster(data_dir, durable=False)
    with cluster.in_use():
        assert ask(cluster, "SELECT lower('ÉЖ'), 'João' ILIKE 'JOÃO', current_setting('jit')") == ("éж", True, "off")


def test_the_server_runs_until_its_last_user_leaves(data_dir):
    first, second = Cluster(data_dir, durable=False), Cluster(data_dir, durable=False)
    first_use = first.in_use()
    first_use.__enter__()
    with second.in_use():
        first_use.__exit__(None, None, None)
        assert ask(second, "SELECT 1") == (1,)
    assert not second.has_processes()


def test_a_pid_file_that_names_some_other_process_does_not_stop_a_start(data_dir):
    cluster = Cluster(data_dir, durable=False)
    with cluster.in_use():
        pid_file = cluster.folder / "postmaster.pid"
        _, _, rest = pid_file.read_text().partition("\n")
    pid_file.write_text(f"{os.getpid()}\n{rest}")
    with cluster.in_use():
        assert ask(cluster, "SELECT 1") == (1,)


def test_a_server_whose_keeper_was_killed_is_still_stopped(data_dir):
    cluster = Cluster(data_dir, durable=False)
    with cluster.in_use():
        keeper = psutil.Process(int((cluster.folder / "postmaster.pid").read_text().split()[0])).parent()
        keeper.kill()
        wait_until(lambda: not still_running([keeper]), "the keeper to end")
        assert ask(cluster, "SELECT 1") == (1,)
    assert not cluster.has_processes()


def test_a_server_that_cannot_start_is_explained_from_its_log(data_dir):
    cluster = Cluster(data_dir, durable=False)
    with cluster.in_use():
        overrides = cluster.folder / "postgresql.auto.conf"
    overrides.write_text("no_such_setting = 1\n")
    with pytest.raises(CannotStart, match="no_such_setting"), cluster.in_use():
        pass
    overrides.write_text("")


def test_a_long_and_odd_data_folder_works_even_where_unshare_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(account, "UNSHARE", ("false",))
    folder = data_dir_at(tmp_path / ("Priya's shop, दुकान " * 6), monkeypatch)
    cluster = Cluster(folder, durable=False)
    with cluster.in_use():
        assert ask(cluster, "SELECT 1") == (1,)
        assert cluster.socket_dir.parent.stat().st_mode & 0o077 == 0
    assert cluster.folder.stat().st_uid != 0
    assert folder.stat().st_mode & 0o077 == 0
    shutil.rmtree(cluster.socket_dir.parent)


def test_existing_data_gets_its_own_major_version_and_new_data_the_newest(tmp_path, monkeypatch):
    older, newer = (pretend_programs(tmp_path / major / "bin", f"{major}.1") for major in ("98", "99"))
    monkeypatch.delenv("PG_BIN", raising=False)
    monkeypatch.setattr(programs, "INSTALL_FOLDERS", (f"{tmp_path.relative_to('/')}/*/bin",))
    assert (programs.find_programs(98), programs.find_programs(None)) == (older, newer)


@pytest.mark.parametrize(
    ("version", "data_version", "message"),
    [
        ("16.2", 15, "PG_BIN has PostgreSQL 16, but the data was written by PostgreSQL 15"),
        ("14.9", None, "needs 15 or later"),
        ("", None, "has no working postgres and initdb"),
    ],
)
def test_an_unsuitable_pg_bin_is_explained(tmp_path, monkeypatch, version, data_version, message):
    monkeypatch.setenv("PG_BIN", str(pretend_programs(tmp_path / "bin", version)))
    with pytest.raises(CannotStart, match=message):
        programs.find_programs(data_version)
