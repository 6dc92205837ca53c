from django import template
from django.utils import timezone

from games.daily.calendar import DailyCalendar
from games.daily.outcomes import outcomes_by_day
from games.daily.totals import standing, totals_of_day
from games.models import Game, Status

register = template.Library()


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
