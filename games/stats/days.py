"""The days on which a player played."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta, tzinfo
from operator import attrgetter

from games.stats.outcomes import WON
from games.stats.selection import Row
from games.stats.timestamps import day_of, start_of


@dataclass(frozen=True, slots=True)
class Day:
    games: int
    won: int


def days_played(rows: Sequence[Row], zone: tzinfo, first_day: date | None) -> dict[date, Day]:
    """A game marks the day that it began and the day that it was last played. A win belongs to the latter."""
    games: Counter[date] = Counter()
    won: Counter[date] = Counter()
    for day, of_day in _by_day(rows, zone):
        games[day] += len(of_day)
        won[day] += [row.status for row in of_day].count(WON)
        midnight = start_of(day, zone)
        for row in of_day:
            if row.started_at < midnight:
                games[day_of(row.started_at, zone)] += 1
    return {day: Day(games[day], won[day]) for day in sorted(games) if day >= (first_day or date.min)}


def _by_day(rows: Sequence[Row], zone: tzinfo) -> Iterator[tuple[date, Sequence[Row]]]:
    """The rows are in order, so the zone is consulted for each day and not for each game."""
    start = 0
    while start < len(rows):
        day = day_of(rows[start].at, zone)
        end = bisect_left(rows, start_of(day + timedelta(days=1), zone), start + 1, key=attrgetter("at"))
        yield day, rows[start:end]
        start = end
