from django import template

from games.coming_back.reasons import level_offer_after, reminder_for, what_was_good

register = template.Library()
register.simple_tag(level_offer_after)
register.simple_tag(reminder_for)
register.simple_tag(what_was_good)
