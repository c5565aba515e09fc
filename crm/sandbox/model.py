"""The figures of the optional model of Meta and its users. Meta publishes none of them, so all are invented."""

from dataclasses import astuple, dataclass

HOUR, DAY = 3600, 86_400


@dataclass(frozen=True)
class Kind:
    """A kind of person. Each figure is a chance from 0 to 1."""

    unreachable: float = 0  # drawn once for each person
    hides_reads: float = 0  # likewise: read receipts are off
    capped: float = 0  # drawn for each person and day
    # The rest are drawn for each message that arrives. Only marketing makes anybody opt out or block.
    reads: float = 0
    replies: float = 0
    opts_out: float = 0
    blocks: float = 0  # or reports; the sender is never told

    def __post_init__(self) -> None:
        if not all(0 <= chance <= 1 for chance in astuple(self)):
            raise ValueError("A kind's chances must be from 0 to 1.")


BUYER = Kind(unreachable=0.02, hides_reads=0.2, capped=0.05, reads=0.75, replies=0.02, opts_out=0.005, blocks=0.001)
STRANGER = Kind(unreachable=0.25, hides_reads=0.2, capped=0.15, reads=0.3, replies=0.002, opts_out=0.02, blocks=0.05)


@dataclass(frozen=True)
class Model:
    """Times are in seconds, on the sandbox's clock."""

    usual_kind: Kind = BUYER  # for a recipient who was given none

    # Each marketing message that a person got within `memory` adds this share to their chances to opt out and block.
    fatigue: float = 0.5
    memory: float = 6 * DAY

    # Each delay is exponential, with this mean.
    failure_delay: float = 10
    delivery_delay: float = 5
    offline_share: float = 0.15
    offline_delay: float = 3 * HOUR
    reading_delay: float = HOUR

    # Quality is blocks as a share of deliveries. Fewer blocks than `fewest_blocks` always count as green.
    quality_window: float = 7 * DAY
    fewest_blocks: int = 20
    yellow_at: float = 0.01
    red_at: float = 0.02
    # A block that leaves the number red restricts it, unless it is restricted already.
    restriction_lasts: float = 3 * DAY

    # A try while somebody is capped adds as long again, up to twice this from that try.
    cap_lasts: float = DAY
