"""Progress, as figures over a window of games that slides along the player's history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from statistics import quantiles

from games.odds.shares import Share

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


def win_rate_trend(won: Sequence[bool], days: Sequence[date]) -> list[WinRatePoint]:
    return [
        WinRatePoint(window, Share(sum(won[games]), len(won[games]))) for window, games in _windows(won, days)
    ]


def cards_home_trend(homes: list[int], days: Sequence[date]) -> list[CardsHomePoint]:
    return [CardsHomePoint(window, *_quartiles(homes[games])) for window, games in _windows(homes, days)]


def _windows(games: Sequence[int], days: Sequence[date]) -> Iterator[tuple[Window, slice]]:
    # Two queries gave these, and another tab may have ended a game between them.
    count = min(len(games), len(days))
    points = min(count, MOST_POINTS)
    size = max(SMALLEST_WINDOW, count // WINDOWS_IN_HISTORY)
    for point in range(1, points + 1):
        end = ceil(count * point / points)
        start = max(0, end - size)
        yield Window(start + 1, end, days[end - 1]), slice(start, end)


def _quartiles(values: list[int]) -> Sequence[float]:
    return quantiles(values, method="inclusive") if len(values) > 1 else values * 3
