"""The days on which a player played."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import Count, F

from games.models import Status
from games.stats.local_date import LocalDate
from games.stats.selection import LAST_PLAYED, Selection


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
