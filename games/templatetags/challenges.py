from django import template

from games.challenges.entries import can_challenge
from games.models import Challenge, Game

register = template.Library()
register.filter(can_challenge)


@register.simple_tag
def challenge_answered_by(game: Game) -> Challenge | None:
    return Challenge.objects.filter(entries__game_id=game.id).first()
