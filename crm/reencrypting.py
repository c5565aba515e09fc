"""Finding every stored secret, and putting it under the newest master key."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.apps import apps
from django.db import models

# Any column whose name begins so is found by itself.
PREFIX = "encrypted_"
# The digest key is last. Start-up checks it, so the old key cannot be dropped while anything still needs it.
OTHER_COLUMNS = [("api.KeptAnswer", "body"), ("workspaces.Installation", "digest_key")]
_ROWS_AT_ONCE = 200


@dataclass
class Reencryption:
    changed: int = 0
    # By column, the values that none of the keys opens.
    unreadable: Counter[str] = field(default_factory=Counter)


def encrypted_columns() -> list[tuple[type[models.Model], str]]:
    tables = [table for table in apps.get_models() if not table._meta.proxy]
    named = [(table, each.name) for table in tables for each in table._meta.fields if each.name.startswith(PREFIX)]
    return named + [(apps.get_model(label), name) for label, name in OTHER_COLUMNS]


def reencrypt(master_keys: list[str]) -> Reencryption:
    """Safe while the product runs. It looks until nothing is left, as a row in use may be saved back as it was."""
    changed = 0
    while (last := _one_pass(master_keys)).changed:
        changed += last.changed
    return Reencryption(changed, last.unreadable)


def _one_pass(master_keys: list[str]) -> Reencryption:
    newest, any_key, done = Fernet(master_keys[0]), MultiFernet(map(Fernet, master_keys)), Reencryption()
    for table, column in encrypted_columns():
        for pk, token in _values(table, column):
            with suppress(InvalidToken):
                newest.decrypt(token)
                continue
            try:
                fresh = any_key.rotate(token).decode()
            except InvalidToken:
                done.unreadable[f"{table._meta.db_table}.{column}"] += 1
            else:
                # Somebody may have just replaced the secret.
                table._base_manager.filter(pk=pk, **{column: token}).update(**{column: fresh})
                done.changed += 1
    return done


def _values(table: type[models.Model], column: str) -> Iterator[tuple[Any, str]]:
    rows = table._base_manager.filter(**{f"{column}__gt": ""}).order_by("pk").values_list("pk", column)
    page = list(rows[:_ROWS_AT_ONCE])
    while page:
        yield from page
        page = list(rows.filter(pk__gt=page[-1][0])[:_ROWS_AT_ONCE])
