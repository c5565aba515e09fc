"""Secrets and signatures, to the Standard Webhooks specification."""

import hmac
import secrets
from base64 import b64decode, b64encode
from collections.abc import Iterable
from datetime import datetime

_PREFIX = "whsec_"


def new_secret() -> str:
    return _PREFIX + b64encode(secrets.token_bytes(32)).decode()


def signed_headers(event_id: str, body: bytes, signing_secrets: Iterable[str], now: datetime) -> dict[str, str]:
    timestamp = str(int(now.timestamp()))
    signed = f"{event_id}.{timestamp}.".encode() + body
    digests = [hmac.digest(b64decode(secret.removeprefix(_PREFIX)), signed, "sha256") for secret in signing_secrets]
    signatures = " ".join(f"v1,{b64encode(digest).decode()}" for digest in digests)
    return {"webhook-id": event_id, "webhook-timestamp": timestamp, "webhook-signature": signatures}
