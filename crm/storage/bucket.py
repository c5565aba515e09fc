"""An S3 bucket. Only the settings name this module, so that boto is loaded only where there is a bucket.

django-storages would download a whole file to read any part of it, and load boto's models again in each thread.
"""

import io
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import boto3
from boto3.s3.transfer import TransferConfig
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from django.core.files import File

from crm.storage.base import CHUNK_BYTES, Entry, MediaStorage, StorageRefused, StorageUnavailable
from crm.storage.scratch import scratch_file


class BucketStorage(MediaStorage):
    def __init__(
        self, *, bucket: str, prefix: str, endpoint_url: str, region: str, access_key_id: str, secret_access_key: str
    ) -> None:
        self._bucket, self._prefix = bucket, f"{prefix}/" if prefix else ""
        self._client = boto3.session.Session(access_key_id, secret_access_key, region_name=region).client(
            "s3",
            endpoint_url=endpoint_url or None,
            config=Config(
                connect_timeout=3,
                read_timeout=20,
                retries={"mode": "standard", "total_max_attempts": 2},
                max_pool_connections=20,
                # Only our own settings count, whatever this machine holds for other users of AWS.
                defaults_mode="standard",
                ignore_configured_endpoint_urls=True,
                # Many servers that are not Amazon's have no host name for each bucket, nor the newer checksums.
                s3={"addressing_style": "path" if endpoint_url else "auto"},
                request_checksum_calculation="when_required",
                response_checksum_validation="when_required",
            ),
        )

    def put(self, name: str, content: IO[bytes]) -> None:
        with _translated():
            self._client.upload_fileobj(_Remainder(content), **self._at(name), Config=TransferConfig(use_threads=False))

    def walk(self, folder: str = "") -> Iterator[Entry]:
        for page in self._pages(folder):
            for each in page.get("Contents", []):
                # Consoles make an empty object to stand for a folder.
                if not each["Key"].endswith("/"):
                    yield Entry(each["Key"].removeprefix(self._prefix), each["LastModified"])

    def listdir(self, path: str) -> tuple[list[str], list[str]]:
        folders, files = [], []
        for page in self._pages(path, Delimiter="/"):
            folders += [each["Prefix"].split("/")[-2] for each in page.get("CommonPrefixes", [])]
            files += [each["Key"].split("/")[-1] for each in page.get("Contents", [])]
        return folders, list(filter(None, files))

    def delete(self, name: str) -> None:
        with _translated():
            self._client.delete_object(**self._at(name))

    def delete_folder(self, folder: str) -> None:
        for entry in self.walk(folder):
            self.delete(entry.name)

    def exists(self, name: str) -> bool:
        try:
            self._about(name)
        except FileNotFoundError:
            return False
        return True

    def size(self, name: str) -> int:
        return self._about(name)["ContentLength"]

    def get_modified_time(self, name: str) -> datetime:
        return self._about(name)["LastModified"]

    @contextmanager
    def local_copy(self, name: str) -> Iterator[Path]:
        with scratch_file(named=True) as copy:
            with self.open(name) as content:
                shutil.copyfileobj(content, copy, CHUNK_BYTES)
            copy.flush()
            yield Path(copy.name)

    def _open(self, name: str, mode: str) -> File:
        download = _Download(self._client, self._at(name), self.size(name))
        file = File(io.BufferedReader(download, 2**16), name)
        file.size = download.size
        return file

    def _save(self, name: str, content: File) -> str:
        content.seek(0)
        self.put(name, content)
        return name

    def _about(self, name: str) -> dict[str, Any]:
        with _translated():
            return self._client.head_object(**self._at(name))

    def _pages(self, folder: str, **options: str) -> Iterator[dict[str, Any]]:
        prefix = self._prefix + (f"{folder}/" if folder else "")
        with _translated():
            yield from self._client.get_paginator("list_objects_v2").paginate(
                Bucket=self._bucket, Prefix=prefix, **options
            )

    def _at(self, name: str) -> dict[str, str]:
        return {"Bucket": self._bucket, "Key": self._prefix + name}


class _Download(io.RawIOBase):
    """Streams an object from wherever the reader has moved to."""

    def __init__(self, client: Any, place: dict[str, str], size: int) -> None:
        self._client, self._place, self.size = client, place, size
        self._position = 0
        self._body: IO[bytes] | None = None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self.size}[whence]
        if position != self._position:
            self._hang_up()
            self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        if self._position >= self.size:
            return 0
        with _translated():
            if self._body is None:
                self._body = self._client.get_object(**self._place, Range=f"bytes={self._position}-")["Body"]
            chunk = self._body.read(len(buffer))
        buffer[: len(chunk)] = chunk
        self._position += len(chunk)
        return len(chunk)

    def close(self) -> None:
        self._hang_up()
        super().close()

    def _hang_up(self) -> None:
        if self._body is not None:
            self._body.close()
            self._body = None


class _Remainder:
    """Given the file itself, boto would seek in it, which a backup's stream cannot do, and close it."""

    def __init__(self, content: IO[bytes]) -> None:
        self.read = content.read


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except ClientError as error:
        code = error.response.get("Error", {}).get("Code")
        if code in ("404", "NoSuchKey"):
            raise FileNotFoundError("The bucket has no such file") from None
        status = error.response.get("ResponseMetadata", {}).get("HTTPStatusCode", 500)
        is_passing = status >= 500 or status in (408, 429)
        raise (StorageUnavailable if is_passing else StorageRefused)(f"The bucket answered {code}") from error
    except BotoCoreError as error:
        raise StorageUnavailable(f"The bucket did not answer: {type(error).__name__}") from error
