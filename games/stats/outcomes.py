"""Wins, streaks and records."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from itertools import groupby
from operator import attrgetter
from statistics import median
from uuid import UUID

from games.models import Status
from games.odds.shares import Share
from games.stats.selection import UNGRADED, Row
from games.stats.timestamps import day_of

# Plain text compares several times faster than an enum's member, and these meet every row.
WON, GIVEN_UP, PLAYING = Status.WON.value, Status.GIVEN_UP.value, Status.PLAYING.value


@dataclass(frozen=True, slots=True)
class Streaks:
    current: int
    best: int


@dataclass(frozen=True, slots=True)
class Measure:
    """Time, moves or cards home, over games that are not repeats."""

    best: int
    median: float
    best_game: UUID
    best_day: date


def streaks(finished: Sequence[Row]) -> Streaks:
    runs = [len(list(run)) for status, run in groupby(finished, attrgetter("status")) if status == WON]
    is_running = bool(finished) and finished[-1].status == WON
    return Streaks(runs[-1] if is_running else 0, max(runs, default=0))


def measure(games: Sequence[Row], column: str, zone: tzinfo, *, most_is_best: bool = False) -> Measure | None:
    """Of equal bests, the first holds the record."""
    if not games:
        return None
    values = list(map(attrgetter(column), games))
    best = max(values) if most_is_best else min(values)
    holder = games[values.index(best)]
    return Measure(best, median(values), UUID(holder.key), day_of(holder.at, zone))


def win_shares_by_level(won: Sequence[Row], given_up: Sequence[Row]) -> dict[str, Share]:
    """Only levels that have been played."""
    wins, losses = (Counter(map(attrgetter("level"), games)) for games in (won, given_up))
    return {level or UNGRADED: Share(wins[level], played) for level, played in (wins + losses).items()}
