"""Progress, as figures over a window of games that slides along the player's history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from math import ceil
from statistics import quantiles

from games.odds.shares import Share
from games.stats.outcomes import WON
from games.stats.selection import Row
from games.stats.timestamps import day_of

MOST_POINTS = 24
SMALLEST_WINDOW = 20
WINDOWS_IN_HISTORY = 6


@dataclass(frozen=True, slots=True)
class Window:
    """Games `first` to `last`, counted from 1. The last ended on `day`."""

    first: int
    last: int
    day: date


@dataclass(frozen=True, slots=True)
class WinRatePoint:
    window: Window
    wins: Share


@dataclass(frozen=True, slots=True)
class CardsHomePoint:
    window: Window
    lower_quartile: float
    median: float
    upper_quartile: float


def win_rate_trend(finished: Sequence[Row], zone: tzinfo) -> list[WinRatePoint]:
    won = [row.status == WON for row in finished]
    return [
        WinRatePoint(window, Share(sum(won[games]), len(won[games])))
        for window, games in _windows(finished, zone)
    ]


def cards_home_trend(given_up: Sequence[Row], zone: tzinfo) -> list[CardsHomePoint]:
    homes = [row.cards_home for row in given_up]
    return [CardsHomePoint(window, *_quartiles(homes[games])) for window, games in _windows(given_up, zone)]


def _windows(rows: Sequence[Row], zone: tzinfo) -> Iterator[tuple[Window, slice]]:
    points = min(len(rows), MOST_POINTS)
    size = max(SMALLEST_WINDOW, len(rows) // WINDOWS_IN_HISTORY)
    for point in range(1, points + 1):
        end = ceil(len(rows) * point / points)
        start = max(0, end - size)
        yield Window(start + 1, end, day_of(rows[end - 1].at, zone)), slice(start, end)


def _quartiles(values: list[int]) -> Sequence[float]:
    return quantiles(values, method="inclusive") if len(values) > 1 else values * 3
