"""What becomes of an accepted message when the model of Meta is on."""

import math

from .cloud import Sandbox
from .conversation import Conversation
from .fate import Journey
from .number import PEOPLE_PER_DAY
from .outbox import Update
from .record import Message
from .reputation import Reputation
from .seeding import draw
from .templates import Template

SENT_AFTER_SECONDS = 1
ANSWERED_AFTER_SECONDS = 20


class ModelledJourney(Journey):
    def __init__(
        self,
        sandbox: Sandbox,
        conversation: Conversation,
        message: Message,
        template: Template | None,
        endpoint: str,
        reputation: Reputation,
    ) -> None:
        super().__init__(sandbox, conversation, message, template, endpoint)
        self.reputation, self.model = reputation, reputation.model
        self.kind = self.person.kind or self.model.usual_kind

    def updates(self) -> list[Update]:
        message, status, reputation = self.message, self.conversation.status, self.reputation
        if (code := self._failure() or self._over_the_limit()) is not None:
            return [status(message, "failed", message.at + self._delay(self.model.failure_delay), error_code=code)]
        sent = status(message, "sent", message.at + SENT_AFTER_SECONDS, self._pricing())
        if reputation.has_blocked(self.person.key, message.at):
            return [sent]
        is_offline = self._draw("offline") < self.model.offline_share
        arrives = sent.due + self._delay(self.model.offline_delay if is_offline else self.model.delivery_delay)
        reputation.note_delivery(arrives)
        return [sent, status(message, "delivered", arrives, self._pricing()), *self._reaction(arrives)]

    def _reaction(self, arrives: float) -> list[Update]:
        kind, seen = self.kind, arrives + self._delay(self.model.reading_delay, "reading")
        annoyance = self._annoyance(arrives)
        if self._draw("blocks") < kind.blocks * annoyance:
            self.reputation.note_block(self.person.key, seen)
        if self._draw("opts out") < kind.opts_out * annoyance:
            reaction = "opts_out"
        elif self._draw("replies") < kind.replies:
            reaction = "replies"
        elif self._draw("reads") < kind.reads:
            reaction = "reads"
        else:
            return []
        hides_reads = draw(self.person.seed, self.person.key, "hides reads") < kind.hides_reads
        receipt = [] if hides_reads else [self.conversation.status(self.message, "read", seen)]
        return receipt + self._answer(reaction, seen + ANSWERED_AFTER_SECONDS)

    def _annoyance(self, arrives: float) -> float:
        if not self.marketing:
            return 0
        received = self.reputation.marketing_received[self.person.key]
        lately = sum(at > arrives - self.model.memory for at in received)
        received.append(arrives)
        return 1 + self.model.fatigue * lately

    def _obstacle(self) -> str | None:
        person, now, lasts = self.person, self.message.at, self.model.cap_lasts
        if draw(person.seed, person.key, "unreachable") < self.kind.unreachable:
            return "unreachable"
        if not self.marketing or not person.can_be_capped or self.conversation.window_is_open(now):
            return None
        if now < person.capped_until:
            person.capped_until = min(person.capped_until + lasts, now + 2 * lasts)
        elif draw(person.seed, person.key, "capped", self.day) < self.kind.capped:
            person.capped_until = now + lasts
        return "capped" if now < person.capped_until else None

    def _over_the_limit(self) -> int | None:
        portfolio, now = self.conversation.number.account.portfolio, self.message.at
        if self.conversation.window_is_open(now):
            return None
        limit = PEOPLE_PER_DAY.get(portfolio.messaging_limit, math.inf)
        return None if portfolio.reach.admits(self.person.key, limit, now) else 131048

    def _draw(self, what: str) -> float:
        return draw(*self.occasion, what)

    def _delay(self, mean: float, of: str = "arrival") -> float:
        return -mean * math.log(1 - self._draw(f"delay of {of}"))
