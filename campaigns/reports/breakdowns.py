"""Figures with a name, and with a link to the rows behind each."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from django.urls import reverse

from campaigns.reports.dimensions import DIMENSIONS
from campaigns.reports.figures import LABELS, Figures, figures_by
from campaigns.reports.selection import Selection, read_selection
from campaigns.segments.saving import all_segments
from crm.errors import Refusal
from crm.workspaces.models import Workspace
from crm.workspaces.tenancy import current_workspace
from deliveries.slow_counts import SlowCount
from deliveries.tallying import count_of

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


def added_up(lines: Iterable[Line], selection: Selection) -> Line:
    return Line("Total", "", sum((line.figures for line in lines), Figures()), selection)


def breakdown(selection: Selection, by: str) -> list[Line]:
    """The most messages first."""
    lines = _by_segment(selection) if by == "segment" else _by_dimension(selection, by)
    return sorted(lines, key=lambda line: (-line.figures.counts["messages"], line.name))


def _by_dimension(selection: Selection, by: str) -> Iterator[Line]:
    figures = _figures(selection, by)
    names = DIMENSIONS[by].names(figures)
    for value, each in figures.items():
        line = Line(names[value], value, each, selection.narrowed(by, value))
        if by == "sender" and value.isdecimal():
            line.href = reverse("reports:batch", args=[line.workspace.slug, value])
        yield line


def _by_segment(selection: Selection) -> Iterator[Line]:
    segments = [selection.segment] if selection.segment else list(all_segments().order_by("-pk")[:MOST_SEGMENTS])
    # A segment that has been edited is another question.
    asked = [(segment.pk, segment.definition) for segment in segments]
    figures = count_segments.of(selection.parameters, asked, rows=count_of(selection.tallies), times=len(segments))
    for segment in segments:
        if segment.pk in figures and figures[segment.pk].counts["messages"]:
            yield Line(segment.name, str(segment.pk), figures[segment.pk], replace(selection, segment=segment))


def _figures(selection: Selection, by: str) -> dict[str, Figures]:
    if selection.is_tallied:
        return figures_by(selection.tallies, selection.credits, DIMENSIONS[by].key)
    tree = selection.segment and selection.segment.definition
    return count_rows.of(selection.parameters, by, tree, rows=count_of(selection.tallies))


@SlowCount
def count_rows(parameters: dict[str, str], by: str, _segments_definition: object) -> dict[str, Figures]:
    return _from_rows(read_selection(parameters), by)


def _from_rows(selection: Selection, by: str) -> dict[str, Figures]:
    return figures_by(selection.deliveries, selection.credits, DIMENSIONS[by].key)


@SlowCount
def count_segments(parameters: dict[str, str], segments: list[tuple[int, object]]) -> dict[int, Figures]:
    figures = {}
    for pk, _ in segments:
        try:
            figures[pk] = sum(_from_rows(read_selection(parameters | {"segment": pk}), "channel").values(), Figures())
        except Refusal:
            continue  # It names a list or a field that has gone, which its own page explains.
    return figures
