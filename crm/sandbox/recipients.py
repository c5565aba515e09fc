"""The people at the other end: who they are to Meta, and what a test has told them to do."""

import re
from dataclasses import dataclass, field
from typing import Any

import phonenumbers

from .model import Kind
from .seeding import draw, graph_id, pick

BSUID = re.compile(r"[A-Z]{2}\.[A-Za-z0-9.]{1,132}")
PHONE = re.compile(r"\+?[0-9 ()\-]+")
BEHAVIOURS = ("delivers", "reads", "replies", "opts_out", "capped", "unreachable", "stopped", "silent")
WAYS_TO_OPT_OUT = ("text", "button", "preference")
PROFILE_NAMES = ("Aarav", "Anika", "Dev", "Farah", "Ishaan", "Kavya", "Meera", "Neel", "Priya", "Rohan", "Sana", "Zoya")

# Meta's per-user marketing cap is off in the EEA, the UK, Japan and South Korea.
UNCAPPED_COUNTRIES = frozenset(
    {
        *("AT", "BE", "BG", "CY", "CZ", "DE", "DK", "EE", "ES", "FI", "FR", "GR", "HR", "HU", "IE", "IS", "IT"),
        *("LI", "LT", "LU", "LV", "MT", "NL", "NO", "PL", "PT", "RO", "SE", "SI", "SK", "GB", "JP", "KR"),
    }
)

# An error code for every message, or (code, times) for the next few.
Fault = int | tuple[int, int] | None


@dataclass(slots=True, eq=False)
class Recipient:
    seed: int = field(repr=False)
    key: str  # the number's digits as dialled today, or a BSUID for someone whose number nobody knows
    wa_id: str | None
    country: str
    name: str
    behaviour: str | None = None  # None leaves it to the crowd
    fail_with: Fault = None
    refuse_with: Fault = None
    reply_text: str | None = None
    opts_out_by: str | None = None
    preferences: dict[str, str] = field(default_factory=dict)  # "stop" or "resume", by portfolio id
    # Only the model of Meta reads these two.
    kind: Kind | None = None
    capped_until: float = 0

    def __setattr__(self, name: str, value: Any) -> None:
        if value is not None:
            _check_setting(name, value)
        object.__setattr__(self, name, value)

    @property
    def can_be_capped(self) -> bool:
        return self.country not in UNCAPPED_COUNTRIES

    def use_fault(self, name: str) -> int | None:
        """The code that `fail_with` or `refuse_with` holds for this message, counting it off."""
        fault = getattr(self, name)
        if fault is None or isinstance(fault, int):
            return fault
        code, times = fault
        setattr(self, name, (code, times - 1) if times > 1 else None)
        return code


def _check_setting(name: str, value: Any) -> None:
    if name == "behaviour" and value not in BEHAVIOURS:
        raise ValueError(f"behaviour must be one of {', '.join(BEHAVIOURS)}, not {value!r}.")
    if name == "opts_out_by" and value not in WAYS_TO_OPT_OUT:
        raise ValueError(f"opts_out_by must be one of {', '.join(WAYS_TO_OPT_OUT)}, not {value!r}.")
    if name in ("fail_with", "refuse_with"):
        match value:
            case int():
                pass
            case [int(), int(times)] if times > 0:
                pass
            case _:
                raise ValueError(f"{name} must be an error code, or (code, times), not {value!r}.")


class Directory:
    """Everyone the sandbox has met, by any form of their number or by BSUID."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._people: dict[str, Recipient] = {}
        self._portfolio_of_user_id: dict[str, str] = {}

    def find(self, address: str) -> Recipient:
        if BSUID.fullmatch(address):
            return self._people.get(address) or self._meet(address, None, address[:2])
        digits = digits_of(address)
        if not PHONE.fullmatch(address) or not 7 <= len(digits) <= 15:
            raise ValueError(f"{address!r} is neither a phone number nor a business-scoped user id.")
        key = _as_dialled(digits)
        return self._people.get(key) or self._meet(key, self._wa_id(key), country_of(key))

    def user_id(self, person: Recipient, portfolio_id: str) -> str:
        if BSUID.fullmatch(person.key):
            return person.key
        user_id = f"{person.country}.{graph_id(self._seed, portfolio_id, person.key)}"
        self._people[user_id] = person
        self._portfolio_of_user_id[user_id] = portfolio_id
        return user_id

    def is_foreign(self, user_id: str, portfolio_id: str) -> bool:
        """Whether this BSUID was given out to another portfolio."""
        return self._portfolio_of_user_id.get(user_id, portfolio_id) != portfolio_id

    def _meet(self, key: str, wa_id: str | None, country: str) -> Recipient:
        name = pick(PROFILE_NAMES, self._seed, key, "name")
        return self._people.setdefault(key, Recipient(self._seed, key, wa_id, country, name))

    def _wa_id(self, digits: str) -> str:
        if re.fullmatch(r"52\d{10}", digits):
            return "521" + digits[2:]
        if re.fullmatch(r"55\d\d9[6-9]\d{7}", digits) and draw(self._seed, digits, "older account") < 0.5:
            return digits[:4] + digits[5:]
        return digits


def digits_of(phone: str) -> str:
    return re.sub(r"[^0-9]", "", phone)


def _as_dialled(digits: str) -> str:
    if re.fullmatch(r"521\d{10}", digits):
        return "52" + digits[3:]
    if re.fullmatch(r"55\d\d[6-9]\d{7}", digits):
        return digits[:4] + "9" + digits[4:]
    if re.fullmatch(r"54[1-8]\d{9}", digits):
        return "549" + digits[2:]
    return digits


def country_of(digits: str) -> str:
    """Two letters, or ZZ when the number belongs to no country."""
    if digits.startswith("1"):
        # The area code alone tells the US from Canada and the Caribbean.
        area = phonenumbers.PhoneNumber(country_code=1, national_number=int(digits[1:4] + "2345678"))
        whole = phonenumbers.PhoneNumber(country_code=1, national_number=int(digits[1:]))
        return phonenumbers.region_code_for_number(whole) or phonenumbers.region_code_for_number(area) or "ZZ"
    for length in (1, 2, 3):
        regions = phonenumbers.COUNTRY_CODE_TO_REGION_CODE.get(int(digits[:length]))
        if regions and regions[0].isalpha():
            return regions[0]
    return "ZZ"
