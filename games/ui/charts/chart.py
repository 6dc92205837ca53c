"""Where each part of a chart goes.

Every coordinate is a percentage of the plot, so the page can give the plot any size while text and strokes
keep theirs. Coordinates are strings, which templates print as they are.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby, pairwise
from math import ceil
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from games.ui.charts.data import Datum, Scale, Series

LABEL_CHARACTERS_ACROSS = 36
"""How much text fits along the foot of a plot on the narrowest phone."""

BARS_SHARE_OF_SLOT = 0.72


class Kind(StrEnum):
    LINE = "line"
    COLUMNS = "columns"
    ROWS = "rows"


class Tick(NamedTuple):
    at: str
    text: str


class Bar(NamedTuple):
    """`start`, `middle` and `breadth` run along the labels; the others along the scale."""

    start: str
    middle: str
    breadth: str
    end: str
    length: str
    span: tuple[str, str] | None
    flag: str


class Reading(NamedTuple):
    series: str
    number: int
    """Of the series, from 1. It picks the colour and the pattern."""
    value: str
    detail: str
    bar: Bar | None


class Slot(NamedTuple):
    """One label, and every series' value there."""

    label: str
    readings: list[Reading]
    in_first_half: bool

    @property
    def spoken(self) -> str:
        return f"{self.label}: " + "; ".join(f"{reading.series} {reading.value}" for reading in self.readings)


class Curve(NamedTuple):
    line: str
    band: str


@dataclass(frozen=True)
class Chart:
    kind: Kind
    title: str
    labels: Sequence[str]
    series: Sequence[Series]
    scale: Scale
    label_title: str = ""
    ticks: Sequence[str] = ()
    """Shorter forms of the labels, for the axis."""

    @property
    def has_legend(self) -> bool:
        return len(self.series) > 1

    @cached_property
    def shows_values(self) -> bool:
        """Whether each column has room for its value on the narrowest phone."""
        values = [reading.value for slot in self.slots for reading in slot.readings if reading.bar]
        columns = len(self.labels) * len(self.series)
        return max(map(len, values), default=0) * columns <= LABEL_CHARACTERS_ACROSS

    @cached_property
    def value_ticks(self) -> list[Tick]:
        return [Tick(self._place(value), self.scale.tick_text(value)) for value in self._axis]

    @cached_property
    def label_ticks(self) -> list[Tick]:
        """As many as fit, evenly spread, and none that only repeats the one before."""
        texts = self.ticks or self.labels
        room = LABEL_CHARACTERS_ACROSS / max(len(texts), 1)
        fitting = max(1, LABEL_CHARACTERS_ACROSS // (max(map(len, texts), default=0) + 2))
        # A long label may reach into the room of a short neighbour.
        all_fit = all((len(left) + len(right)) / 2 + 2 <= room for left, right in pairwise(texts))
        stride = 1 if all_fit else ceil(len(texts) / fitting)
        shown = range((len(texts) - 1) % stride // 2 + (stride > 2), len(texts), stride)
        return [
            Tick(self._along(next(indexes) + 0.5), text)
            for text, indexes in groupby(shown, key=texts.__getitem__)
        ]

    @cached_property
    def slots(self) -> list[Slot]:
        return [
            Slot(
                label,
                [self._reading(index, rank) for rank in range(len(self.series))],
                in_first_half=index < len(self.labels) / 2,
            )
            for index, label in enumerate(self.labels)
        ]

    @cached_property
    def curves(self) -> list[Curve]:
        return [self._curve(series) for series in self.series]

    @cached_property
    def _axis(self) -> list[float]:
        reaches = (datum.reach for series in self.series for datum in series.data if datum)
        return self.scale.ticks(max(reaches, default=0))

    def _reading(self, index: int, rank: int) -> Reading:
        series = self.series[rank]
        if (datum := series.data[index]) is None:
            return Reading(series.name, rank + 1, _("no data"), "", None)
        text, detail = self.scale.text(datum.value), self.scale.detail(datum)
        return Reading(series.name, rank + 1, text, detail, self._bar(datum, index, rank))

    def _bar(self, datum: Datum, index: int, rank: int) -> Bar:
        breadth = 0 if self.kind is Kind.LINE else BARS_SHARE_OF_SLOT / len(self.series)
        start = index + 0.5 + breadth * (rank - len(self.series) / 2)
        return Bar(
            start=self._along(start + breadth * 0.04),
            middle=self._along(start + breadth / 2),
            breadth=self._along(breadth * 0.92),
            end=self._place(datum.value),
            length=_percentage(datum.value / self._axis[-1]),
            span=datum.span and (self._place(datum.span[0]), self._place(datum.span[1])),
            flag=datum.flag,
        )

    def _curve(self, series: Series) -> Curve:
        points = [(self._along(index + 0.5), datum) for index, datum in enumerate(series.data) if datum]
        spans = [(x, datum.span) for x, datum in points if datum.span]
        outline = [(x, high) for x, (_, high) in spans] + [(x, low) for x, (low, _) in reversed(spans)]
        return Curve(self._path([(x, datum.value) for x, datum in points]), self._path(outline))

    def _path(self, points: list[tuple[str, float]]) -> str:
        return "M" + "L".join(f"{x} {self._place(value)}" for x, value in points) if points else ""

    def _along(self, slots: float) -> str:
        return _percentage(slots / len(self.labels))

    def _place(self, value: float) -> str:
        share = value / self._axis[-1]
        return _percentage(share if self.kind is Kind.ROWS else 1 - share)


def _percentage(share: float) -> str:
    return f"{round(share * 100, 2):g}"
