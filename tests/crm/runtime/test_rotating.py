"""tests/campaigns/lifecycle rotates a database that has every kind of secret."""

import re

import psycopg
import pytest
from django.db import connection

from crm import keys, reencrypting
from crm.runtime import configuration, data_folder, rotating
from crm.runtime.errors import CannotStart
from crm.whatsapp.models import Channel
from tests.migrated import CHECKOUT, PACKAGES


def process_with(master_keys):
    parameters = connection.get_connection_params() | {"application_name": configuration.connection_name(master_keys)}
    return psycopg.connect(**parameters)


def test_whatever_is_encrypted_goes_into_a_column_that_rotating_finds():
    sources = [path for package in PACKAGES for path in (CHECKOUT / package).rglob("*.py")]
    lines = [(path.name, line) for path in sources for line in path.read_text().splitlines()]
    elsewhere = {name for name, line in lines if re.search(r"\bencrypt\(", line) and reencrypting.PREFIX not in line}
    assert elsewhere == {"keys.py", "idempotency.py", "connecting.py"}, "Name the column encrypted_…, or list it."


def test_rotating_waits_until_every_process_has_the_new_key_first(shop, settings):
    old, new = settings.MASTER_KEYS[0], data_folder.random_key()
    settings.MASTER_KEYS = [new, old]
    with process_with([old, new]), pytest.raises(CannotStart, match="on every machine"):
        rotating.move_to_the_given_key()
    assert Channel.objects.get().encrypted_access_token == shop.channel.encrypted_access_token


def test_a_generated_key_is_replaced_and_the_old_one_kept_while_anything_cannot_be_read(shop, settings, tmp_path):
    (tmp_path / "run").mkdir()
    Channel.objects.update(encrypted_app_secret="under a key that was lost")
    with pytest.raises(CannotStart, match=r"1 in whatsapp_channel\.encrypted_app_secret"):
        rotating.replace_master_key(tmp_path)
    assert configuration.master_keys(tmp_path)[1:] == settings.MASTER_KEYS

    settings.MASTER_KEYS = configuration.master_keys(tmp_path)
    Channel.objects.update(encrypted_app_secret=shop.channel.encrypted_app_secret)
    rotating.replace_master_key(tmp_path)
    (only,) = configuration.master_keys(tmp_path)
    assert only not in settings.MASTER_KEYS
    settings.MASTER_KEYS = [only]
    keys.check_master_key()
    assert Channel.objects.get().app_secret == shop.number.app_secret


def test_a_session_outlives_a_new_secret_key_only_while_the_old_one_is_a_fallback(signed_in, settings, monkeypatch):
    kept, ended = signed_in(), signed_in()
    monkeypatch.setenv("SECRET_KEY_FALLBACKS", f"older, {settings.SECRET_KEY}")
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = data_folder.random_key(), configuration.earlier_secret_keys()
    assert kept.get("/w/shop/settings/").status_code == 200
    settings.SECRET_KEY_FALLBACKS = []
    assert [browser.get("/w/shop/settings/").status_code for browser in (kept, ended)] == [200, 302]
