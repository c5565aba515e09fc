from typing import Any

from django.db.backends.postgresql import base

# A machine that vanishes closes no connection. By default, the locks that it held would block the others for two hours.
_SESSION = """
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET jit = off
"""
# The same from our side, for a server that vanishes in a failover.
_CLIENT = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3, "tcp_user_timeout": 25_000}


class DatabaseWrapper(base.DatabaseWrapper):
    def get_connection_params(self) -> dict[str, Any]:
        return _CLIENT | super().get_connection_params()

    def init_connection_state(self) -> None:
        super().init_connection_state()
        # Not as options of the connection, which poolers refuse.
        self.connection.execute(_SESSION)
