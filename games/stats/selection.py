"""Which games the figures are about."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from uuid import UUID

from django.db import models
from django.db.models.functions import Coalesce
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.models import Game, GameQuerySet
from games.models.game import LEVELS

UNGRADED = "any"
"""The level of a deal outside the catalogue."""

LAST_PLAYED = Coalesce("ended_at", "last_played_at")
LEVEL_NAMES = {**dict(LEVELS), UNGRADED: pgettext_lazy("level", "Ungraded")}


class Period(models.TextChoices):
    ALL = "all", _("All time")
    TODAY = "today", _("Today")
    WEEK = "week", _("Last 7 days")
    MONTH = "month", _("Last 30 days")
    QUARTER = "quarter", _("Last 90 days")
    YEAR = "year", _("Last 365 days")


_DAYS = {Period.TODAY: 1, Period.WEEK: 7, Period.MONTH: 30, Period.QUARTER: 90, Period.YEAR: 365}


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
            games = games.alias(at=LAST_PLAYED).filter(
                at__gte=datetime.combine(self.first_day, time(), self.zone)
            )
        if self.rules:
            games = games.filter(rules=self.rules)
        if self.level:
            games = games.filter(level="" if self.level == UNGRADED else self.level)
        return games

    def finished(self) -> GameQuerySet:
        """In the order that the games ended."""
        return self.games().finished().order_by("ended_at", "started_at")
