"""Creates, starts and stops the cluster. It runs for as long as any process is inside `Cluster.in_use()`.

Three file locks make that safe between processes:
- users: shared by everyone who needs the server. Whoever gets it alone stops the server.
- starting: held by the one who is starting it.
- server: inherited by every PostgreSQL process, so it is free only when none is left.
"""

import hashlib
import json
import os
import re
import shutil
import signal
import socket
import stat
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from crm.runtime.errors import CannotStart
from crm.runtime.locks import is_locked, locked
from crm.runtime.postgres.account import Account, account_for
from crm.runtime.postgres.programs import find_programs

NAME = "wellsent"
# This only names the socket file: the server listens on no network address.
PORT = 5480
LONGEST_SOCKET_DIR = 80
# Under the plain C locale, ILIKE and lower() would ignore every letter outside ASCII.
LOCALES = ("C.UTF-8", "en_US.UTF-8")
START_SECONDS = 300
LARGEST_LOG_BYTES = 5_000_000
SERVER_SETTINGS = {
    "listen_addresses": "",
    "port": str(PORT),
    # Its launcher would be one more idle process.
    "max_logical_replication_workers": "0",
    "jit": "off",
    "timezone": "UTC",
    "wal_buffers": "16MB",
    "log_checkpoints": "off",
    # Statements, their errors and row details can hold customers' data.
    "log_min_messages": "log",
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}
THROWAWAY_SETTINGS = {"fsync": "off", "full_page_writes": "off", "synchronous_commit": "off"}


