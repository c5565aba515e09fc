"""What the product does about each of Meta's error codes. A code means the same in a response and in a webhook."""

from enum import Enum, auto

from crm.whatsapp.holds import SPAM

CAPPED, OPTED_OUT, UNREACHABLE, PACING_DROP = 131049, 131050, 131026, 135000
# Meta says that its cap on marketing (131049) is off in the EEA, the UK, Japan and South Korea.
_EEA = "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IS IT LI LT LU LV MT NL NO PL PT RO SE SI SK"
UNCAPPED_COUNTRIES = frozenset([*_EEA.split(), "GB", "JP", "KR"])


class Treatment(Enum):
    # The delivery fails.
    FAIL = auto()
    HOLD_PERSON = auto()
    OPT_OUT = auto()
    MARK_UNREACHABLE = auto()
    COUNT_AS_SPAM = auto()
    # The message stays queued.
    SLOW_DOWN = auto()
    BACK_OFF = auto()
    TRY_A_FEW_TIMES = auto()
    HOLD_TEMPLATE = auto()
    HOLD_CHANNEL = auto()
    USE_MARKETING_API = auto()


_CODES = {
    Treatment.HOLD_PERSON: [CAPPED],
    Treatment.OPT_OUT: [OPTED_OUT],
    Treatment.MARK_UNREACHABLE: [UNREACHABLE],
    Treatment.COUNT_AS_SPAM: [SPAM],
    Treatment.SLOW_DOWN: [4, 80007, 130429, 131057, 2494100],
    Treatment.BACK_OFF: [131056, 134101],
    Treatment.TRY_A_FEW_TIMES: [1, 2, 131000, 131016, 133004],
    Treatment.HOLD_TEMPLATE: [132000, 132001, 132007, 132012, 132015, 132016, 132068, 132069],
    Treatment.HOLD_CHANNEL: [
        0,
        3,
        10,
        33,
        190,
        *range(200, 300),
        368,
        131005,
        131031,
        131037,
        131042,
        131045,
        131064,
        133010,
    ],
    Treatment.USE_MARKETING_API: [131063],
}
_BY_CODE = {code: treatment for treatment, codes in _CODES.items() for code in codes}


def treatment_of(code: int | None, *, held_by_meta: bool = False) -> Treatment:
    # After Meta has held a message, this code means that it stopped the whole portfolio.
    if code == PACING_DROP and held_by_meta:
        return Treatment.HOLD_CHANNEL
    return Treatment.FAIL if code is None else _BY_CODE.get(code, Treatment.FAIL)
