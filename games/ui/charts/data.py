"""What a chart shows: values, and the scale that they are read against."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10

from django.utils.translation import gettext as _

from games.odds.shares import Share
from games.ui.wording import number, out_of, percent_of

MOST_AXIS_STEPS = 5


@dataclass(frozen=True, slots=True)
class Datum:
    value: float
    low: float | None = None
    high: float | None = None
    note: str = ""
    flag: str = ""
    """A word that singles this column out, such as "You"."""

    @classmethod
    def of_share(cls, share: Share) -> "Datum":
        """With its likely range, for comparing it with another."""
        return cls(share.value, share.low, share.high, out_of(share))

    @property
    def span(self) -> tuple[float, float] | None:
        return None if self.low is None or self.high is None else (self.low, self.high)

    @property
    def reach(self) -> float:
        return max(self.value, self.high or 0)


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    data: Sequence[Datum | None]
    """One for each of the chart's labels; None where there is nothing to show."""


@dataclass(frozen=True, slots=True)
class Scale:
    """The axis of values. It starts at zero, so that lengths can be compared."""

    title: str
    top: float | None = None
    """Left out, the axis ends at the first round number that holds the data."""
    decimals: int = 0
    is_percent: bool = False
    spans_middle_half: bool = False
    """Whether a datum's low and high are quartiles, and not a likely range."""
    most: float | None = None
    """What no value can exceed, and so neither should the axis."""

    def text(self, value: float) -> str:
        return (percent_of if self.is_percent else number)(value, self.decimals)

    def detail(self, datum: Datum) -> str:
        if datum.span is None:
            return datum.note
        ends = {"low": self.text(datum.span[0]), "high": self.text(datum.span[1])}
        span = (
            _("middle half: %(low)s to %(high)s")
            if self.spans_middle_half
            else _("likely %(low)s to %(high)s")
        )
        return ", ".join(filter(None, (datum.note, span % ends)))

    def tick_text(self, value: float) -> str:
        """With no more decimals than it needs."""
        decimals = len(f"{value * 100 if self.is_percent else value:.10g}".partition(".")[2])
        return (percent_of if self.is_percent else number)(value, decimals)

    def ticks(self, reach: float) -> list[float]:
        """Round values from zero up. The last is the axis's end."""
        if self.top:
            # Quarters of the nearest round number, so that 104 reads 0, 25, 50, 75, 104.
            quarter = float(f"{self.top:.1e}") / 4
            return [index * quarter for index in range(4)] + [self.top]
        top = reach or 1
        finest = 10.0 ** -(self.decimals + 2 * self.is_percent)
        magnitude = 10.0 ** floor(log10(top / MOST_AXIS_STEPS))
        round_steps = (factor * magnitude for factor in (1, 2, 5, 10))
        step = max(finest, next(step for step in round_steps if round(top / step, 6) <= MOST_AXIS_STEPS))
        ticks = [index * step for index in range(ceil(round(top / step, 6)) + 1)]
        return replace(self, top=self.most).ticks(reach) if self.most and ticks[-1] > self.most else ticks


def percent_scale(title: str, *, top: float | None = None, decimals: int = 0) -> Scale:
    """For shares from 0 to 1."""
    return Scale(title, top, decimals, is_percent=True)
