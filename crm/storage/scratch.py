"""Large files of one process. They are in the data folder, which is private, and on a disk where /tmp may be memory."""

import tempfile
import time
from contextlib import suppress
from typing import IO

from django.conf import settings

_ABANDONED_AFTER_SECONDS = 3600


def scratch_file(*, named: bool = False) -> IO[bytes]:
    """It goes when it is closed. A named one outlives a killed process, until another is made."""
    folder = settings.DATA_DIR / "run" / "scratch"
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for path in folder.iterdir():
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - _ABANDONED_AFTER_SECONDS:
                path.unlink()
    return (tempfile.NamedTemporaryFile if named else tempfile.TemporaryFile)(dir=folder)
