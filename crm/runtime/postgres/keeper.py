"""Runs the PostgreSQL server, and stops it when its last user has gone, even one that was killed.

This is a script for a bare interpreter, to stay small. Its one argument is JSON, written by `Cluster`.
"""

import fcntl
import json
import os
import signal
import subprocess
import sys
import threading


def stop_when_unused(server: subprocess.Popen[bytes], users_lock: int) -> None:
    # The lock is kept until this process ends, so a newcomer waits for the shutdown to finish.
    fcntl.flock(users_lock, fcntl.LOCK_EX)
    server.send_signal(signal.SIGINT)


def main() -> int:
    plan = json.loads(sys.argv[1])
    users_lock = os.open(plan["users_lock"], os.O_RDONLY)
    server = subprocess.Popen(plan["command"], **plan["options"])
    signal.signal(signal.SIGTERM, lambda *_: server.send_signal(signal.SIGINT))
    threading.Thread(target=stop_when_unused, args=(server, users_lock), daemon=True).start()
    return server.wait()


if __name__ == "__main__":
    sys.exit(main())
