"""What is waiting for a player today. The board shows it until the first move."""

from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from games.daily.outcomes import daily_streaks, outcomes_by_day
from games.puzzles.choosing import mistakes_due


@dataclass(frozen=True, slots=True)
class Reminder:
    streak: int
    is_daily_waiting: bool
    """Told only to those who have played a daily deal before: to the others it would be nagging."""
    mistakes_due: int


def reminder_for(player_id: UUID) -> Reminder:
    outcomes, today = outcomes_by_day(player_id), timezone.localdate()
    is_daily_waiting = bool(outcomes) and today not in outcomes
    return Reminder(daily_streaks(outcomes, today).current, is_daily_waiting, mistakes_due(player_id).count())
