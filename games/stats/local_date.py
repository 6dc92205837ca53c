"""The date of a moment in the player's time zone, worked out by the database."""

from bisect import bisect_left
from collections.abc import Iterator
from datetime import UTC, datetime, tzinfo
from typing import Any

from django.db.models import Case, Expression, F, Func, TextField, Value, When
from django.db.models.functions import Left, TruncDate
from django.db.models.lookups import LessThan

# Zones change their clocks less often than this, so no change is missed.
_WEEK_SECONDS = 7 * 24 * 3600


class LocalDate(TruncDate):
    """`TruncDate` for moments from `first` to `last`.

    SQLite knows no time zones, so Django calls back into Python for every row, which is eight times slower
    than handing SQLite the few offsets that the zone has had.
    """

    def __init__(self, expression: Expression | F, zone: tzinfo, first: datetime, last: datetime) -> None:
        super().__init__(expression, tzinfo=zone)
        self.zone, self.first, self.last = zone, int(first.timestamp()), int(last.timestamp())

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        earlier = [
            When(LessThan(self.lhs, datetime.fromtimestamp(change, UTC)), then=self._shift(change - 1))
            for change in self._clock_changes()
        ]
        shift = Case(*earlier, default=self._shift(self.last))
        # Whole seconds, as SQLite would round a day's last half millisecond up into the next day.
        date = Func(Left(self.lhs, 19), shift, function="date", output_field=TextField())
        return compiler.compile(date.resolve_expression(compiler.query))

    def _shift(self, second: int) -> Value:
        return Value(f"{self._offset(second):+} seconds")

    def _offset(self, second: int) -> int:
        offset = datetime.fromtimestamp(second, self.zone).utcoffset()
        return int(offset.total_seconds()) if offset else 0

    def _clock_changes(self) -> Iterator[int]:
        for start in range(self.first, self.last, _WEEK_SECONDS):
            week = range(start, min(start + _WEEK_SECONDS, self.last) + 1)
            after = self._offset(week[-1])
            if self._offset(start) != after:
                yield week[bisect_left(week, True, key=lambda second: self._offset(second) == after)]
