"""Wins, streaks, records and reshuffles, from counts and sums that the database makes."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, tzinfo
from itertools import chain, groupby
from operator import attrgetter
from statistics import median
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Max, Min, Q, Sum
from django.utils import timezone

from games.models import GameQuerySet, Status
from games.odds.shares import Share
from games.rules import ALL_CARDS, RESHUFFLES
from games.stats.selection import LAST_PLAYED, UNGRADED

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


@dataclass(frozen=True, slots=True)
class Spending:
    """One of the three reshuffles, over the games that used it."""

    games: int
    mean_cards_home: float
    mean_cards_gained: float
    """Until the next reshuffle, or the end."""


@dataclass(frozen=True, slots=True)
class Habits:
    """Of the games with one outcome."""

    games_by_used: list[int]
    spending: list[Spending | None]
    hasty: Share
    """Reshuffles spent while a foundation move was there to play, out of all spent."""


@dataclass(frozen=True, slots=True)
class Reshuffles:
    won: Habits
    given_up: Habits
    undone: int

    @property
    def wins_by_used(self) -> list[Share]:
        pairs = zip(self.won.games_by_used, self.given_up.games_by_used, strict=True)
        return [Share(won, won + given_up) for won, given_up in pairs]

    @property
    def hasty(self) -> Share:
        won, given_up = self.won.hasty, self.given_up.hasty
        return Share(won.count + given_up.count, won.total + given_up.total)


def habits(groups: Sequence[Group]) -> Habits:
    by_used: list[list[Group]] = [[] for _ in range(RESHUFFLES + 1)]
    for group in groups:
        by_used[group.reshuffles_used].append(group)
    counts = list(map(total, by_used))
    return Habits(
        counts,
        [_spending(by_used, number) for number in range(1, RESHUFFLES + 1)],
        Share(total(groups, "hasty_reshuffles"), sum(used * count for used, count in enumerate(counts))),
    )


def _spending(by_used: list[list[Group]], number: int) -> Spending | None:
    stopped, went_on = by_used[number], list(chain(*by_used[number + 1 :]))
    users = stopped + went_on
    if not users:
        return None
    before = total(users, f"home_at_reshuffle_{number}")
    after = total(stopped, "cards_home") + total(went_on, f"home_at_reshuffle_{number + 1}")
    return Spending(total(users), before / total(users), (after - before) / total(users))
