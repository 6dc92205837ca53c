"""Which games the figures are about, and the one query that reads them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db import models
from django.db.models import Case, Expression, Value, When
from django.db.models.functions import Coalesce

from games.models import Game, GameQuerySet
from games.models.game import LEVELS
from games.stats.timestamps import Moment, as_text

UNGRADED = "any"
"""The level of a deal outside the catalogue."""

CLEAN, HELPED, REPEAT = "clean", "helped", "repeat"
"""A first try with no undo, restart or hint; any other first try; and a game that is not a first try."""

LEVEL_NAMES = {**dict(LEVELS), UNGRADED: "Ungraded"}


class Period(models.TextChoices):
    ALL = "all", "All time"
    TODAY = "today", "Today"
    WEEK = "week", "Last 7 days"
    MONTH = "month", "Last 30 days"
    QUARTER = "quarter", "Last 90 days"
    YEAR = "year", "Last 365 days"


_DAYS = {Period.TODAY: 1, Period.WEEK: 7, Period.MONTH: 30, Period.QUARTER: 90, Period.YEAR: 365}


class Row(NamedTuple):
    """What statistics need of a game."""

    at: Moment
    """When it ended or, if it has not, when it was last played."""
    started_at: Moment
    key: str
    status: str
    level: str
    attempt: str
    """CLEAN, HELPED or REPEAT."""
    elapsed_ms: int
    moves: int
    cards_home: int
    reshuffles_used: int
    hasty_reshuffles: int
    reshuffles_undone: int
    home_at_reshuffle_1: int
    home_at_reshuffle_2: int
    home_at_reshuffle_3: int
    mistake: str | None
    """None without a finished review, and empty if that proved no single move."""
    stage: int


def total(rows: Iterable[Row], column: str) -> int:
    return sum(map(attrgetter(column), rows))


@dataclass(frozen=True, slots=True)
class Selection:
    """An empty rule set or level means all of them."""

    player_id: UUID
    zone: tzinfo
    today: date
    period: Period = Period.ALL
    rules: str = ""
    level: str = ""

    @property
    def is_narrowed(self) -> bool:
        return bool(self.first_day or self.rules or self.level)

    @property
    def first_day(self) -> date | None:
        days = _DAYS.get(self.period)
        return self.today - timedelta(days=days - 1) if days else None

    def games(self) -> GameQuerySet:
        games = Game.objects.owned_by(self.player_id).counted()
        if self.first_day:
            games = games.alias(at=_AT).filter(at__gte=datetime.combine(self.first_day, time(), self.zone))
        if self.rules:
            games = games.filter(rules=self.rules)
        if self.level:
            games = games.filter(level="" if self.level == UNGRADED else self.level)
        return games

    def rows(self) -> list[Row]:
        """In the order that the games ended.

        One pass over narrow rows costs less than the dozen aggregates it replaces, and they all agree.
        """
        columns = (_COMPUTED.get(name, name) for name in Row._fields)
        return sorted(map(Row._make, self.games().values_list(*columns)), key=attrgetter("at", "started_at"))


_AT = Coalesce("ended_at", "last_played_at")

# Text and plain columns are what Django hands on without converting each value.
_COMPUTED: dict[str, Expression | str] = {
    "at": as_text(_AT),
    "started_at": as_text("started_at"),
    "key": as_text("id"),
    "attempt": Case(
        When(is_repeat=True, then=Value(REPEAT)),
        When(undos=0, restarts=0, hints=0, then=Value(CLEAN)),
        default=Value(HELPED),
    ),
    "mistake": Case(When(review__finished_at__isnull=False, then="review__mistake")),
    "stage": "review__stage",
}
