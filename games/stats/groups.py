"""Counts and sums, which the database makes for each kind of game."""

from collections.abc import Iterable
from datetime import datetime
from operator import attrgetter
from typing import NamedTuple

from django.db.models import Count, Max, Min, Q, Sum

from games.models import GameQuerySet
from games.stats.selection import LAST_PLAYED

_KIND = ("status", "level", "is_repeat", "reshuffles_used")
_SUMMED = (
    "elapsed_ms",
    "cards_home",
    "hasty_reshuffles",
    "reshuffles_undone",
    "home_at_reshuffle_1",
    "home_at_reshuffle_2",
    "home_at_reshuffle_3",
)


class Group(NamedTuple):
    """The games that are alike in the first four fields. From `elapsed_ms` on, each field is their sum."""

    status: str
    level: str
    is_repeat: bool
    reshuffles_used: int
    games: int
    unhelped: int
    """Games with no undo, restart or hint."""
    first_started: datetime
    last_played: datetime
    elapsed_ms: int
    cards_home: int
    hasty_reshuffles: int
    reshuffles_undone: int
    home_at_reshuffle_1: int
    home_at_reshuffle_2: int
    home_at_reshuffle_3: int


def group_games(games: GameQuerySet) -> list[Group]:
    rows = games.values_list(*_KIND).annotate(
        games=Count("pk"),
        unhelped=Count("pk", filter=Q(undos=0, restarts=0, hints=0)),
        first_started=Min("started_at"),
        last_played=Max(LAST_PLAYED),
        **{f"sum_of_{column}": Sum(column, default=0) for column in _SUMMED},
    )
    return list(map(Group._make, rows))


def total(groups: Iterable[Group], field: str = "games") -> int:
    return sum(map(attrgetter(field), groups))
