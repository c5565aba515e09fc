"""The real product and a sandbox, with the means to break them."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.faults.courier import Courier
from benchmarks.faults.judge import Blow
from benchmarks.faults.shop import OFFER, Shop
from crm.sandbox import Crowd, Sandbox, SandboxServer
from tests.migrated import CHECKOUT
from tests.product import Product, still_running, wait_until

ONE_SECONDS_WORTH = 80
# Slower than Meta usually is, so that a blow meets nearly as many calls in flight as the product ever allows.
LATENCY_SECONDS = 0.7
# More than can be in flight, so that no message meets two blows.
MESSAGES_BETWEEN_BLOWS = 100
CROWD = Crowd(unreachable=0.02, capped=0.04, reads=0.5, delay=2)


class Stage:
    """Whatever it starts is stopped by `stack`."""

    def __init__(self, stack: ExitStack, seed: int) -> None:
        self.stack = stack
        self.blows: list[Blow] = []
        self.clock_moved_by = self._clock_behind = 0
        self.sandbox = Sandbox(seed, clock=lambda: time.time() - self._clock_behind, crowd=CROWD)
        self.sandbox.latency = LATENCY_SECONDS
        self.meta = SandboxServer(self.sandbox, push_webhooks=False)
        self._meta_is_up = stack.enter_context(ExitStack())
        self.start_meta()

    def launch(self, people: int, seconds_ago: int = 0, **env: str) -> None:
        """With `seconds_ago`, the product and Meta live in the past until `start_again`."""
        if seconds_ago:
            self._clock_behind = seconds_ago
            paths = [str(Path(__file__).with_name("moved_clock")), str(CHECKOUT)]
            env |= {"PYTHONPATH": os.pathsep.join(paths), "CLOCK_BEHIND_SECONDS": str(seconds_ago)}
        self.product = self.stack.enter_context(Product(env=env | {"GRAPH_API_URL": self.meta.url}))
        self.courier = self.stack.enter_context(Courier(self.sandbox))
        self.shop = Shop(self.product, self.sandbox, self.courier, people)
        self.shop.open()
        self.shop.launch()

    @contextmanager
    def blow(self, name: str, most_in_doubt: int = ONE_SECONDS_WORTH) -> Iterator[None]:
        """Wait until the campaign is in full flow, with customers busy, and let the block break something."""
        self._await_messages(MESSAGES_BETWEEN_BLOWS // 2)
        self.shop.bustle()
        self._await_messages(MESSAGES_BETWEEN_BLOWS // 2 + self.sandbox.seed * 7 % 20)
        assert self.offers_left() > ONE_SECONDS_WORTH, f"The campaign was nearly over before: {name}"
        yield
        self.blows.append(Blow(name, most_in_doubt, self.sandbox.clock()))
        self.shop.bustle()

    def endure(self, seconds: float) -> None:
        """Customers do not wait for a fault to end."""
        self.shop.bustle()
        time.sleep(seconds)

    def offers_left(self) -> int:
        return len(self.shop.phones) - sum(message.template == OFFER for message in self.shop.number.messages)

    def kill(self, *parts: str) -> None:
        children = self.product.children()
        kill([process for part in parts for process in (children[part], *children[part].children(recursive=True))])

    def kill_everything(self) -> None:
        kill([psutil.Process(self.product.process.pid), *self.product.descendants()])
        self.product.process.wait()

    def start_again(self) -> None:
        """Start the stopped product, in the present."""
        print(self.product.log())
        self.clock_moved_by, self._clock_behind = self._clock_behind, 0
        self.product.env["PYTHONPATH"] = str(CHECKOUT)
        self.product.start()

    def stop_meta(self) -> None:
        self._meta_is_up.close()

    def start_meta(self) -> None:
        self._meta_is_up.enter_context(self.meta)

    def _await_messages(self, count: int) -> None:
        messages = self.shop.number.messages
        target = len(messages) + count
        wait_until(lambda: len(messages) >= target, "the campaign to go on by itself")


def kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: not still_running(processes), "the killed processes to end")
