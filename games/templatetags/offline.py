"""What a page tells the scripts that keep the device's copy."""

from dataclasses import asdict

from django import template

from games.offline.manifest import saved_game

register = template.Library()
register.filter("all_preferences", asdict)
register.simple_tag(saved_game)
