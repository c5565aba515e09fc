"""The tools that say what is wrong. Their docstrings are what an assistant reads to choose among them."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from pydantic import Field

from crm.mcp.answers import Page, answer, paged, picked, untrusted
from crm.mcp.finding import NumberName, find_numbers, number_label
from crm.mcp.rest import Json, Rest

Days = Annotated[int, Field(ge=1, le=90, description="How many days to look back.")]
# Each row here is long.
_ROWS_PER_PAGE = 5
_MOST_ERROR_CODES = 5


@dataclass(frozen=True)
class Explaining:
    rest: Rest

    async def diagnose(self, days: Days = 7, page: Page = 1) -> Json:
        """Answers "why are my WhatsApp messages failing?". Start here for questions about failed or missing messages.

        Gives findings, worst first: what is at fault (the number, the account, a template, a list or the recipients),
        how many messages it touched, Meta's error code, what to do, and the page on which a person does it.
        A finding of severity `normal` needs no action.
        """
        diagnosis = await self.rest.get("diagnosis/", days=days)
        findings = [_finding(each) for each in diagnosis["findings"]]
        return answer(
            **picked(diagnosis, "days", "sent", "all_well"), **paged("findings", findings, page, _ROWS_PER_PAGE)
        )

    async def number_health(self, number: NumberName = "", days: Days = 7, page: Page = 1) -> Json:
        """The state of the business's own WhatsApp numbers: all of them, unless one is named.

        Gives Meta's quality rating and its changes, whether sending is open, held or recovering and why, the daily
        messaging limit and how much of it is used, the way to a higher limit, warm-up, and recent totals.
        """
        shown = paged("numbers", await find_numbers(self.rest, number), page, _ROWS_PER_PAGE)
        shown["numbers"] = [
            _health(each, await self.rest.get(f"channels/{each['id']}/health/", days=days)) for each in shown["numbers"]
        ]
        return answer(days=days, **shown)

    async def explain_error(
        self,
        error: Annotated[
            int | Annotated[str, Field(min_length=1, max_length=500)],
            Field(description="A code such as 131049, Meta's whole message, or a few words."),
        ],
        page: Page = 1,
    ) -> Json:
        """Explains one of Meta's WhatsApp error codes in plain words.

        Gives what is at fault, what to do, whether sending again can help, and what Wellsent does about it by itself.
        To learn which errors this business is getting, use `diagnose`.
        """
        found = await self.rest.rows("error-codes/", q=error)
        note = None if found else "No known error has all of those words. Try the code's number, or fewer words."
        return answer(note=note, **paged("errors", found, page, _ROWS_PER_PAGE))


def _finding(finding: Json) -> Json:
    return picked(finding, "severity", "title", "summary", "advice", "count", "error_code", "template", "fix") | {
        "at_fault": finding["scope"],
        "list": finding["source"],
        "meta_said": untrusted(finding["meta_message"]),
    }


def _health(number: Json, health: Json) -> Json:
    days, tier = health["days"], health["next_tier"]
    errors = sum((Counter(day["errors"]) for day in days), Counter[str]())
    totals = {name: sum(day[name] for day in days) for name in ("sent", "delivered", "failed")}
    rated = [day for day in days if day["quality"]]
    return {
        "number": number_label(number),
        **picked(number, "status", "quality_rating", "sending", "hold_code", "hold_notice", "warnings"),
        "quality_changes": [
            f"{day['date']}: {before['quality']} to {day['quality']}"
            for before, day in pairwise(rated)
            if before["quality"] != day["quality"]
        ],
        "has_spam_restriction": health["incident"] is not None,
        "meta_lets_it_send": number["health_status"].get("can_send_message"),
        "people_a_day": {"limit": health["messaging_limit"] or "unlimited", "used": health["limit_used"]},
        "next_limit": tier and tier | {"limit": tier["limit"] or "unlimited"},
        "warm_up_today": health["warm_up"],
        # The diagnosis and reports count failures among the sent.
        "messages": totals | {"sent": totals["sent"] + totals["failed"]},
        "commonest_error_codes": dict(errors.most_common(_MOST_ERROR_CODES)),
        "last_heard_from_meta": number["last_webhook_at"] or "never",
    }
