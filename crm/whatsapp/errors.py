"""Meta's errors: its own words, and what each code means to a shop owner."""

import csv
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files

from crm.whatsapp.shapes import as_dict, as_integer, as_text

LONGEST_MESSAGE = 1000
PERMISSION_CODES = range(200, 300)


@dataclass(frozen=True)
class Explanation:
    code: int | None
    title: str
    # What the error is about: person, pair, request, template, number, account or platform.
    scope: str
    reason: str
    advice: str
    # When another try can succeed: never, after_fix, later or after_hold.
    retry: str
    known: bool


@dataclass(frozen=True)
class MetaError:
    code: int | None
    message: str

    @classmethod
    def parse(cls, error: object) -> "MetaError":
        """Read the `error` of a response, or one of a webhook's `errors`, whatever its shape."""
        fields = error if isinstance(error, dict) else {"message": error}
        data = fields.get("error_data")
        details = as_dict(data).get("details", data)
        said = [
            fields.get("title"),
            fields.get("message"),
            details,
            fields.get("details"),
            fields.get("error_user_msg"),
        ]
        return cls(as_integer(fields.get("code")), _each_once([as_text(part, LONGEST_MESSAGE) for part in said]))


def explain(code: int | None) -> Explanation:
    if code is None:
        return Explanation(
            code=None,
            title="No reason given",
            scope="platform",
            reason="Meta did not take the request, and gave no error code.",
            advice="Try again later. If it keeps happening, read Meta's check on the number's page.",
            retry="later",
            known=False,
        )
    if explanation := _catalogue().get(200 if code in PERMISSION_CODES else code):
        return replace(explanation, code=code)
    return Explanation(
        code=code,
        title="Unfamiliar error",
        scope="request",
        reason=f"Meta reported error {code}, which Wellsent does not know. Meta's own words are the best guide.",
        advice=f"Put right what Meta describes, then try again. If it is unclear, quote {code} to Meta's support.",
        retry="after_fix",
        known=False,
    )


def known_errors() -> list[Explanation]:
    return list(_catalogue().values())


@cache
def _catalogue() -> dict[int, Explanation]:
    lines = files("crm.whatsapp").joinpath("error_codes.csv").read_text(encoding="utf-8").splitlines()
    rows = {int(row.pop("code")): row for row in csv.DictReader(lines)}
    return {code: Explanation(code=code, known=True, **row) for code, row in rows.items()}


def _each_once(parts: list[str]) -> str:
    """Meta often repeats the title in the message, and the message in the details."""
    kept: list[str] = []
    for part in filter(None, parts):
        if not any(_within(part, earlier) for earlier in kept):
            kept = [*(earlier for earlier in kept if not _within(earlier, part)), part]
    sentences = [part if part[-1] in ".!?:" else f"{part}." for part in kept[:-1]]
    return " ".join(sentences + kept[-1:])[:LONGEST_MESSAGE]


def _within(part: str, whole: str) -> bool:
    return part.rstrip(".").casefold() in whole.casefold()
