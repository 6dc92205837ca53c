"""Months laid out in weeks, for calendars."""

from calendar import Calendar
from datetime import date

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def months_after(day: date, count: int) -> date:
    """The first day of the month that is `count` months later, or earlier if it is negative."""
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    return date(year, month + 1, 1)


def weeks_of(month: date) -> list[list[date | None]]:
    """Monday to Sunday, with None for the days of other months."""
    weeks = Calendar().monthdatescalendar(month.year, month.month)
    return [[day if day.month == month.month else None for day in week] for week in weeks]
