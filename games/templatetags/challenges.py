from django import template

from games.challenges.comparison import target, verdict
from games.challenges.entries import can_challenge, challenge_answered_by
from games.challenges.matches import news_for, rematch_played_by

register = template.Library()
register.filter(can_challenge)
register.filter(target)
register.filter(verdict)
register.simple_tag(challenge_answered_by)
register.simple_tag(news_for)
register.simple_tag(rematch_played_by)
