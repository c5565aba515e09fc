"""Column charts, drawn on the server so that they print and each column is a link."""

from dataclasses import dataclass
from typing import NamedTuple


class Column(NamedTuple):
    label: str
    value: float
    href: str


@dataclass(frozen=True)
class Chart:
    title: str
    tone: str
    columns: list[Column]
    # Its values are shares of one.
    is_rate: bool = False

    @property
    def highest(self) -> float:
        return max((column.value for column in self.columns), default=0)

    @property
    def top(self) -> str:
        return self._written(self.highest)

    @property
    def shapes(self) -> list[dict[str, str]]:
        step, shapes = 1 / max(len(self.columns), 1), []
        for place, column in enumerate(self.columns):
            if column.value:
                # Never so low that it cannot be seen or hit.
                height = max(column.value / self.highest, 0.03)
                box = {"x": (place + 0.12) * step, "y": 1 - height, "width": 0.76 * step, "height": height}
                words = {"words": f"{column.label}: {self._written(column.value)}", "href": column.href}
                shapes.append({name: f"{share:.3%}" for name, share in box.items()} | words)
        return shapes

    def _written(self, value: float) -> str:
        return f"{value:.1%}" if self.is_rate else f"{value:,}"
