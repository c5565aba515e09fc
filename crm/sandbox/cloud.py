"""The sandbox as a whole: its numbers, its people, its clock and its waiting webhooks."""

import math
import threading
import time
from collections.abc import Callable

from .accounts import Account, App, Portfolio
from .crowd import REALISTIC, Crowd
from .media import Shelf
from .model import Model
from .number import Number
from .outbox import Outbox, Webhook
from .recipients import Directory, Recipient
from .record import Call
from .reputation import Reputation
from .seeding import digest, graph_id
from .templates import Template, sample_templates


def _wall_clock() -> float:
    # Looked up on each use, so that a test can move it.
    return time.time()


class Sandbox:
    def __init__(
        self,
        seed: int = 0,
        clock: Callable[[], float] = _wall_clock,
        crowd: Crowd = REALISTIC,
        model: Model | None = None,
    ) -> None:
        self.seed = seed
        self.clock = clock
        self.crowd = crowd
        self._model = model  # takes the crowd's place
        self.latency = 0.0  # seconds between taking a send and answering it
        self.on_call: Callable[[Call], object] | None = None
        self.us_marketing_paused = True
        self.review_seconds: float | None = None  # None leaves a submitted template pending until a test decides
        self.shelf = Shelf()
        self.numbers: dict[str, Number] = {}
        self.accounts: dict[str, Account] = {}
        self.directory = Directory(seed)
        self.outbox = Outbox(seed)
        self._apps: dict[str, App] = {}
        self._portfolios: dict[str, Portfolio] = {}
        self._reviews: dict[Template, tuple[float, Number]] = {}
        self._lock = threading.Lock()

    def add_number(
        self,
        display_phone_number: str | None = None,
        verified_name: str = "Sample Shop",
        throughput: str = "STANDARD",
        registered: bool = True,
        pin: str | None = None,
        waba_id: str | None = None,
        app_secret: str | None = None,
        portfolio_id: str | None = None,
        currency: str = "INR",
    ) -> Number:
        """Pass another number's `waba_id`, `app_secret` or `portfolio_id` to share its account, app or portfolio."""
        with self._lock:
            position = len(self.numbers)
            waba_id = waba_id or graph_id(self.seed, position, "account")
            sibling = next(iter(self.numbers_of(waba_id)), None)
            if sibling is None:
                portfolio_id = portfolio_id or graph_id(self.seed, position, "portfolio")
                portfolio = self._portfolios.setdefault(portfolio_id, Portfolio(portfolio_id, verified_name))
                self.accounts[waba_id] = Account(waba_id, verified_name, portfolio, currency)
            secret = app_secret or (sibling.app_secret if sibling else digest(self.seed, position, "secret").hex()[:32])
            number = Number(
                phone_number_id=graph_id(self.seed, position, "number"),
                display_phone_number=display_phone_number or f"+91 55500 {10_000 + position}",
                verified_name=verified_name,
                access_token="EAA" + digest(self.seed, position, "token").hex(),
                account=self.accounts[waba_id],
                app=self._apps.setdefault(secret, App(graph_id(self.seed, position, "app"), secret)),
                throughput=throughput,
                registered=registered,
                pin=pin,
                clock=lambda: self.clock(),
                directory=self.directory,
                outbox=self.outbox,
                shelf=self.shelf,
                reputation=Reputation(self._model) if self._model else None,
            )
            if sibling is None:
                for name, category, status, components in sample_templates():
                    number.add_template(name, category, components, status=status)
            # Replaced, not changed, so that the serving thread can read it without the lock.
            self.numbers = self.numbers | {number.phone_number_id: number}
            return number

    def numbers_of(self, waba_id: str) -> list[Number]:
        return [number for number in self.numbers.values() if number.waba_id == waba_id]

    def recipient(self, phone: str) -> Recipient:
        """The person with this number, in any of its forms, or with this BSUID."""
        return self.directory.find(phone)

    def shape_webhooks(self, batch_size: int = 100, repeat: float = 0, shuffle: bool = False) -> None:
        """The most updates in one webhook, the share of updates that come twice, and whether their order is mixed."""
        if not isinstance(batch_size, int) or not 1 <= batch_size <= 1000 or not 0 <= repeat <= 1:
            raise ValueError("batch_size must be from 1 to 1,000, and repeat from 0 to 1.")
        self.outbox.batch_size, self.outbox.repeat, self.outbox.shuffle = batch_size, repeat, shuffle

    def await_review(self, number: Number, template: Template) -> None:
        if self.review_seconds is not None:
            self._reviews[template] = self.clock() + self.review_seconds, number

    def take_webhooks(self, everything: bool = False) -> list[Webhook]:
        """Hand over the webhooks that are due, or with `everything` the future ones too."""
        for template, (due, number) in list(self._reviews.items()):
            taken = self._reviews.pop(template, None) if everything or due <= self.clock() else None
            if taken and template.status == "PENDING":
                number.reviewer.review(template)
        return self.outbox.take(math.inf if everything else self.clock())
