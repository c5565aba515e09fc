"""How people behave when no test has told them what to do."""

from dataclasses import dataclass

from .recipients import Recipient
from .seeding import draw

REPLIES = (
    "Do you have this in medium?",
    "What is the price?",
    "Is delivery free?",
    "Lovely, thank you!",
    "Do you deliver to Pune?",
    "Is the shop open on Sunday?",
    "Can I pay cash on delivery?",
    "Does it come in blue?",
    "Please send more photos",
    "How long does delivery take?",
    "I'll come by this weekend 😊",
    "Is it pure cotton?",
    "Kitne ka hai?",
    "बहुत सुंदर!",
    "I'd like two of the cushion covers",
    "👍",
)


@dataclass(frozen=True)
class Crowd:
    """Shares from 0 to 1. Those who reply or opt out are among those who read."""

    unreachable: float = 0
    capped: float = 0  # drawn for each person, marketing template and day
    stopped: float = 0  # had already switched off marketing inside WhatsApp
    reads: float = 0
    replies: float = 0  # drawn for each person, template and day
    opts_out: float = 0
    delay: float = 0  # seconds over which a message's statuses and answer are spread

    def __post_init__(self) -> None:
        shares = (self.unreachable, self.capped, self.stopped, self.reads, self.replies, self.opts_out)
        if not all(0 <= share <= 1 for share in shares) or self.delay < 0:
            raise ValueError("A crowd's shares must be from 0 to 1, and its delay 0 seconds or more.")

    def obstacle(self, person: Recipient, template: str | None, day: int) -> str | None:
        """What would stand in the way of marketing to this person. Only "unreachable" stops other messages too."""
        if draw(person.seed, person.key, "unreachable") < self.unreachable:
            return "unreachable"
        if draw(person.seed, person.key, "stopped") < self.stopped:
            return "stopped"
        if person.can_be_capped and draw(person.seed, person.key, template, day) < self.capped:
            return "capped"
        return None

    def reaction(self, person: Recipient, template: str | None, day: int, marketing: bool) -> str:
        """What this person does with a message that reaches them."""
        interest = draw(person.seed, person.key, "interest")
        if interest < self.opts_out:
            return "opts_out" if marketing else "reads"
        readers = max(self.reads, self.replies + self.opts_out)
        if interest >= readers:
            return "delivers"
        replies = draw(person.seed, person.key, "reply", template, day) < self.replies / (readers - self.opts_out)
        return "replies" if replies else "reads"


REALISTIC = Crowd(unreachable=0.04, capped=0.08, stopped=0.003, reads=0.7, replies=0.06, opts_out=0.01, delay=20)
QUIET = Crowd()
