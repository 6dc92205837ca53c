"""One player's daily deals."""

from collections.abc import Collection
from datetime import date, timedelta
from enum import StrEnum
from operator import attrgetter
from uuid import UUID

from games.catalogue import daily_deal
from games.models import Game, Status
from games.rules import RuleSet
from games.stats.outcomes import Streaks

FIRST_DAILY = date(2025, 1, 1)

_DAY = timedelta(days=1)


class Outcome(StrEnum):
    """Best first. A day with several tries takes the best."""

    ON_THE_DAY = "on-the-day"
    LATER = "later"
    PLAYING = "playing"
    GIVEN_UP = "given-up"


def tries_of_day(player_id: UUID, day: date) -> list[Game]:
    """Earliest first."""
    games = Game.objects.owned_by(player_id).counted()
    return list(
        games.filter(deal=daily_deal(day), rules=RuleSet.STANDARD, daily_date=day).order_by("last_played_at")
    )


def try_in_progress(tries: list[Game]) -> Game | None:
    return next((game for game in reversed(tries) if not game.is_over), None)


def best_try(tries: list[Game]) -> Game | None:
    """The finished one that got furthest. Of equals the first stands, and so a first win."""
    return max((game for game in tries if game.is_over), key=attrgetter("cards_home"), default=None)


def game_of_day(player_id: UUID, day: date) -> Game | None:
    """What the day's board opens: the first win, else the try in progress, else the best one given up."""
    tries = tries_of_day(player_id, day)
    best = best_try(tries)
    return best if best and best.status == Status.WON else try_in_progress(tries) or best


def outcomes_by_day(player_id: UUID) -> dict[date, Outcome]:
    games = Game.objects.owned_by(player_id).counted().filter(daily_date__isnull=False)
    outcomes: dict[date, Outcome] = {}
    for day, status, on_the_day in games.values_list("daily_date", "status", "won_on_the_day"):
        assert day
        if status == Status.WON:
            outcome = Outcome.ON_THE_DAY if on_the_day else Outcome.LATER
        else:
            outcome = Outcome(status)
        outcomes[day] = min(outcome, outcomes.get(day, outcome), key=list(Outcome).index)
    return outcomes


def daily_streaks(outcomes: dict[date, Outcome], today: date) -> Streaks:
    """Days in a row won on the day. Today does not break a streak until it is over."""
    won = {day for day, outcome in outcomes.items() if outcome is Outcome.ON_THE_DAY}
    runs = {day: _run_up_to(day, won) for day in won if day + _DAY not in won}
    # After a journey west, the latest win may lie in tomorrow.
    latest = max(runs, default=date.min)
    return Streaks(current=runs[latest] if latest >= today - _DAY else 0, best=max(runs.values(), default=0))


def _run_up_to(day: date, won: Collection[date]) -> int:
    length = 0
    while day - length * _DAY in won:
        length += 1
    return length
