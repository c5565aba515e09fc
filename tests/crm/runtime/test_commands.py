import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from django.db import connection

from crm.cli import main
from tests.environment import CLOSED_PORT
from tests.migrated import copy_migrated_data
from tests.product import CHECKOUT, Product

NEW_WORKSPACE = ["--owner", "owner@example.com", "--country", "IN", "--timezone", "Asia/Kolkata", "--json"]


@pytest.fixture
def idle_product():
    product = Product(first_start=True)
    yield product
    product.close()


def test_commands_start_the_database_and_leave_it_stopped(idle_product):
    copy_migrated_data(idle_product.data_dir)

    def manage(*arguments):
        command = [sys.executable, CHECKOUT / "manage.py", *arguments]
        return subprocess.run(command, env=idle_product.env, stdout=subprocess.PIPE, text=True, check=True).stdout

    created = idle_product.run("create-workspace", "Café Noir", *NEW_WORKSPACE)

    assert json.loads(created.stdout)["api_key"], created.stderr
    assert "Café Noir" in [row["fields"].get("name") for row in json.loads(manage("dumpdata"))]
    assert manage("dbshell", "--", "-Atc", "SELECT current_database()") == "wellsent\n"
    assert not (idle_product.data_dir / "postgres" / "postmaster.pid").exists()


@pytest.mark.django_db
def test_database_url_replaces_the_embedded_database(idle_product):
    server = {name.lower(): connection.settings_dict[name] for name in ("HOST", "PORT", "USER")}
    with psycopg.connect(**server, dbname="postgres", autocommit=True) as admin:
        admin.execute("CREATE DATABASE outside")
    url = "postgres://{user}@/outside?host={host}&port={port}".format(**server)

    with ThreadPoolExecutor() as pool:
        # Both find the database empty, so one has to wait for the other's migration.
        results = pool.map(
            lambda name: idle_product.run(
                "create-workspace", name, *NEW_WORKSPACE, f"--owner={name}@example.com", env={"DATABASE_URL": url}
            ),
            ["one", "two"],
        )

    assert [(result.returncode, result.stderr) for result in results] == [(0, ""), (0, "")]
    with psycopg.connect(**server, dbname="outside") as outside:
        assert outside.execute("SELECT count(*) FROM workspaces_workspace").fetchone() == (2,)
    assert not (idle_product.data_dir / "postgres").exists()


@pytest.mark.parametrize(
    ("setting", "value", "message"),
    [
        ("DATABASE_URL", "mysql://me:hunter2@127.0.0.1:{port}/crm", "DATABASE_URL must name a PostgreSQL database"),
        ("DATABASE_URL", "postgres://me:hunter2@127.0.0.1:{port}/crm", "Cannot reach the database"),
        ("CELERY_BROKER_URL", "redis://:hunter2@127.0.0.1:{port}/0", "CELERY_BROKER_URL does not answer"),
        ("DATA_DIR", __file__, "Set DATA_DIR to a folder that you can write to"),
    ],
)
def test_serve_refuses_a_bad_setting_without_a_traceback_or_a_password(idle_product, setting, value, message):
    env = {"DATABASE_URL": f"postgres://127.0.0.1:{CLOSED_PORT}/crm", setting: value.format(port=CLOSED_PORT)}

    result = idle_product.run("serve", f"--port={idle_product.port}", env=env)

    assert result.returncode == 1
    assert message in result.stderr
    assert "Traceback" not in result.stderr
    assert "hunter2" not in result.stderr


def test_the_sandbox_needs_no_data_folder(idle_product):
    command = [sys.executable, "-m", "crm.cli", "sandbox", "--json", f"--port={idle_product.port}"]
    with subprocess.Popen(command, env=idle_product.env, stdout=subprocess.PIPE) as sandbox:
        line = sandbox.stdout.readline()
        sandbox.terminate()
    assert json.loads(line)["url"].startswith(f"{idle_product.url}/v")
    assert not idle_product.data_dir.exists()


@pytest.mark.parametrize("port", ["65536", "-1", "http"])
def test_a_port_that_cannot_exist_is_refused(port, capsys):
    with pytest.raises(SystemExit):
        main(["serve", f"--port={port}"])
    assert "is not a port" in capsys.readouterr().err
