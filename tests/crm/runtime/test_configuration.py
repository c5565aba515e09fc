import base64
from concurrent.futures import ThreadPoolExecutor

import pytest
from cryptography.fernet import Fernet

from crm.runtime import configuration
from crm.runtime.address import reserved
from crm.runtime.data_folder import open_data_dir
from crm.runtime.errors import CannotStart
from crm.runtime.supervisor import BackOff


@pytest.fixture
def data_dir(tmp_path, monkeypatch):
    monkeypatch.setenv("DATA_DIR", str(tmp_path / "data"))
    return open_data_dir()


def test_first_starts_at_the_same_moment_agree_on_one_key(data_dir):
    with ThreadPoolExecutor(16) as pool:
        keys = {key for keys in pool.map(configuration.master_keys, [data_dir] * 16) for key in keys}
    assert len(keys) == 1
    assert configuration.secret_key(data_dir) not in keys
    Fernet(keys.pop())


def test_keys_from_the_environment_are_kept_in_order_and_never_written(data_dir, monkeypatch):
    new, old = (Fernet.generate_key().decode() for _ in range(2))
    monkeypatch.setenv("MASTER_KEY", f"{new}, {old}")
    assert configuration.master_keys(data_dir) == [new, old]
    assert not (data_dir / "master.key").exists()


def test_a_key_from_openssl_may_hold_a_plus_or_a_slash(data_dir, monkeypatch):
    secret = b"\xfb\xff" * 16
    monkeypatch.setenv("MASTER_KEY", base64.b64encode(secret).decode())
    token = Fernet(configuration.master_keys(data_dir)[0]).encrypt(b"token")
    assert Fernet(base64.urlsafe_b64encode(secret)).decrypt(token) == b"token"


def test_an_emptied_key_file_is_not_replaced(data_dir):
    (data_dir / "master.key").touch()
    with pytest.raises(CannotStart, match="Restore it from a backup"):
        configuration.master_keys(data_dir)


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("MASTER_KEY", "hunter2"),
        ("DATABASE_URL", "sqlite:///hunter2.db"),
        ("DATABASE_URL", "postgres://me:hunter2@db.example.com"),
        ("DATABASE_URL", "postgres://me:hunter2/x@db.example.com/crm"),
        ("CELERY_BROKER_URL", "hunter2.example.com:6379"),
        ("CELERY_BROKER_URL", "redis://:hunter2/x@example.com"),
        ("PUBLIC_URL", "crm.example.com"),
        ("PUBLIC_URL", "https://example.com/crm"),
        ("PUBLIC_URL", "https://example.com:https"),
    ],
)
def test_a_malformed_setting_is_named_but_not_repeated(data_dir, monkeypatch, setting, value):
    monkeypatch.setenv(setting, value)
    with pytest.raises(CannotStart, match=f"{setting} must") as refusal:
        configuration.master_keys(data_dir)
        configuration.database(data_dir)
        configuration.outside_broker_url()
        configuration.public_url()
    assert "hunter2" not in str(refusal.value)


def test_the_public_address_loses_its_trailing_slash(monkeypatch):
    monkeypatch.setenv("PUBLIC_URL", "https://crm.example.com:8443/")
    assert configuration.public_url() == "https://crm.example.com:8443"


def test_a_port_is_taken_from_the_moment_that_it_is_reserved():
    with reserved("127.0.0.1", 0) as address, pytest.raises(CannotStart, match="already in use"):
        reserved("127.0.0.1", address.port).__enter__()


def test_restarts_slow_down_until_a_run_is_steady():
    back_off = BackOff()
    assert [back_off.delay_after(seconds_run=1) for _ in range(8)] == [0.5, 1, 2, 4, 8, 16, 30, 30]
    assert back_off.delay_after(seconds_run=3600) == 0.5
