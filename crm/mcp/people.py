"""The tool that follows one person's messages."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from crm.mcp.answers import PAGE_SIZE, Page, answer, picked, untrusted
from crm.mcp.finding import CampaignName, campaign_label, find_campaign, number_label
from crm.mcp.rest import Json, NotFound, Rest

_MOST_LABELS = 20


@dataclass(frozen=True)
class People:
    rest: Rest

    async def explain_person(
        self,
        person: Annotated[str, Field(max_length=200, pattern=r"\S", description="Their phone number, or their name.")],
        campaign: CampaignName = "",
        page: Page = 1,
    ) -> Json:
        """Says why one customer did or did not get a message, and whether they can be messaged now.

        With `campaign`, gives what became of that campaign's message to them. Without it, gives their history, newest
        first: each message with its plain reason, their replies, and changes to their consent.
        """
        found = await self.rest.rows("contacts/", phone=person)
        found = found or await self.rest.rows("contacts/", search=person, page_size=PAGE_SIZE + 1)
        if not found:
            raise ToolError(
                "No contact has that number or name, so Wellsent has no messages to them on record. "
                "Try the number with its country code."
            )
        if len(found) > 1:
            how_many = f"More than {PAGE_SIZE}" if len(found) > PAGE_SIZE else "Several"
            note = f"{how_many} contacts fit. Ask again with a phone."
            return answer(note=note, contacts=[_who(each) for each in found[:PAGE_SIZE]])
        contact = found[0]
        story = await (self._in_campaign(contact, campaign) if campaign.strip() else self._history(contact, page))
        if page > 1:
            return answer(person=_who(contact), **story)
        labels = {"lists": contact["sources"][:_MOST_LABELS], "tags": untrusted(", ".join(contact["tags"]))}
        about = _who(contact) | {"marketing_consent": contact["marketing"]} | labels
        return answer(person=about, **story, can_be_messaged_now=await self._reach(contact))

    async def _in_campaign(self, contact: Json, name: str) -> Json:
        campaign = await find_campaign(self.rest, name)
        about = {"campaign": campaign_label(campaign)}
        if rows := await self.rest.rows("deliveries/", campaign=campaign["id"], contact=contact["id"]):
            return about | {"message": await self._message(rows[0], {})}
        if not campaign["started_at"]:
            return about | {"reason": "This campaign has not started, so nobody has had it."}
        reason = "They were not in its audience when it started, which is when an audience is fixed."
        return about | {"reason": reason, "audience": campaign["audience"]}

    async def _history(self, contact: Json, page: int) -> Json:
        timeline = await self.rest.get(f"contacts/{contact['id']}/timeline/", page=page, page_size=PAGE_SIZE)
        templates: dict[str, str] = {}
        history = []
        for entry in timeline["results"]:
            kind, details = entry["kind"], entry[entry["kind"]]
            what = {"message": await self._message(details, templates)} if kind == "delivery" else _event(kind, details)
            history.append({"at": entry["at"]} | what)
        return {"history": history, "next_page": page + 1 if timeline["next"] else None}

    async def _message(self, delivery: Json, templates: dict[str, str]) -> Json:
        """`templates` keeps the names that have been looked up."""
        if (template := delivery["template"]) and template not in templates:
            templates[template] = "A deleted template"
            with suppress(NotFound):
                templates[template] = (await self.rest.get(f"templates/{template}/"))["name"]
        return {
            "template": templates.get(template),
            **picked(delivery, "outcome", "status", "reason", "advice", "error_code", "delivered_at", "read_at"),
            "meta_said": untrusted(delivery["meta_message"]),
        }

    async def _reach(self, contact: Json) -> list[Json]:
        reaches = (await self.rest.rows(f"contacts/{contact['id']}/reach/"))[:PAGE_SIZE]
        numbers = await self.rest.all_rows("channels/") if len(reaches) > 1 else []
        labels = {number["id"]: number_label(number) for number in numbers}
        return [
            {"from": labels.get(reach["channel"])}
            | {each["kind"]: picked(each, "answer", "reason", "lasts") for each in reach["answers"]}
            for reach in reaches
        ]


def _who(contact: Json) -> Json:
    return {"name": untrusted(contact["name"]), "phone": contact["phone"] or contact["user_id"]}


def _event(kind: str, details: Json) -> Json:
    if kind == "inbound":
        return {"they_wrote": untrusted(details["text"] or f"({details['kind']})")}
    if kind == "consent":
        return {"consent": picked(details, "action", "route") | {"evidence": untrusted(details["evidence"])}}
    if kind == "list":
        return {"joined_list": details["name"]}
    # What they bought and what staff noted explain no delivery, so the assistant is not given them.
    return {"event": kind}
