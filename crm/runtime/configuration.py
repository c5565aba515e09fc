"""Reads and checks the settings that say where the product's parts are. Errors never repeat a secret."""

import hashlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from crm.runtime.data_folder import generated_key
from crm.runtime.errors import CannotStart
from crm.runtime.postgres.cluster import Cluster

SECRET_KEY_BYTES = 48
CONNECTION_PREFIX = "wellsent, key "


def secret_key(data_dir: Path) -> str:
    return os.environ.get("SECRET_KEY") or generated_key(data_dir, "secret.key", size=SECRET_KEY_BYTES)


def earlier_secret_keys() -> list[str]:
    return [key.strip() for key in os.environ.get("SECRET_KEY_FALLBACKS", "").split(",") if key.strip()]


def master_keys(data_dir: Path) -> list[str]:
    """The keys that encrypt stored secrets, newest first."""
    setting = os.environ.get("MASTER_KEY")
    keys = listed_keys(setting or generated_key(data_dir, "master.key"))
    if not all(re.fullmatch(r"[\w-]{43}=", key, re.ASCII) for key in keys):
        raise CannotStart(
            f"{'MASTER_KEY' if setting else data_dir / 'master.key'} must hold one or more keys with commas between, "
            "each 32 random bytes in Base64. `openssl rand -base64 32` makes one."
        )
    return keys


def listed_keys(text: str) -> list[str]:
    """In the URL-safe Base64 that Fernet insists on, which is not the kind that openssl writes."""
    return [key.strip().replace("+", "-").replace("/", "_") for key in text.split(",")]


def connection_name(master_keys: list[str]) -> str:
    """Lets a rotation see whether every process, on any machine, has moved to the new key."""
    return CONNECTION_PREFIX + hashlib.sha256(master_keys[0].encode()).hexdigest()[:8]


def database(data_dir: Path) -> dict[str, Any]:
    url = os.environ.get("DATABASE_URL")
    if not url:
        return Cluster(data_dir).django_settings()
    problem = CannotStart(
        "DATABASE_URL must name a PostgreSQL database, like postgres://USER:PASSWORD@HOST:5432/NAME, with any "
        "punctuation in the password percent-encoded. Unset it to use the embedded database."
    )
    if url.partition("://")[0] not in ("postgres", "postgresql"):
        raise problem
    try:
        settings = environ.Env.db_url_config(url)
    except ValueError:
        raise problem from None
    if not settings.get("NAME"):
        raise problem
    options = {"connect_timeout": 10} | settings.get("OPTIONS", {})
    return settings | {"ENGINE": "crm.runtime.outside_database", "OPTIONS": options}


def outside_broker_url() -> str:
    url = os.environ.get("CELERY_BROKER_URL", "")
    if url and not _is_broker(url):
        raise CannotStart(
            "CELERY_BROKER_URL must name a Redis server, like redis://HOST:6379/0. Unset it to use the embedded queues."
        )
    return url


def _is_broker(url: str) -> bool:
    try:
        return urlsplit(url).scheme in ("redis", "rediss", "redis+socket", "amqp", "amqps") and urlsplit(url).port != 0
    except ValueError:
        return False


def bucket() -> dict[str, str]:
    """Empty when media is kept in the data folder."""
    names = ("bucket", "prefix", "endpoint_url", "region", "access_key_id", "secret_access_key")
    given = {name: os.environ.get(f"S3_{name.upper()}", "").strip() for name in names}
    if not given["bucket"]:
        return {}
    if not re.fullmatch(r"[\w.-]{3,255}", given["bucket"], re.ASCII):
        raise CannotStart("S3_BUCKET must be a bucket's bare name, like wellsent-media. Unset it to use DATA_DIR.")
    if not (given["access_key_id"] and given["secret_access_key"]):
        raise CannotStart("S3_BUCKET needs both S3_ACCESS_KEY_ID and S3_SECRET_ACCESS_KEY.")
    endpoint_url = given["endpoint_url"].rstrip("/")
    if endpoint_url and not re.fullmatch(r"https?://([a-zA-Z0-9.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?(/\S*)?", endpoint_url):
        raise CannotStart("S3_ENDPOINT_URL must look like https://s3.example.com. Unset it to use Amazon's.")
    if not re.fullmatch(r"[a-zA-Z0-9-]*", given["region"]):
        raise CannotStart("S3_REGION must look like eu-west-1.")
    tidied = {"endpoint_url": endpoint_url, "prefix": given["prefix"].strip("/")}
    return given | tidied | {"region": given["region"] or "us-east-1"}


def worker_idle_seconds() -> int:
    """How long a worker with nothing to do keeps its process. 0 is for ever."""
    seconds = os.environ.get("WORKER_IDLE_SECONDS", "").strip() or "10"
    if not seconds.isdecimal():
        raise CannotStart(f"WORKER_IDLE_SECONDS is {seconds!r}. Set it to a whole number, or to 0 for no limit.")
    # The supervisor cannot see what waits in an outside broker.
    return 0 if outside_broker_url() else int(seconds)


def metrics_token() -> str:
    token = os.environ.get("METRICS_TOKEN", "").strip()
    if token and not re.fullmatch(r"[!-~]{16,}", token):
        raise CannotStart(
            "METRICS_TOKEN must be 16 or more characters with no spaces. `openssl rand -hex 24` makes one. "
            "Unset it to turn metrics off."
        )
    return token


def public_url() -> str:
    url = os.environ.get("PUBLIC_URL", "").strip().rstrip("/")
    if url and not _is_origin(url):
        raise CannotStart("PUBLIC_URL must be an address with no path, like https://crm.example.com.")
    return url


def _is_origin(url: str) -> bool:
    try:
        return bool(re.fullmatch(r"https?://[^\s/?#@]+", url) and urlsplit(url).hostname and urlsplit(url).port != 0)
    except ValueError:
        return False
