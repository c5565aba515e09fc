"""Who PostgreSQL runs as. It refuses to be root, and we never add a user or open up a folder for it."""

import os
import pwd
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from crm.runtime.errors import CannotStart

UNSHARE = ("unshare", "--user", "--map-user=1000", "--map-group=1000")
UNPRIVILEGED_USERS = ("postgres", "nobody")


@dataclass(frozen=True)
class Account:
    """Either ourselves, perhaps behind a `wrapper` command that hides root, or another user."""

    wrapper: tuple[str, ...] = ()
    uid: int | None = None
    gid: int | None = None

    @contextmanager
    def reach(self, folder: Path) -> Iterator[tuple[str, int]]:
        """Hand `folder` over, and yield a path by which a child that inherits the descriptor can use it."""
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            if self.uid is None or self.gid is None:
                yield str(folder), descriptor
                return
            if folder.stat().st_uid != self.uid:
                for path in (*folder.rglob("*"), folder):
                    os.chown(path, self.uid, self.gid, follow_symlinks=False)
            # The other user cannot pass through our private folders, but can start from one that is already open.
            yield f"/proc/self/fd/{descriptor}", descriptor
        finally:
            os.close(descriptor)


def account_for(cluster_dir: Path) -> Account:
    if os.geteuid() != 0:
        return Account()
    if not Path("/proc/self/fd").is_dir():
        raise CannotStart("PostgreSQL cannot run as root on this system. Run Wellsent as an ordinary user.")
    if cluster_dir.exists() and (status := cluster_dir.stat()).st_uid != 0:
        return Account(uid=status.st_uid, gid=status.st_gid)
    if _can_unshare():
        return Account(wrapper=UNSHARE)
    users = {user.pw_name: user for user in pwd.getpwall()}
    for name in UNPRIVILEGED_USERS:
        if name in users:
            return Account(uid=users[name].pw_uid, gid=users[name].pw_gid)
    raise CannotStart("PostgreSQL cannot run as root. Run Wellsent as an ordinary user, or set DATABASE_URL.")


def _can_unshare() -> bool:
    try:
        return subprocess.run([*UNSHARE, "true"], capture_output=True).returncode == 0
    except OSError:
        return False
