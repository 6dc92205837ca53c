"""The calendar of days played."""

from bisect import bisect_right
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from games.stats.figures import Figures
from games.ui.months import months_after, weekdays, weeks_of
from games.ui.wording import number, short_day

FEWEST_MONTHS = 3
MOST_MONTHS = 12
GAMES_FOR_SIZE = (1, 2, 4, 8)


class Month(NamedTuple):
    name: str
    weeks: list[SafeString]


class PlayCalendar:
    """Up to a year, ending with the month last played."""

    weekdays = staticmethod(weekdays)

    def __init__(self, figures: Figures) -> None:
        self._days, self._today = figures.days, figures.selection.today
        self._last = max(self._days)
        firsts = [months_after(self._last, offset) for offset in range(1 - MOST_MONTHS, 1)]
        # Whole rows of months, however narrow the page.
        while len(firsts) > FEWEST_MONTHS and firsts[FEWEST_MONTHS] <= min(self._days):
            del firsts[:FEWEST_MONTHS]
        self.months = [
            Month(date_format(first, "M Y"), list(map(self._week, weeks_of(first)))) for first in firsts
        ]
        days = sum(day >= firsts[0] for day in self._days)
        summary = ngettext("%(count)s day in these months", "%(count)s days in these months", days)
        self.summary = summary % {"count": days}

    def _week(self, days: list[date | None]) -> SafeString:
        """Not in the template, where a year of cells would take longer than all the charts together."""
        return SafeString("".join(map(self._cell, days)))

    def _cell(self, day: date | None) -> str:
        if day not in self._days:
            return '<td class="idle"></td>' if day and day <= self._today else "<td></td>"
        played = self._days[day]
        look = f"size-{bisect_right(GAMES_FOR_SIZE, played.games)}{' won' if played.won else ''}"
        words = ngettext("%(count)s game, %(won)s won", "%(count)s games, %(won)s won", played.games)
        return format_html(
            '<td class="{look}" tabindex="{tab}"><span class="chart-unseen">{name}: {words}</span>'
            '<span class="chart-tip" aria-hidden="true"><b>{name}</b>{words}</span></td>',
            look=look,
            tab=0 if day == self._last else -1,
            name=short_day(day),
            words=words % {"count": number(played.games), "won": number(played.won)},
        )
