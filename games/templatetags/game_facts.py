"""A game's facts as lists and headings show them."""

from django import template
from django.urls import reverse

from games.models import Game, Status
from games.models.game import deal_name
from games.replay.timeline import Timeline
from games.rules import Record, RuleSet
from games.ui.wording import clock

register = template.Library()
register.filter(clock)
register.filter(deal_name)


@register.simple_tag
def deal_url(played: Game | Record | Timeline) -> str:
    """A new game of the same deal, or position, under the same rules."""
    if not played.deal:
        return reverse("position", query={"start": str(played.start)})
    query = None if played.rules == RuleSet.STANDARD else {"rules": played.rules}
    return reverse("deal", args=[played.deal], query=query)


@register.simple_tag
def again_url(game: Game) -> str:
    """Another try at a daily deal that was not won is still that day's, so that a win counts for the day."""
    if game.daily_date and (game.status == Status.GIVEN_UP or game.is_practice):
        return reverse("daily-day", args=[game.daily_date], query={"again": "anyway"})
    return deal_url(game)
