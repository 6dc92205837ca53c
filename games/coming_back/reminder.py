"""What is waiting for a player today. The board shows it until the first move."""

from dataclasses import dataclass
from uuid import UUID

from django.utils import timezone

from games.daily.outcomes import daily_streaks, outcomes_by_day


@dataclass(frozen=True, slots=True)
class Reminder:
    streak: int
    is_daily_unplayed: bool


def reminder_for(player_id: UUID) -> Reminder:
    outcomes, today = outcomes_by_day(player_id), timezone.localdate()
    return Reminder(daily_streaks(outcomes, today).current, today not in outcomes)
