"""The tools that help to write: checking a template's words, and saving a campaign for a person to launch."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, ConfigDict, Field

from crm.mcp import finding
from crm.mcp.answers import answer, picked
from crm.mcp.finding import Language, NumberName, TemplateName
from crm.mcp.reporting import forecast_of
from crm.mcp.rest import Json, Rest

_VARIABLE = re.compile(r"\{\{(\w+)\}\}")
# These fall back on the template's own sample.
_FILES = ("image", "video", "document")


class Group(BaseModel):
    """Everyone who is on any of these lists, has any of these tags, or is in any of these segments. All by name."""

    # A misspelt part would otherwise be dropped, and leave another audience than was meant.
    model_config = ConfigDict(extra="forbid")

    lists: list[str] = Field(default=[], max_length=20)
    tags: list[str] = Field(default=[], max_length=20)
    segments: list[str] = Field(default=[], max_length=20)


@dataclass(frozen=True)
class Writing:
    rest: Rest

    async def check_template(
        self,
        template: TemplateName = "",
        body: Annotated[str, Field(description="New wording, with variables such as {{first_name}} or {{1}}.")] = "",
        category: Annotated[
            Literal["MARKETING", "UTILITY"], Field(description="Of new wording. UTILITY is about an order or account.")
        ] = "MARKETING",
        heading: str = "",
        footer: str = "",
        quick_replies: Annotated[list[str] | None, Field(description="The labels of its reply buttons.")] = None,
        language: Language = "",
        number: NumberName = "",
    ) -> Json:
        """Checks a WhatsApp template's wording. Give `template` for one that exists, or `body` for new words.

        Gives what Meta would refuse, the promotional words that would make it reclassify a utility template as
        marketing, and advice that lowers blocks and reports. For an existing template it also gives its text, its
        variables and why it was rejected. Nothing is saved or sent to Meta, and passing does not promise approval.
        """
        if bool(template.strip()) == bool(body.strip()):
            raise ToolError("Give either `template`, the name of one that exists, or `body`, new wording.")
        numbers = await finding.find_numbers(self.rest, number)
        if template.strip():
            found = await finding.find_template(self.rest, template, language, numbers)
            review = await self.rest.get(f"templates/{found['id']}/content-check/")
            return answer(**_described(found), **_advice(review))
        # A name and examples are asked for when it is submitted, and are no part of its wording.
        keys = [*_VARIABLE.findall(body), *(f"header.{name}" for name in _VARIABLE.findall(heading))]
        review = await self.rest.check_wording(
            {"channel": numbers[0]["id"], "name": "wording_being_checked", "examples": dict.fromkeys(keys, "x")}
            | {"category": category, "language": language or "en", "body": body, "footer": footer}
            | {"header": "text" if heading else "none", "header_text": heading}
            | {"buttons": [{"kind": "quick_reply", "text": label} for label in quick_replies or []]}
        )
        return answer(
            keeps_metas_format_rules=not any(each["blocks"] for each in review["problems"]),
            must_change=[each["message"] for each in review["problems"] if each["blocks"]],
            risks=[each["message"] for each in review["problems"] if not each["blocks"]],
            **_advice(review),
        )

    async def draft_campaign(
        self,
        name: Annotated[str, Field(max_length=200, pattern=r"\S", description="One that no campaign has yet.")],
        template: TemplateName,
        audience: Annotated[Literal["everyone"] | Group, Field(description="Those without consent are left out.")],
        exclude: Group | None = None,
        variables: Annotated[
            dict[str, str | dict[str, str]] | None,
            Field(
                description='By the keys that check_template lists. Each is a text, or a contact field: {"1": '
                '{"field": "first_name", "fallback": "there"}, "2": "20%"}.'
            ),
        ] = None,
        language: Language = "",
        number: NumberName = "",
    ) -> Json:
        """Saves a new campaign as a draft, from an existing template, and gives its forecast and its page.

        Nothing is sent or scheduled, and no tool can do either: give the person the `url`, where they review the
        draft, change it and launch it. `number` and `language` are needed only when there is a choice.
        """
        if taken := await self.rest.rows("campaigns/", name=name.strip(), page_size=1):
            raise ToolError(f"There is already {finding.campaign_label(taken[0])}. Use that one, or another name.")
        numbers = await finding.find_numbers(self.rest, number)
        found = await finding.find_template(self.rest, template, language, numbers)
        sender = finding.only_number([each for each in numbers if each["waba_id"] == found["waba_id"]])
        _must_fill(found, variables or {})
        if audience == Group():
            raise ToolError('The audience names no list, tag or segment. Name one, or give "everyone".')
        who = {} if audience == "everyone" else await self._parts(audience)
        if exclude:
            who["exclude"] = await self._parts(exclude)
        draft = await self.rest.save_draft(
            {"name": name, "channel": sender["id"], "template": found["id"], "audience": who, "variables": variables}
        )
        try:
            outlook = {"url": await self.rest.page_of(draft), "forecast": await forecast_of(self.rest, draft)}
        except ToolError as error:
            outlook = {"note": f"The draft is saved under Campaigns, but its forecast could not be read. {error}"}
        return answer(
            saved=finding.campaign_label(draft),
            template=finding.template_label(found),
            number=finding.number_label(sender),
            next_step="Nothing has been sent. A person reviews this draft and launches it in Wellsent.",
            **outlook,
        )

    async def _parts(self, group: Group) -> Json:
        for tag in group.tags:
            if not tag.strip() or not await self.rest.rows("contacts/", tag=tag, page_size=1):
                raise ToolError(f"No contact has the tag “{tag}”. Check its spelling and its capitals.")
        segments = await finding.find_segment_ids(self.rest, group.segments)
        return {"sources": group.lists, "tags": group.tags, "segments": segments}


def _must_fill(template: Json, given: Json) -> None:
    missing = [each for each in template["variables"] if each["key"] not in given and each["kind"] not in _FILES]
    if missing:
        wanted = "; ".join(f"“{each['key']}” ({each['description']}, such as “{each['example']}”)" for each in missing)
        body = _words(template).get("body")
        raise ToolError(f"Nothing was saved. Give `variables` for {wanted}. The message is: {body}")


def _words(template: Json) -> Json:
    return {str(part.get("type")).lower(): part["text"] for part in template["components"] if "text" in part}


def _described(template: Json) -> Json:
    return {
        "template": finding.template_label(template),
        "text": _words(template),
        "variables": [picked(each, "key", "kind", "example") for each in template["variables"]],
        **picked(template, "quality", "earlier_category", "rejection", "unsupported_reason"),
    }


def _advice(review: Json) -> Json:
    return {
        "note": None if review["knows_language"] else "The check can miss promotion in this language.",
        "promotional_words": review["promotional_words"],
        "advice": [picked(each, "title", "advice") for each in review["advice"] if not each["passed"]],
        "passed": [each["title"] for each in review["advice"] if each["passed"]],
    }
