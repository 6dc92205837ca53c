from django import template

from games.coming_back.reminder import reminder_for
from games.coming_back.special_wins import what_was_special

register = template.Library()
register.simple_tag(reminder_for)
register.simple_tag(what_was_special)
