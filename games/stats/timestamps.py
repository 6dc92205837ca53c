"""Moments as the database writes them: text in UTC, which sorts in the order of time.

Making a datetime of each would cost more than all the counting, so only the few that are shown are parsed.
"""

from datetime import UTC, date, datetime, time, tzinfo

from django.db.models import Expression, TextField
from django.db.models.functions import Cast

Moment = str


def as_text(column: str | Expression) -> Cast:
    return Cast(column, TextField())


def parse(moment: Moment) -> datetime:
    # PostgreSQL ends the text with "+00", and SQLite with nothing.
    return datetime.fromisoformat(moment).replace(tzinfo=UTC)


def day_of(moment: Moment, zone: tzinfo) -> date:
    return parse(moment).astimezone(zone).date()


def start_of(day: date, zone: tzinfo) -> Moment:
    """It sorts after every moment of the day before, and after none of the day itself."""
    return str(datetime.combine(day, time(), zone).astimezone(UTC).replace(tzinfo=None))
