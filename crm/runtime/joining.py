"""What a machine checks before it joins others, where a difference would otherwise show only now and then."""

import io
import logging
import os
import uuid

from django.conf import settings
from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from django.utils.crypto import salted_hmac

from crm.runtime.errors import CannotStart
from crm.storage.base import StorageRefused, StorageUnavailable, media_storage

logger = logging.getLogger(__name__)

_FINGERPRINT = "secret-key-fingerprint"
_MOST_SECONDS_APART = 2


def check_fit_to_join() -> None:
    if os.environ.get("DATABASE_URL"):
        check_secret_key()
        check_clock()
    if settings.S3_OPTIONS:
        check_bucket()


def check_secret_key() -> None:
    """A key that was set may have been changed on purpose. One that was generated here is nobody else's."""
    ours = salted_hmac(_FINGERPRINT, "", algorithm="sha256").hexdigest()
    if cache.get_or_set(_FINGERPRINT, ours, None) == ours:
        return
    if not os.environ.get("SECRET_KEY"):
        raise CannotStart(
            "This database has been served with another secret key, so people would keep being signed out. Give every "
            "machine the same SECRET_KEY: the contents of the first one's secret.key, or a new random value."
        )
    logger.warning("SECRET_KEY has changed since the last start. Give every machine the same one.")
    cache.set(_FINGERPRINT, ours, None)


def forget_secret_key() -> None:
    cache.delete(_FINGERPRINT)


def check_clock() -> None:
    """Leases and due times are written by one machine's clock and read by another's."""
    with connection.cursor() as cursor:
        asked = timezone.now()
        cursor.execute("SELECT clock_timestamp()")
        (theirs,) = cursor.fetchone()
    apart = max(asked - theirs, theirs - timezone.now()).total_seconds()
    if apart > _MOST_SECONDS_APART:
        logger.warning("This machine's clock is %.0f seconds from the database's. Run NTP on every machine.", apart)


def check_bucket() -> None:
    """A bucket that is only away must not keep messages and webhooks waiting."""
    storage, folder = media_storage(), f"checks/{uuid.uuid4().hex}"
    try:
        storage.put(f"{folder}/empty", io.BytesIO())
        storage.size(f"{folder}/empty")
        storage.delete_folder(folder)
    except (StorageRefused, FileNotFoundError) as error:
        raise CannotStart(
            f"Cannot keep files in S3_BUCKET ({error}). Check the S3_ settings, that the bucket exists, and that the "
            "key may list, read, write and delete in it."
        ) from None
    except StorageUnavailable as error:
        logger.warning("%s. Check S3_ENDPOINT_URL. Whatever needs a file waits for it.", error)
