"""From the names that people use to the things that they mean. When in doubt it lists the choices."""

import difflib
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from crm.mcp.answers import PAGE_SIZE
from crm.mcp.rest import Json, NotFound, Rest

CampaignName = Annotated[
    str, Field(max_length=200, description="The campaign's name or a part of it, or an id written as #12.")
]
NumberName = Annotated[
    str, Field(max_length=200, description="The business's own WhatsApp number, by its name or its digits.")
]
TemplateName = Annotated[str, Field(max_length=512, description="The template's name, such as weekly_offer.")]
Language = Annotated[str, Field(max_length=20, description="Meta's code for the template's language: en_US, hi…")]

_ID = re.compile(r"#?([0-9]{1,18})")


async def find_campaign(rest: Rest, name: str, *, unsent: bool = False) -> Json:
    """Without a name: the newest that has started, or with `unsent` the newest that has not."""
    if not (name := name.strip()):
        newest = await rest.rows("campaigns/", started=not unsent, page_size=1)
        if not newest:
            raise ToolError("No campaign is waiting to start." if unsent else "No campaign has been sent yet.")
        return newest[0]
    some = {"page_size": PAGE_SIZE + 1}
    by_id = _ID.fullmatch(name)
    found = [] if by_id and name.startswith("#") else await rest.rows("campaigns/", name=name, **some)
    if by_id and not found:
        with suppress(NotFound):
            return await rest.get(f"campaigns/{by_id[1]}/")
    found = found or await rest.rows("campaigns/", search=name, **some)
    return _the_one("campaign", name, found, [] if found else await rest.rows("campaigns/", **some), campaign_label)


def campaign_label(campaign: Json) -> str:
    day = (campaign["started_at"] or campaign["created_at"])[:10]
    return f"{campaign['name']} (#{campaign['id']}, {campaign['status']}, {day})"


async def find_numbers(rest: Rest, name: str = "") -> list[Json]:
    """The one that is named, or else all, oldest first."""
    numbers = (await rest.all_rows("channels/"))[::-1]
    if not numbers:
        raise ToolError("No WhatsApp number is connected. A person connects one in Wellsent, under Numbers.")
    if not name.strip():
        return numbers
    digits = re.sub(r"\D", "", name).lstrip("0")
    by_digits = [
        each for each in numbers if len(digits) > 3 and digits in re.sub(r"\D", "", each["display_phone_number"])
    ]
    found = by_digits or _called(name, numbers, "display_name")
    return [_the_one("number", name, found, numbers, number_label)]


def number_label(number: Json) -> str:
    return f"{number['display_name']} ({number['display_phone_number']})"


def only_number(numbers: list[Json]) -> Json:
    if len(numbers) > 1:
        raise ToolError(f"Give `number`, as there are several: {_listed(numbers, number_label)}.")
    return numbers[0]


async def find_template(rest: Rest, name: str, language: str, numbers: list[Json]) -> Json:
    accounts = {number["waba_id"]: number["id"] for number in numbers}
    every = [each for number in accounts.values() for each in await rest.all_rows("templates/", channel=number)]
    found = _called(name, [each for each in every if each["status"] != "DELETED"], "name")
    if found and language:
        if not (translated := _called(language, found, "language")):
            raise ToolError(f"That template is not in “{language}”. There are: {_listed(found, template_label)}.")
        found = translated
    if len({each["waba_id"] for each in found}) > 1:
        only_number([number for number in numbers if number["waba_id"] in {each["waba_id"] for each in found}])
    return _the_one("template", name, found, _nearest_first(name, every), template_label)


def template_label(template: Json) -> str:
    return f"{template['name']} (language {template['language']}, {template['category']}, {template['status']})"


async def find_segment_ids(rest: Rest, names: list[str]) -> list[str]:
    every = await rest.all_rows("segments/") if names else []
    return [
        _the_one("segment", name, _called(name, every, "name"), _nearest_first(name, every), _name)["id"]
        for name in names
    ]


def _called(name: str, rows: list[Json], key: str) -> list[Json]:
    """By the whole name if any has it, and otherwise by a part. "Weekly offer" is weekly_offer."""
    wanted = _plain(name)
    exact = [row for row in rows if row[key] == name] or [row for row in rows if _plain(row[key]) == wanted]
    return exact or [row for row in rows if wanted and wanted in _plain(row[key])]


def _the_one(kind: str, name: str, found: list[Json], others: list[Json], label: Callable[[Json], str]) -> Json:
    if len(found) > 1:
        raise ToolError(f"More than one {kind} fits “{name}”. Say which: {_listed(found, label)}.")
    if not found:
        choices = f"There are: {_listed(others, label)}." if others else "There are none yet."
        raise ToolError(f"No {kind} is called “{name}”. {choices}")
    return found[0]


def _nearest_first(name: str, rows: list[Json]) -> list[Json]:
    return sorted(rows, key=lambda row: -difflib.SequenceMatcher(None, _plain(name), _plain(row["name"])).ratio())


def _listed(rows: list[Json], label: Callable[[Json], str]) -> str:
    return "; ".join(map(label, rows[:PAGE_SIZE])) + "; and more" * (len(rows) > PAGE_SIZE)


def _name(row: Json) -> str:
    return row["name"]


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", " ", name).strip().casefold()
