"""The web server's process."""

from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from crm.runtime.address import Address
from crm.runtime.spare_connections import SpareConnections

THREADS = 24


class _InThisProcess(MPServer):
    """Granian would keep a second process only to watch the first, which the supervisor does already."""

    def _spawn_workers(self, spawn_target: Any, target_loader: Any) -> None:
        self._spawn_worker(idx=0, target=spawn_target, callback_loader=target_loader).inner.run()
        self.signal_handler_interrupt()


def run(address: Address) -> None:
    SpareConnections().install()
    _InThisProcess(
        "crm.wsgi:application",
        interface=Interfaces.WSGI,
        address=address.ip,
        port=address.port,
        # Webhooks wait on theirs for a shared commit. Any other thread at work holds a database connection.
        blocking_threads=THREADS,
        websockets=False,
        # Through our own formatter. There is no access log, as addresses hold secrets.
        log_dictconfig={"handlers": {}, "loggers": {"_granian": {"propagate": True}}},
        log_level=LogLevels.error,
    ).serve()
