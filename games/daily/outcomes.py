"""One player's daily deals."""

from collections.abc import Collection
from datetime import date, timedelta
from enum import StrEnum
from itertools import count
from operator import attrgetter
from uuid import UUID, uuid5

from django.utils import timezone

from games.catalogue import daily_deal
from games.models import Game, Status
from games.play.game_state import blank_game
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
    """The finished one that got furthest. A tie goes to the earliest, so the first win is chosen."""
    return max((game for game in tries if game.is_over), key=attrgetter("cards_home"), default=None)


def daily_game(player_id: UUID, day: date) -> Game:
    """What the day's board opens: the first win, the try in progress, the best one lost, or a first try."""
    tries = tries_of_day(player_id, day)
    best = best_try(tries)
    if best and best.status == Status.WON:
        return best
    return try_in_progress(tries) or best or _new_try(player_id, day, tries)


def another_try(player_id: UUID, day: date) -> Game:
    tries = tries_of_day(player_id, day)
    return try_in_progress(tries) or _new_try(player_id, day, tries)


def _new_try(player_id: UUID, day: date, tries: list[Game]) -> Game:
    """Its id follows from the player and the day, so that every tab and device opens the same game."""
    used = {game.id for game in tries}
    ids = (uuid5(player_id, f"daily {day} {attempt}") for attempt in count())
    # A try that another tab has stored since `tries` was read keeps its id, and this tab then follows it.
    other_games = Game.objects.exclude(player_id=player_id, daily_date=day)
    game_id = next(each for each in ids if each not in used and not other_games.filter(pk=each).exists())
    return blank_game(
        player_id, RuleSet.STANDARD, daily_deal(day), timezone.now(), game_id=game_id, daily_date=day
    )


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
    # After a change of time zone, the latest win may be dated tomorrow.
    latest = max(runs, default=date.min)
    return Streaks(current=runs[latest] if latest >= today - _DAY else 0, best=max(runs.values(), default=0))


def _run_up_to(day: date, won: Collection[date]) -> int:
    length = 0
    while day - length * _DAY in won:
        length += 1
    return length
