"""The background parts that `wellsent serve` runs, and how each tells the others that it is ready."""

import os
from contextlib import ExitStack
from pathlib import Path

from crm.runtime.locks import is_locked, locked

# Each queue has a worker of its own, so that an import cannot delay a STOP.
QUEUE_SLOTS = {"sending": 8, "webhooks": 2, "general": 4}
BACKGROUND_PARTS = ("beat", *QUEUE_SLOTS)
ALL_PARTS = ("web", *BACKGROUND_PARTS)
# What `serve --only` takes.
PARTS_BY_NAME = {
    "web": ("web",),
    "worker": tuple(QUEUE_SLOTS),
    "scheduler": ("beat",),
    **{queue: (queue,) for queue in QUEUE_SLOTS},
}
PARTS_VARIABLE = "WELLSENT_PARTS"
# Holds a part's name in the environment of each process that the supervisor starts.
PART_VARIABLE = "WELLSENT_PART"

_held_until_exit = ExitStack()


def announce_ready(data_dir: Path) -> None:
    if part := os.environ.get(PART_VARIABLE):
        _held_until_exit.enter_context(locked(_ready_lock(data_dir, part)))


def parts_not_ready(data_dir: Path) -> list[str]:
    """Outside `wellsent serve` this is empty: whoever runs the parts watches them."""
    here = os.environ.get(PARTS_VARIABLE, "").split()
    return [part for part in BACKGROUND_PARTS if part in here and not is_locked(_ready_lock(data_dir, part))]


def _ready_lock(data_dir: Path, part: str) -> Path:
    return data_dir / "run" / f"ready-{part}.lock"
