from django import template

from games.coach.review_panel import ReviewPanel
from games.coach.reviews import review_progress
from games.models import Game

register = template.Library()


@register.simple_tag
def review_panel(game: Game) -> ReviewPanel:
    return ReviewPanel(game, review_progress(game))
