"""How all players did on one daily deal, and where one of them stands. Nothing here says who they are."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from datetime import date
from statistics import median

from django.core.cache import cache
from django.utils.translation import gettext as _

from games.models import Game, Status
from games.odds.shares import Share
from games.ui.wording import percent

PLAYERS_TO_CACHE = 200
CACHE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Totals:
    players: int
    wins: Share
    """Out of those who have finished."""
    winning_seconds: list[int]
    """Sorted. Only times that can be believed."""
    median_time_ms: float | None
    median_moves: float | None
    finishers_by_cards_home: dict[int, int]

    @property
    def still_playing(self) -> int:
        return self.players - self.wins.total


def totals_of_day(day: date) -> Totals:
    """A few players are counted afresh, so that a player's own game is included; many, once a minute."""
    key = f"daily-results:{day}"
    totals: Totals | None = cache.get(key)
    if totals is None:
        totals = _count(day)
        if totals.players >= PLAYERS_TO_CACHE:
            cache.set(key, totals, CACHE_SECONDS)
    return totals


def standing(game: Game, totals: Totals) -> str:
    """How a finished game compares. Only a first try is ranked, and nobody is told that they came last."""
    is_won = game.status == Status.WON
    if not game.is_repeat:
        times = totals.winning_seconds
        slower = len(times) - bisect_right(times, game.elapsed_ms // 1000)
        if is_won and game.is_timed and slower:
            if slower >= len(times) - 1 and game.elapsed_ms // 1000 <= times[0]:
                return _("The fastest win so far.")
            return _("Faster than %(share)s of the other winners.") % {
                "share": _of_others(slower, len(times))
            }
        behind = sum(
            count for home, count in totals.finishers_by_cards_home.items() if home < game.cards_home
        )
        if behind:
            share = _of_others(behind, totals.wins.total)
            return _("You got further than %(share)s of the others who finished.") % {"share": share}
        if is_won and totals.wins.count == 1:
            return _("You are the only one so far to win it at the first try.")
    if is_won and totals.wins.total:
        return _("%(share)s of players won it at the first try.") % {"share": percent(totals.wins)}
    return ""


def _of_others(beaten: int, everyone: int) -> str:
    # Many players are counted once a minute, so this one may not be among them yet.
    return percent(Share(beaten, max(beaten, everyone - 1)))


def _count(day: date) -> Totals:
    # Any later try is a repeat, so this is at most one game a player.
    first_tries = Game.objects.counted().filter(daily_date=day, is_repeat=False)
    rows = list(first_tries.values_list("status", "cards_home", "elapsed_ms", "is_timed", "moves"))
    wins = [(time, is_timed, moves) for status, _home, time, is_timed, moves in rows if status == Status.WON]
    times = sorted(time for time, is_timed, _moves in wins if is_timed)
    finishers = Counter(home for status, home, *_rest in rows if status != Status.PLAYING)
    return Totals(
        players=len(rows),
        wins=Share(len(wins), finishers.total()),
        winning_seconds=[time // 1000 for time in times],
        median_time_ms=median(times) if times else None,
        median_moves=median(moves for *_rest, moves in wins) if wins else None,
        finishers_by_cards_home=dict(finishers),
    )
