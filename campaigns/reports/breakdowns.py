"""Figures with a name, and with a link to the rows behind each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.urls import reverse

from campaigns.reports.dimensions import DIMENSIONS
from campaigns.reports.figures import LABELS, Figures, figures_by
from campaigns.reports.selection import Selection
from campaigns.segments.saving import all_segments
from crm.errors import Refusal
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace

# Each takes queries of its own.
MOST_SEGMENTS = 20


@dataclass
class Line:
    name: str
    value: str
    figures: Figures
    selection: Selection
    workspace: Workspace = field(default_factory=current_workspace)
    # A page about it, if it has one.
    href: str = ""

    @cached_property
    def links(self) -> dict[str, str]:
        """By figure."""
        rows = f"{reverse('reports:rows', args=[self.workspace.slug])}?{self.selection.query}"
        return {figure: f"{rows}&figure={figure}" for figure in LABELS}


def totals_of(selection: Selection) -> Line:
    return added_up(breakdown(selection, "channel"), selection)


def added_up(lines: Iterable[Line], selection: Selection) -> Line:
    return Line("Total", "", sum((line.figures for line in lines), Figures()), selection)


def breakdown(selection: Selection, by: str) -> list[Line]:
    """The most messages first."""
    lines = _by_segment(selection) if by == "segment" else _by_dimension(selection, by)
    return sorted(lines, key=lambda line: (-line.figures.counts["messages"], line.name))


def _by_dimension(selection: Selection, by: str) -> Iterator[Line]:
    figures = figures_by(selection.deliveries, DIMENSIONS[by].key, selection.window)
    names = DIMENSIONS[by].names(figures)
    for value, each in figures.items():
        line = Line(names[value], value, each, selection.narrowed(by, value))
        if by == "sender" and value.isdecimal():
            line.href = reverse("reports:batch", args=[line.workspace.slug, value])
        yield line


def _by_segment(selection: Selection) -> Iterator[Line]:
    for segment in [selection.segment] if selection.segment else all_segments().order_by("-pk")[:MOST_SEGMENTS]:
        try:
            total = totals_of(replace(selection, segment=segment))
        except Refusal:
            continue  # It names a list or a field that has gone, which its own page explains.
        if total.figures.counts["messages"]:
            yield replace(total, name=segment.name, value=str(segment.pk))
