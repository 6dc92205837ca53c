"""Months laid out in weeks, for calendars."""

from calendar import Calendar
from datetime import date

from django.utils import dates, formats


def _calendar() -> Calendar:
    # Django counts the days from Sunday, and Python from Monday.
    return Calendar((formats.get_format("FIRST_DAY_OF_WEEK") - 1) % 7)


def weekdays() -> list[str]:
    """The days' names, in the order of the active language's week."""
    return [str(dates.WEEKDAYS[day]) for day in _calendar().iterweekdays()]


def months_after(day: date, count: int) -> date:
    """The first day of the month that is `count` months later, or earlier if it is negative."""
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return date(year, month + 1, 1)


def weeks_of(month: date) -> list[list[date | None]]:
    """With None for the days of other months."""
    weeks = _calendar().monthdatescalendar(month.year, month.month)
    return [[day if day.month == month.month else None for day in week] for week in weeks]
