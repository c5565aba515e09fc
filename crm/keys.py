"""Encryption of stored secrets, and the keyed digests under which opt-outs outlive their contacts."""

import hmac
import secrets
from collections.abc import Callable
from functools import cache
from uuid import UUID

from cryptography.fernet import Fernet, InvalidToken, MultiFernet
from django.conf import settings

from crm.workspaces.models import Installation


class WrongMasterKey(Exception):
    def __init__(self) -> None:
        super().__init__(
            "The master key does not open this database. Set MASTER_KEY to the key that it was made with, or put "
            "the original key file back in DATA_DIR. Starting with another key would lose every opt-out."
        )


def encrypt(secret: str) -> str:
    return _cipher(*settings.MASTER_KEYS).encrypt(secret.encode()).decode()


def decrypt(token: str) -> str:
    try:
        return _cipher(*settings.MASTER_KEYS).decrypt(token).decode()
    except InvalidToken:
        raise WrongMasterKey from None


def check_master_key() -> None:
    """Raise WrongMasterKey unless the configured keys open the stored digest key."""
    decrypt(Installation.objects.get().digest_key)


def new_digest_key() -> str:
    return encrypt(secrets.token_hex(32))


def address_digest(workspace_id: int, address: str) -> UUID:
    """What stands for a canonical phone number or a user id. It differs between workspaces."""
    return UUID(bytes=hmac.digest(_digest_key(), f"{workspace_id}:{address}".encode(), "sha256")[:16])


def hex_digester(workspace_id: int) -> Callable[[str], str]:
    """`address_digest(...).hex` for many addresses, with the key worked in only once."""
    start = hmac.new(_digest_key(), f"{workspace_id}:".encode(), "sha256")

    def digest(address: str) -> str:
        whole = start.copy()
        whole.update(address.encode())
        return whole.hexdigest()[:32]

    return digest


@cache
def _cipher(*master_keys: str) -> MultiFernet:
    return MultiFernet([Fernet(key) for key in master_keys])


@cache
def _digest_key() -> bytes:
    return bytes.fromhex(decrypt(Installation.objects.get().digest_key))