class Cluster:
    def __init__(self, data_dir: Path, *, durable: bool = True) -> None:
        self.folder = data_dir / "postgres"
        self.log = data_dir / "postgres.log"
        self.socket_dir = _socket_parent(data_dir) / "socket"
        self._durable = durable
        self._users_lock = data_dir / "run" / "postgres-users.lock"
        self._starting_lock = data_dir / "run" / "postgres-starting.lock"
        self._server_lock = data_dir / "run" / "postgres-server.lock"
        self._keeper: subprocess.Popen[bytes] | None = None

    def django_settings(self) -> dict[str, Any]:
        return {
            "ENGINE": "django.db.backends.postgresql",
            "NAME": NAME,
            "USER": NAME,
            "HOST": str(self.socket_dir),
            "PORT": PORT,
            # Left unset, a PGHOSTADDR in the environment would lead to some other server.
            "OPTIONS": {"hostaddr": ""},
        }

    def programs(self) -> Path:
        version_file = self.folder / "PG_VERSION"
        return find_programs(int(version_file.read_text()) if version_file.exists() else None)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        try:
            with locked(self._users_lock, shared=True):
                self.ensure_running()
                yield
        finally:
            self._stop_if_unused()

    def has_processes(self) -> bool:
        return is_locked(self._server_lock)

    def is_running(self) -> bool:
        status = self._status_lines()
        if len(status) < 8 or status[7].strip() != "ready":
            return False
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self.socket_dir / f".s.PGSQL.{PORT}")) == 0

    def ensure_running(self) -> None:
        """Start the server unless it is up, and wait until it answers. Call this only inside `in_use()`."""
        with locked(self._starting_lock):
            self._prepare_socket_dir()
            deadline = time.monotonic() + START_SECONDS
            launched = False
            while not self.is_running():
                if not self.has_processes():
                    if launched:
                        raise CannotStart(f"PostgreSQL did not start. {self._log_ending()}")
                    self._launch()
                    launched, deadline = True, time.monotonic() + START_SECONDS
                if time.monotonic() > deadline:
                    raise CannotStart(f"PostgreSQL does not answer. {self._log_ending()}")
                time.sleep(0.02)

    def _launch(self) -> None:
        programs, account = self.programs(), account_for(self.folder)
        if not self.folder.exists():
            self._create(programs, account)
        self._reap_keeper()
        if self.log.exists() and self.log.stat().st_size > LARGEST_LOG_BYTES:
            self.log.replace(self.log.with_suffix(".log.old"))
        self.log.touch(mode=0o600)
        with (
            locked(self._server_lock) as server_lock,
            account.reach(self.folder) as (folder, folder_descriptor),
            account.reach(self.socket_dir) as (socket_dir, socket_descriptor),
            self.log.open("ab") as log,
        ):
            # No server process is left, whatever has since been given the process id that these files name.
            (self.folder / "postmaster.pid").unlink(missing_ok=True)
            (self.socket_dir / f".s.PGSQL.{PORT}.lock").unlink(missing_ok=True)
            settings = SERVER_SETTINGS | {"unix_socket_directories": socket_dir}
            settings |= {} if self._durable else THROWAWAY_SETTINGS
            descriptors = [server_lock, folder_descriptor, socket_descriptor]
            command = [*account.wrapper, str(programs / "postgres"), "-D", folder]
            plan = {
                "command": command + [f"--{name}={value}" for name, value in settings.items()],
                "options": _process_options(account, descriptors),
                "users_lock": str(self._users_lock),
            }
            self._keeper = subprocess.Popen(
                [sys.executable, "-I", "-S", Path(__file__).with_name("keeper.py"), json.dumps(plan)],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=descriptors,
                start_new_session=True,
            )

    def _create(self, programs: Path, account: Account) -> None:
        """Build the cluster under another name, so that an interrupted first start leaves nothing half made."""
        draft = self.folder.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(mode=0o700)
        with locked(self._server_lock) as server_lock, account.reach(draft) as (folder, descriptor):

            def run(program: str, *arguments: str, script: str = "") -> subprocess.CompletedProcess[str]:
                command = [*account.wrapper, str(programs / program), *arguments]
                options = _process_options(account, [server_lock, descriptor])
                return subprocess.run(command, input=script, capture_output=True, text=True, **options)

            initdb = ["-D", folder, "-U", NAME, "--encoding=UTF8", "--auth-local=trust", "--auth-host=reject"]
            initdb += [] if self._durable else ["--no-sync"]
            for locale in LOCALES:
                result = run("initdb", *initdb, f"--locale={locale}")
                if "locale" not in result.stderr:
                    break
            if result.returncode == 0:
                single_user = ["--single", "-D", folder, "-c", "exit_on_error=on", *([] if self._durable else ["-F"])]
                result = run("postgres", *single_user, "postgres", script=f"CREATE DATABASE {NAME}\n")
        if result.returncode:
            raise CannotStart(f"PostgreSQL could not create its data in {self.folder}:\n{result.stderr.strip()}")
        draft.rename(self.folder)

    def _prepare_socket_dir(self) -> None:
        parent = self.socket_dir.parent
        parent.mkdir(mode=0o700, exist_ok=True)
        status = parent.lstat()
        owners = (os.geteuid(), self.folder.parent.stat().st_uid)
        if not stat.S_ISDIR(status.st_mode) or status.st_uid not in owners:
            raise CannotStart(f"{parent} belongs to another user. Remove it, or choose a shorter DATA_DIR.")
        parent.chmod(0o700)
        self.socket_dir.mkdir(mode=0o700, exist_ok=True)

    def _stop_if_unused(self) -> None:
        try:
            with locked(self._users_lock, wait=False):
                self._stop()
        except BlockingIOError:
            # Either others still use the server, or its keeper is already stopping it: then this waits for that.
            with locked(self._users_lock, shared=True):
                pass
        self._reap_keeper()

    def _stop(self) -> None:
        while self.has_processes():
            if status := self._status_lines():
                with suppress(ProcessLookupError):
                    os.kill(abs(int(status[0])), signal.SIGINT)
            time.sleep(0.05)

    def _reap_keeper(self) -> None:
        if self._keeper and not self.has_processes():
            self._keeper.wait()

    def _status_lines(self) -> list[str]:
        try:
            return (self.folder / "postmaster.pid").read_text(errors="replace").splitlines()
        except FileNotFoundError:
            return []

    def _log_ending(self) -> str:
        lines = self.log.read_text(errors="replace").splitlines() if self.log.exists() else []
        return "\n".join([f"Its log, {self.log}, ends:", *lines[-5:]])


def embedded_cluster(data_dir: Path) -> Cluster | None:
    return None if os.environ.get("DATABASE_URL") else Cluster(data_dir)


def _socket_parent(data_dir: Path) -> Path:
    """A socket's path is limited to about 100 bytes, and PostgreSQL reads commas and spaces in it as separators."""
    inside = data_dir / "run"
    if len(str(inside)) <= LONGEST_SOCKET_DIR and re.fullmatch(r"[\w./-]+", str(inside), re.ASCII):
        return inside
    return Path("/tmp") / f"wellsent-{hashlib.sha256(bytes(data_dir)).hexdigest()[:16]}"


def _process_options(account: Account, descriptors: list[int]) -> dict[str, Any]:
    return {
        "user": account.uid,
        "group": account.gid,
        "extra_groups": None if account.uid is None else [],
        "pass_fds": descriptors,
        "cwd": "/",
        # Neither our secrets nor somebody's PG* variables reach the server.
        "env": {"LC_ALL": "C"} | {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ},
    }
