"""One player's daily deals."""

from collections.abc import Collection
from datetime import date, timedelta
from enum import StrEnum
from uuid import UUID

from django.utils import timezone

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


def game_of_day(player_id: UUID, day: date) -> Game | None:
    """The first win, else the try in progress, else the last one given up."""
    tries = Game.objects.owned_by(player_id).filter(
        deal=daily_deal(day), rules=RuleSet.STANDARD, daily_date=day
    )
    by_status: dict[str, Game] = {}
    for game in tries.order_by("last_played_at"):
        if game.status != Status.WON or Status.WON not in by_status:
            by_status[game.status] = game
    return by_status.get(Status.WON) or by_status.get(Status.PLAYING) or by_status.get(Status.GIVEN_UP)


def outcomes_by_day(player_id: UUID) -> dict[date, Outcome]:
    games = Game.objects.owned_by(player_id).filter(daily_date__isnull=False)
    outcomes: dict[date, Outcome] = {}
    for day, status, at in games.values_list("daily_date", "status", "ended_at"):
        assert day
        if status == Status.WON:
            outcome = Outcome.ON_THE_DAY if timezone.localdate(at) <= day else Outcome.LATER
        else:
            outcome = Outcome(status)
        outcomes[day] = min(outcome, outcomes.get(day, outcome), key=list(Outcome).index)
    return outcomes


def daily_streaks(outcomes: dict[date, Outcome], today: date) -> Streaks:
    """Days in a row won on the day. Today does not break a streak until it is over."""
    won = {day for day, outcome in outcomes.items() if outcome is Outcome.ON_THE_DAY}
    run_ends = (day for day in won if day + _DAY not in won)
    return Streaks(
        current=_run_up_to(today, won) or _run_up_to(today - _DAY, won),
        best=max((_run_up_to(day, won) for day in run_ends), default=0),
    )


def _run_up_to(day: date, won: Collection[date]) -> int:
    length = 0
    while day - length * _DAY in won:
        length += 1
    return length
