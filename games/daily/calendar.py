"""A month of daily deals, and how the player did on each."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date

from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.catalogue import daily_deal, daily_level
from games.daily.outcomes import FIRST_DAILY, Outcome, daily_streaks
from games.models.game import LEVELS
from games.rules import deal
from games.stats.outcomes import Streaks
from games.ui.months import months_after, weeks_of

CARDS_IN_FAN = 5
THINNEST_MOON = 0.15
"""The share of the disc that a month's first win lights. A thirtieth could not be seen."""

_LOOKS = {
    Outcome.ON_THE_DAY: ("trophy", _("Won on the day")),
    Outcome.LATER: ("check", _("Won later")),
    Outcome.PLAYING: ("play", _("In progress")),
    Outcome.GIVEN_UP: ("flag", pgettext_lazy("outcome of a game", "Lost")),
}


@dataclass(frozen=True, slots=True)
class DailyDay:
    day: date
    today: date
    outcome: Outcome | None

    @property
    def level(self) -> str:
        return str(dict(LEVELS)[daily_level(self.day).value])

    @property
    def some_tops(self) -> list[str]:
        return [pile[-1].code for pile in deal(daily_deal(self.day)).piles[:CARDS_IN_FAN]]

    @property
    def icon(self) -> str:
        return _LOOKS[self.outcome][0] if self.outcome else ""

    @property
    def words(self) -> str:
        return str(_LOOKS[self.outcome][1] if self.outcome else _("Not played"))

    @property
    def is_over(self) -> bool:
        return self.outcome not in (None, Outcome.PLAYING)

    @property
    def link(self) -> str:
        """To the result of a day that is over, to the board of any other, and nowhere for a day to come."""
        if self.day > self.today and not self.outcome:
            return ""
        return reverse("daily-result" if self.is_over else "daily-day", args=[self.day])


@dataclass(frozen=True, slots=True)
class Moon:
    """A month's moon, which waxes with each of its daily deals won."""

    won: int
    days: int

    @property
    def path(self) -> str:
        """The lit part of a disc of radius 10: its right rim, and half an ellipse back to the top."""
        lit = self.won and THINNEST_MOON + (1 - THINNEST_MOON) * (self.won - 1) / (self.days - 1)
        return f"M0-10A10 10 0 0 1 0 10A{abs(10 - 20 * lit):.2f} 10 0 0 {int(lit > 0.5)} 0-10"


@dataclass(frozen=True)
class DailyCalendar:
    month: date
    today: date
    outcomes: dict[date, Outcome]

    legend = tuple((outcome, *look) for outcome, look in _LOOKS.items())

    @property
    def weeks(self) -> list[list[DailyDay | None]]:
        return [[self.day(day) if day else None for day in week] for week in weeks_of(self.month)]

    @cached_property
    def todays(self) -> DailyDay:
        return self.day(self.today)

    @cached_property
    def streaks(self) -> Streaks:
        return daily_streaks(self.outcomes, self.today)

    @property
    def days_won(self) -> int:
        return len(self._days_won)

    @property
    def moon(self) -> Moon:
        won = sum(day.replace(day=1) == self.month for day in self._days_won)
        return Moon(won, monthrange(self.month.year, self.month.month)[1])

    @property
    def last_day(self) -> date:
        """After a change of time zone, a day already played may be in the future."""
        return max([self.today, *self.outcomes])

    @property
    def earlier(self) -> date | None:
        return months_after(self.month, -1) if self.month > FIRST_DAILY else None

    @property
    def later(self) -> date | None:
        month = months_after(self.month, 1)
        return month if month <= self.last_day else None

    @property
    def _days_won(self) -> list[date]:
        return [
            day for day, outcome in self.outcomes.items() if outcome in (Outcome.ON_THE_DAY, Outcome.LATER)
        ]

    def day(self, day: date) -> DailyDay:
        return DailyDay(day, self.today, self.outcomes.get(day))
