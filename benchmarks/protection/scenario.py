"""A scenario is a table: each case is a row, measured over several seeds."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from statistics import median
from typing import Any

Result = dict[str, Any]
Column = Callable[[list[Result]], str]


@dataclass(frozen=True)
class Scenario:
    name: str
    cases: Mapping[str, Callable[[int], Result]]
    columns: Mapping[str, Column]
    seeds: int
    # By case: a slow start that is the same for every seed, and so is made once.
    preparations: Mapping[str, Callable[[], None]] = field(default_factory=dict)

    def table(self, results: list[Result]) -> str:
        rows = [["Case", "Runs", *self.columns], ["---"] * (len(self.columns) + 2)]
        for case in self.cases:
            if runs := [result for result in results if (result["scenario"], result["case"]) == (self.name, case)]:
                rows.append([f"`{case}`", str(len(runs)), *(column(runs) for column in self.columns.values())])
        return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def total(figure: str) -> Column:
    """Of a yes or no, this is the number of runs that said yes."""
    return lambda runs: f"{sum(run[figure] for run in runs):,}"


def spread(figure: str) -> Column:
    """The median, with the lowest and highest if they differ."""

    def column(runs: list[Result]) -> str:
        values = [run[figure] for run in runs]
        middle = f"{median(values):,.0f}"
        low, high = f"{min(values):,.0f}", f"{max(values):,.0f}"
        return middle if low == high else f"{middle} ({low}–{high})"

    return column
