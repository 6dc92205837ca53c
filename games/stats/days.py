"""The days on which a player played, in their own time zone."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, tzinfo
from typing import Any

from django.db.models import Case, Count, Expression, F, Func, TextField, Value, When
from django.db.models.functions import Left, TruncDate
from django.db.models.lookups import LessThan

from games.models import Status
from games.stats.selection import LAST_PLAYED, Selection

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


@dataclass(frozen=True, slots=True)
class Day:
    games: int
    won: int


class Days:
    """A game marks the day that it began and the day that it was last played. A win belongs to the latter."""

    def __init__(self, selection: Selection, first: datetime, last: datetime) -> None:
        counts = (
            selection.games()
            .values_list(
                LocalDate(LAST_PLAYED, selection.zone, first, last),
                LocalDate(F("started_at"), selection.zone, first, last),
                "status",
            )
            .annotate(Count("pk"))
        )
        games: Counter[date] = Counter()
        self._ended: dict[str, Counter[date]] = {status: Counter() for status in Status}
        for day, first_day, status, count in counts:
            self._ended[status][day] += count
            games[day] += count
            if first_day != day:
                games[first_day] += count
        shown = sorted(day for day in games if day >= (selection.first_day or date.min))
        self.played = {day: Day(games[day], self._ended[Status.WON][day]) for day in shown}

    def of_endings(self, *statuses: Status) -> list[date]:
        """The day of each game that ended in one of these ways, earliest first."""
        return sorted(day for status in statuses for day in self._ended[status].elements())
