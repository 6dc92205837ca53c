"""Recent form, and progress over a window of games that slides along the player's history."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil
from statistics import quantiles

from django.db.models import Q

from games.models import Game, Status
from games.odds.shares import Share
from games.stats.selection import Selection

LATEST_GAMES = 50
GAMES_IN_FORM = 20

_COLUMNS = ("status", "deal", "cards_home")


@dataclass(frozen=True, slots=True)
class RecentForm:
    games: Sequence[Game]
    """Oldest first."""
    wins: Share
    wins_before: Share
    """Of as many games before these."""


def latest_games(selection: Selection) -> list[Game]:
    """Finished games, latest first."""
    latest = selection.games().order_by("-ended_at", "-started_at")
    # An index holds each outcome's games in order, so taking them apart avoids sorting the whole history.
    won, lost = (latest.filter(status=status)[:LATEST_GAMES] for status in (Status.WON, Status.GIVEN_UP))
    games = Game.objects.filter(Q(pk__in=won) | Q(pk__in=lost)).only(*_COLUMNS)
    return list(games.order_by("-ended_at", "-started_at")[:LATEST_GAMES])


def recent_form(latest: Sequence[Game]) -> RecentForm:
    games, before = latest[:GAMES_IN_FORM], latest[GAMES_IN_FORM : 2 * GAMES_IN_FORM]
    return RecentForm(games[::-1], wins_among(games), wins_among(before))


def wins_among(games: Sequence[Game]) -> Share:
    return Share(sum(game.status == Status.WON for game in games), len(games))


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
