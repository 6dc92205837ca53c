"""Wins, streaks and records."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, tzinfo
from itertools import groupby
from operator import attrgetter
from statistics import median
from uuid import UUID

from django.db.models import Q
from django.utils import timezone

from games.models import GameQuerySet, Status
from games.odds.shares import Share
from games.rules import ALL_CARDS
from games.stats.groups import Group
from games.stats.selection import UNGRADED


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


def streaks(won: Sequence[bool]) -> Streaks:
    """`won` tells of each finished game, in order."""
    runs = [len(list(run)) for is_win, run in groupby(won) if is_win]
    return Streaks(runs[-1] if won and won[-1] else 0, max(runs, default=0))


def measures(finished: GameQuerySet, zone: tzinfo) -> dict[str, Measure]:
    """By column: time and moves of wins, and cards home of losses. Of equal bests, the first counts."""
    first_tries = finished.filter(is_repeat=False)
    rows = list(first_tries.order_by().values_list("cards_home", "elapsed_ms", "moves", "is_timed"))
    wins = [row for row in rows if row[0] == ALL_CARDS]
    columns = (
        ("elapsed_ms", Status.WON, min, [elapsed_ms for _, elapsed_ms, _, is_timed in wins if is_timed]),
        ("moves", Status.WON, min, [moves for _, _, moves, _ in wins]),
        ("cards_home", Status.GIVEN_UP, max, [home for home, *_ in rows if home < ALL_CARDS]),
    )
    best = Q()
    for column, status, pick, values in columns:
        best |= Q((column, pick(values, default=0)), status=status)
    shown = ("status", "ended_at", "elapsed_ms", "is_timed", "moves", "cards_home")
    holders = list(first_tries.filter(best).only(*shown))
    found = {}
    for column, status, pick, values in columns:
        candidates = [
            game for game in holders if game.status == status and (game.is_timed or column != "elapsed_ms")
        ]
        if values and candidates:
            game = pick(candidates, key=attrgetter(column))
            day = timezone.localdate(game.ended_at, zone)
            found[column] = Measure(getattr(game, column), median(values), game.id, day)
    return found


def win_shares_by_level(finished: Sequence[Group]) -> dict[str, Share]:
    """Only levels that have been played."""
    played: Counter[str] = Counter()
    won: Counter[str] = Counter()
    for group in finished:
        played[group.level] += group.games
        won[group.level] += group.games * (group.status == Status.WON)
    return {level or UNGRADED: Share(won[level], games) for level, games in played.items()}
