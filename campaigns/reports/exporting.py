"""Figures, and the rows behind them, as spreadsheets."""

from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from typing import Any

from django.db.models import F, QuerySet
from django.http import StreamingHttpResponse
from django.utils import timezone

from campaigns.reports.attribution import orders_of
from campaigns.reports.breakdowns import Line
from campaigns.reports.charges import cost_by, saved_by
from campaigns.reports.figures import LABELS
from campaigns.reports.money import Money, plain
from campaigns.reports.selection import Selection
from contacts.orders.models import Order
from crm.spreadsheets import Phone, csv_download
from crm.workspaces import audit
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace, in_workspace
from deliveries.models import Delivery
from deliveries.reasons import ready_to_explain, reason_for
from deliveries.tallying import like_tallies

_ROWS_PER_QUERY = 2000
_TIMES = ["delivered_at", "read_at", "replied_at", "tapped_at", "clicked_at", "opted_out_at"]
_MESSAGE_HEADER = [
    *("id", "name", "phone", "source", "country", "sent_for", "template", "status", "error_code", "reason_code"),
    *("reason", "sent_at", *_TIMES, "cost", "saved", "currency", "cost_is_estimate"),
]
_ORDER_HEADER = ["id", "number", "name", "phone", "placed_at", "total", "currency"]


def export_lines(name: str, sections: Sequence[tuple[str, Line]]) -> StreamingHttpResponse:
    """Each line with the name of its table. An amount has a column for each currency, so that it can be added up."""
    amounts = [
        {"cost": line.figures.cost.money, "saved": line.figures.saved, "revenue": line.figures.revenue}
        for _, line in sections
    ]
    columns = sorted(
        {(kind, currency) for each in amounts for kind, money in each.items() for currency in money.amounts}
    )
    header = ["breakdown", "name", *LABELS, *(f"{kind}_{currency}" for kind, currency in columns), "cost_is_estimate"]
    rows = [
        [
            section,
            line.name,
            *(line.figures.counts[figure] for figure in LABELS),
            *(plain(money[kind].part_in(currency)) for kind, currency in columns),
            _yes_or_no(line.figures.cost.estimated),
        ]
        for (section, line), money in zip(sections, amounts, strict=True)
    ]
    return csv_download(f"{name}.csv", header, rows)


def export_rows(selection: Selection, actor: audit.Actor) -> StreamingHttpResponse:
    about = ", ".join([LABELS[selection.figure], *selection.words])
    audit.record(actor, "report.exported", f"Exported the rows of a report: {about}")
    if selection.figure == "orders":
        orders = orders_of(selection.credits).select_related("contact")
        return csv_download("orders.csv", _ORDER_HEADER, _paged(current_workspace(), orders, _order_rows))
    messages = ready_to_explain(selection.deliveries).select_related("contact", "source")
    return csv_download(
        f"{selection.figure}.csv", _MESSAGE_HEADER, _paged(current_workspace(), messages, _message_rows)
    )


def _paged(
    workspace: Workspace, rows: QuerySet[Any], write: Callable[[list[Any]], Iterator[list[object]]]
) -> Iterator[list[object]]:
    after = 0
    while True:
        # The response is read after the view has left the workspace, so each page enters it again.
        with in_workspace(workspace):
            page = list(rows.filter(pk__gt=after).order_by("pk")[:_ROWS_PER_QUERY])
            written = list(write(page))
        yield from written
        if len(page) < _ROWS_PER_QUERY:
            return
        after = page[-1].pk


def _order_rows(orders: list[Order]) -> Iterator[list[object]]:
    for order in orders:
        buyer = [order.contact.name, Phone(order.contact.phone)]
        yield [order.external_id, order.number, *buyer, _local(order.placed_at), plain(order.total), order.currency]


def _message_rows(messages: list[Delivery]) -> Iterator[list[object]]:
    these, now = like_tallies(Delivery.objects.filter(pk__in=[message.pk for message in messages])), timezone.now()
    costs, savings = cost_by(these, F("pk")), saved_by(these, F("pk"))
    for message in messages:
        why, cost, saved = reason_for(message, now), costs[message.pk], savings[message.pk].money
        yield [
            message.pk,
            message.contact.name if message.contact else "",
            Phone(message.phone or ""),
            *(message.source, message.country, message.batch, message.template, message.status),
            *(why.error_code, why.reason_code, why.reason),
            *(_local(getattr(message, time)) for time in ["attempted_at", *_TIMES]),
            *(_amount(cost.money), _amount(saved), "".join((cost.money + saved).amounts), _yes_or_no(cost.estimated)),
        ]


def _amount(of_one_currency: Money) -> str:
    return "".join(map(plain, of_one_currency.amounts.values())) or "0"


def _local(moment: datetime | None) -> str:
    return timezone.localtime(moment).isoformat(timespec="seconds") if moment else ""


def _yes_or_no(truth: object) -> str:
    return "yes" if truth else "no"
