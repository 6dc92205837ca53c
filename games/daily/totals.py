"""How all players did on one daily deal. Nothing here says who they are."""

from collections import Counter
from dataclasses import dataclass
from datetime import date
from statistics import median

from django.core.cache import cache

from games.models import Game, Status
from games.odds.shares import Share

PLAYERS_TO_CACHE = 200
CACHE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Totals:
    players: int
    wins: Share
    """Out of those who have finished."""
    median_time_ms: float | None
    median_moves: float | None
    finishers_by_cards_home: dict[int, int]

    @property
    def still_playing(self) -> int:
        return self.players - self.wins.total


def totals_of_day(day: date) -> Totals:
    """A few players are counted afresh, so that a player's own game is included; many, once a minute."""
    key = f"daily-totals:{day}"
    totals: Totals | None = cache.get(key)
    if totals is None:
        totals = _count(day)
        if totals.players >= PLAYERS_TO_CACHE:
            cache.set(key, totals, CACHE_SECONDS)
    return totals


def _count(day: date) -> Totals:
    # Any later try is a repeat, so this is at most one game a player.
    first_tries = Game.objects.counted().filter(daily_date=day, is_repeat=False)
    rows = list(first_tries.values_list("status", "cards_home", "elapsed_ms", "moves"))
    wins = [(elapsed_ms, moves) for status, _, elapsed_ms, moves in rows if status == Status.WON]
    finishers = Counter(cards_home for status, cards_home, _, _ in rows if status != Status.PLAYING)
    return Totals(
        players=len(rows),
        wins=Share(len(wins), finishers.total()),
        median_time_ms=median(elapsed_ms for elapsed_ms, _ in wins) if wins else None,
        median_moves=median(moves for _, moves in wins) if wins else None,
        finishers_by_cards_home=dict(finishers),
    )
