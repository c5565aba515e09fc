import os
import signal

import pytest

from crm.runtime import supervisor
from crm.runtime.pulse import Pulse
from tests.product import wait_until


class Sleepers:
    """A family whose children give no pulse."""

    def __init__(self, deaf_to):
        self._deaf_to = deaf_to

    def fork(self, *_):
        options = {"setsid": True, "setsigmask": self._deaf_to, "setsigdef": [signal.SIGTERM]}
        return os.posix_spawnp("sleep", ["sleep", "600"], os.environ, **options)


@pytest.mark.parametrize(
    ("deaf_to", "grace", "ended_by"), [([], 600, signal.SIGTERM), ([signal.SIGTERM], 0, signal.SIGKILL)]
)
def test_a_stalled_part_may_finish_its_calls_before_it_is_killed(deaf_to, grace, ended_by, tmp_path, monkeypatch):
    monkeypatch.setattr(supervisor, "REPLACE_AFTER_SECONDS", 0)
    monkeypatch.setattr(supervisor, "STALLED_GRACE_SECONDS", grace)
    child = supervisor.Child(Sleepers(deaf_to), "sending", print, pulse=Pulse(tmp_path, "sending"))
    child.start()
    try:
        wait_until(lambda: child.keep_alive() or child.deaths, "its end")
        assert child.exit_code == -ended_by
    finally:
        child.kill()
