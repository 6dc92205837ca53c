"""What other features show on the board and in lists: the daily, challenges, reminders, practice, offline."""

from dataclasses import asdict

from django import template
from django.utils import timezone

from games.challenges.comparison import target, verdict
from games.challenges.entries import can_challenge, challenge_answered_by
from games.challenges.matches import news_for, rematch_played_by
from games.coming_back.reasons import level_offer_after, reminder_for, what_was_good
from games.daily.calendar import DailyCalendar
from games.daily.outcomes import outcomes_by_day
from games.daily.totals import standing, totals_of_day
from games.models import Game, Status
from games.offline.manifest import saved_game
from games.puzzles.progress import puzzle_progress

register = template.Library()
register.simple_tag(puzzle_progress)
register.filter("all_preferences", asdict)
register.simple_tag(saved_game)
register.simple_tag(level_offer_after)
register.simple_tag(reminder_for)
register.simple_tag(what_was_good)
register.filter(can_challenge)
register.filter(target)
register.filter(verdict)
register.simple_tag(challenge_answered_by)
register.simple_tag(news_for)
register.simple_tag(rematch_played_by)


@register.filter
def is_late(game: Game) -> bool:
    """A daily deal that can no longer be won on its day."""
    is_open = not (game.is_over or game.is_practice)
    return is_open and game.daily_date is not None and game.daily_date < timezone.localdate()


@register.inclusion_tag("daily/won.html")
def daily_win(game: Game) -> dict[str, object]:
    if not game.daily_date or game.is_practice or game.status != Status.WON:
        return {}
    month = game.daily_date.replace(day=1)
    return {
        # A challenge's verdict is comparison enough for one panel.
        "standing": "" if game.is_challenge else standing(game, totals_of_day(game.daily_date)),
        "calendar": DailyCalendar(month, timezone.localdate(), outcomes_by_day(game.player_id)),
    }
