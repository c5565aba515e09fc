"""A launched campaign's figures, each with a link to the rows behind it."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import urlencode

from django.urls import reverse

from campaigns.progress import Progress
from contacts.models import Source
from crm.pages.components import Segment
from crm.whatsapp.errors import explain
from crm.workspaces.tenancy import current_workspace
from deliveries import reasons
from deliveries.gate import TIMED_WAITS
from deliveries.models import Status
from deliveries.outcomes import TONES, Group, Outcome, Totals
from deliveries.verdict_words import WORDS, Words

Key = TypeVar("Key", bound=Hashable)


@dataclass(frozen=True)
class Cause:
    """One reason why messages did not arrive."""

    label: str
    tone: str
    words: Words
    people: int
    link: str
    error_code: int | None = None
    meta_message: str = ""


class Report:
    def __init__(self, progress: Progress) -> None:
        self.campaign, self.totals = progress.campaign, progress.totals

    def rows(self, **narrowed_to: object) -> str:
        query = urlencode({"campaign": self.campaign.pk, **narrowed_to})
        return f"{reverse('deliveries:list', args=[current_workspace().slug])}?{query}"

    @property
    def outcomes(self) -> dict[str, Segment]:
        return self._outcomes(self.totals)

    @property
    def funnel(self) -> list[Segment]:
        totals = self.totals
        return [
            Segment("Audience", totals.total, "faint", self.rows()),
            Segment("Sent", totals.went_out, "neutral", self.rows(milestone="sent")),
            Segment("Delivered", totals.outcomes[Outcome.RECEIVED], "good", self.rows(outcome=Outcome.RECEIVED)),
            Segment("Read", totals.counts[Status.READ], "good", self.rows(status=Status.READ)),
            Segment("Replied", totals.replied, "good", self.rows(milestone="replied")),
        ]

    @property
    def causes(self) -> list[Cause]:
        """Those that Meta refused come first, then those that we left out."""
        undelivered = (Status.FAILED, Status.UNKNOWN, Status.SUPPRESSED, Status.CANCELLED)
        alike = _grouped(
            (group for group in self.totals.groups if group.status in undelivered),
            lambda group: (group.status, group.error_code if group.status == Status.FAILED else group.reason_code),
        )
        by_size = sorted(alike.values(), key=lambda same: (undelivered.index(same.groups[0].status), -same.total))
        return [self._cause(same.groups[0], same.total) for same in by_size]

    @property
    def waits(self) -> list[Cause]:
        waiting = (group for group in self.totals.groups if group.status == Status.QUEUED and group.reason_code)
        # Holds on the number or template are shown from their present state, not from what a row last noted.
        timed = _grouped(
            (group for group in waiting if group.reason_code in TIMED_WAITS), lambda group: group.reason_code
        )
        return [self._cause(same.groups[0], same.total) for same in timed.values()]

    @property
    def sources(self) -> list[tuple[str, Totals, dict[str, Segment], str]]:
        by_source = _grouped(self.totals.groups, lambda group: group.source_id)
        names = dict(Source.objects.filter(pk__in=filter(None, by_source)).values_list("pk", "name"))
        rows = []
        for pk, totals in sorted(by_source.items(), key=lambda item: -item[1].total):
            narrowed_to = {"source": names[pk]} if pk else {"no_source": "true"}
            rows.append(
                (
                    names[pk] if pk else "On no list",
                    totals,
                    self._outcomes(totals, **narrowed_to),
                    self.rows(**narrowed_to),
                )
            )
        return rows

    def _outcomes(self, totals: Totals, **narrowed_to: str) -> dict[str, Segment]:
        return {
            outcome.value: Segment(
                outcome.label, totals.outcomes[outcome], TONES[outcome], self.rows(outcome=outcome, **narrowed_to)
            )
            for outcome in Outcome
        }

    def _cause(self, group: Group, people: int) -> Cause:
        label, tone, status = group.outcome.label, TONES[group.outcome], group.status
        if status == Status.FAILED:
            error, code = explain(group.error_code), group.error_code
            link = self.rows(status=status, **({} if code is None else {"error_code": code}))
            return Cause(
                label, tone, Words(error.title, error.reason, error.advice), people, link, code, group.meta_message
            )
        if group.reason_code:
            return Cause(
                label, tone, WORDS[group.reason_code], people, self.rows(status=status, reason_code=group.reason_code)
            )
        words = reasons.UNKNOWN if status == Status.UNKNOWN else reasons.CANCELLED
        return Cause(Status(status).label, tone, words, people, self.rows(status=status))


def _grouped(groups: Iterable[Group], key: Callable[[Group], Key]) -> dict[Key, Totals]:
    alike = defaultdict(list)
    for group in groups:
        alike[key(group)].append(group)
    return {name: Totals(same) for name, same in alike.items()}
