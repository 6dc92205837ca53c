"""What a chart shows: values, and the scale that they are read against."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil, floor, log10

from games.odds.shares import Share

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
        return cls(share.value, share.low, share.high, f"{share.count:,} of {share.total:,}")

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
    span_name: str = "likely"
    """What the range from a datum's low to its high is called."""
    most: float | None = None
    """What no value can exceed, and so neither should the axis."""

    def text(self, value: float) -> str:
        decimals = self.decimals
        if not self.is_percent:
            return f"{value:,.{decimals}f}"
        # "0%" and "100%" would claim never and always.
        text, least = f"{value:.{decimals}%}", 10 ** -(decimals + 2)
        if value > 0 and text == f"{0:.{decimals}%}":
            return f"<{least:.{decimals}%}"
        if value < 1 and text == f"{1:.{decimals}%}":
            return f">{1 - least:.{decimals}%}"
        return text

    def detail(self, datum: Datum) -> str:
        span = datum.span and f"{self.span_name} {self.text(datum.span[0])} to {self.text(datum.span[1])}"
        return ", ".join(filter(None, (datum.note, span)))

    def tick_text(self, value: float) -> str:
        return f"{value * 100:g}%" if self.is_percent else f"{value:,.10g}"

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
