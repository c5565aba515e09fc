"""The tools that give a campaign's figures, before and after it is sent."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from mcp.server.mcpserver.exceptions import ToolError
from pydantic import Field

from crm.mcp.answers import Page, answer, money, paged, picked, without_zeros
from crm.mcp.finding import CampaignName, campaign_label, find_campaign
from crm.mcp.rest import Json, Rest

_USUAL_DAYS = 30
_LINE_FIGURES = ("messages", "delivered", "read", "replied", "opted_out", "orders")


@dataclass(frozen=True)
class Reporting:
    rest: Rest

    async def campaign_report(
        self,
        campaign: CampaignName = "",
        by: Annotated[
            Literal["reason", "list", "country", "template", "segment"], Field(description="How to break it down.")
        ] = "reason",
        page: Page = 1,
    ) -> Json:
        """How a campaign that has started went. Without a name, the latest.

        Gives a summary in words, next steps, totals (delivered, read, replied, opted out, cost, orders, revenue) and
        a breakdown. `capped` means that Meta's limit on marketing to each person held it back, and `left_out` that
        Wellsent's own rules did. For a campaign that has not started, use `forecast_campaign`.
        """
        found = await find_campaign(self.rest, campaign)
        if not found["started_at"]:
            raise ToolError(f"{campaign_label(found)} has not started, so it has no report. Use forecast_campaign.")
        report = await self.rest.get("report/", campaign=found["id"], by="source" if by == "list" else by)
        lines = [
            {by: each["name"]} | without_zeros(picked(each["figures"], *_LINE_FIGURES)) for each in report["breakdown"]
        ]
        if page > 1:
            return answer(campaign=campaign_label(found), **paged("breakdown", lines, page))
        totals = report["totals"] | {name: money(report["totals"][name]) for name in ("cost", "saved", "revenue")}
        return answer(
            campaign=campaign_label(found),
            **picked(report, "summary", "next_steps"),
            lists_held_for_a_decision=found["held_sources"],
            totals=without_zeros(totals) | picked(totals, "messages", "delivered"),
            **paged("breakdown", lines, page),
            url=await self.rest.page_of(found),
        )

    async def forecast_campaign(self, campaign: CampaignName = "") -> Json:
        """What would happen if a draft or scheduled campaign were sent. Without a name, the newest. It sends nothing.

        Gives how many would get it, who would be left out or kept waiting and why, the estimated cost, when it would
        finish, warnings, and anything that stops a person from launching it.
        """
        found = await find_campaign(self.rest, campaign, unsent=True)
        if found["started_at"]:
            raise ToolError(f"{campaign_label(found)} has started, so it has no forecast. Use campaign_report.")
        return answer(
            campaign=campaign_label(found), **await forecast_of(self.rest, found), url=await self.rest.page_of(found)
        )

    async def cost_by_country(
        self,
        campaign: CampaignName = "",
        first_day: Annotated[date | None, Field(description="In the workspace's time zone.")] = None,
        last_day: Annotated[date | None, Field(description="Included. By default, today.")] = None,
        page: Page = 1,
    ) -> Json:
        """What WhatsApp messages cost in each recipient country, at Meta's rates. Meta's own invoice is final.

        Give a campaign, or a range of days for all messages; with neither, it is the last 30 days. Meta charges only
        for delivered messages. For a campaign that has not started, it is an estimate that supposes all are delivered.
        """
        if campaign.strip() and (first_day or last_day):
            raise ToolError("Give either a campaign or days, not both.")
        if not campaign.strip():
            last_day = last_day or await self._today()
            first_day = first_day or last_day - min(timedelta(_USUAL_DAYS - 1), last_day - date.min)
            return await self._spent(f"{first_day} to {last_day}", page, first_day=first_day, last_day=last_day)
        found = await find_campaign(self.rest, campaign)
        if found["started_at"]:
            return await self._spent(campaign_label(found), page, campaign=found["id"])
        costs = (await self.rest.get(f"campaigns/{found['id']}/check/"))["costs"]
        lines = [picked(each, "country", "category", "people") | {"cost": money([each])} for each in costs]
        total = _added_up(costs)
        return answer(of=campaign_label(found), total=total, is_estimate=True, **paged("countries", lines, page))

    async def _spent(self, title: str, page: int, **selection: object) -> Json:
        report = await self.rest.get("report/", by="country", **selection)
        lines = [
            {"country": each["name"], **picked(each["figures"], "delivered", "charged")}
            | {"cost": money(each["figures"]["cost"]) or "0"}
            for each in report["breakdown"]
        ]
        total, is_estimate = money(report["totals"]["cost"]) or "0", report["totals"]["cost_is_estimate"]
        return answer(of=title, total=total, is_estimate=is_estimate, **paged("countries", lines, page))

    async def _today(self) -> date:
        return datetime.now(ZoneInfo((await self.rest.get("workspace/"))["timezone"])).date()


async def forecast_of(rest: Rest, campaign: Json) -> Json:
    check = await rest.get(f"campaigns/{campaign['id']}/check/")
    forecast, reasons = check["forecast"], {each["code"]: each for each in check["reasons"]}

    def explained(counts: dict[str, int]) -> list[Json]:
        return [
            {"people": count} | picked(reasons[code], "title", "reason", "advice") for code, count in counts.items()
        ]

    return {
        "cannot_be_launched_because": check["problem"],
        "audience": forecast["audience"],
        "would_be_sent_to": forecast["sendable"],
        "left_out": explained(forecast["suppressed"]),
        "sent_after_a_wait": explained(forecast["waiting"]),
        "estimated_cost": _added_up(check["costs"]),
        "would_finish_at": check["finishes_at"],
        "warnings": [picked(each, "title", "advice") for each in check["warnings"]],
    }


def _added_up(costs: list[Json]) -> str:
    totals: dict[str, Decimal] = defaultdict(Decimal)
    for each in costs:
        totals[each["currency"]] += Decimal(each["amount"])
    return money([{"amount": f"{amount:f}", "currency": currency} for currency, amount in totals.items()]) or "0"
