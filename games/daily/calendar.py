"""A month of daily deals, and how the player did on each."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.urls import reverse

from games.catalogue import daily_deal, daily_level
from games.daily.outcomes import FIRST_DAILY, Outcome, daily_streaks
from games.rules import deal
from games.stats.outcomes import Streaks
from games.ui.months import months_after, weekdays, weeks_of

CARDS_IN_FAN = 5

_LOOKS = {
    Outcome.ON_THE_DAY: ("trophy", "Won on the day"),
    Outcome.LATER: ("check", "Won later"),
    Outcome.PLAYING: ("play", "In progress"),
    Outcome.GIVEN_UP: ("flag", "Lost"),
}


@dataclass(frozen=True, slots=True)
class DailyDay:
    day: date
    today: date
    outcome: Outcome | None

    @property
    def level(self) -> str:
        return daily_level(self.day).value

    @property
    def some_tops(self) -> list[str]:
        return [pile[-1].code for pile in deal(daily_deal(self.day)).piles[:CARDS_IN_FAN]]

    @property
    def icon(self) -> str:
        return _LOOKS[self.outcome][0] if self.outcome else ""

    @property
    def words(self) -> str:
        return _LOOKS[self.outcome][1] if self.outcome else "Not played"

    @property
    def is_over(self) -> bool:
        return self.outcome not in (None, Outcome.PLAYING)

    @property
    def link(self) -> str:
        """To the result of a day that is over, to the board of any other, and nowhere for a day to come."""
        if self.day > self.today and not self.outcome:
            return ""
        return reverse("daily-result" if self.is_over else "daily-day", args=[self.day])


@dataclass(frozen=True)
class DailyCalendar:
    month: date
    today: date
    outcomes: dict[date, Outcome]

    weekdays = staticmethod(weekdays)
    legend = tuple((outcome, *look) for outcome, look in _LOOKS.items())

    @property
    def weeks(self) -> list[list[DailyDay | None]]:
        return [[self._day(day) if day else None for day in week] for week in weeks_of(self.month)]

    @cached_property
    def todays(self) -> DailyDay:
        return self._day(self.today)

    @cached_property
    def streaks(self) -> Streaks:
        return daily_streaks(self.outcomes, self.today)

    @property
    def days_won(self) -> int:
        return sum(outcome in (Outcome.ON_THE_DAY, Outcome.LATER) for outcome in self.outcomes.values())

    @property
    def earlier(self) -> date | None:
        return months_after(self.month, -1) if self.month > FIRST_DAILY else None

    @property
    def later(self) -> date | None:
        month = months_after(self.month, 1)
        return month if month <= self.today else None

    def _day(self, day: date) -> DailyDay:
        return DailyDay(day, self.today, self.outcomes.get(day))
