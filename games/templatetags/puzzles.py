from django import template

from games.puzzles.progress import puzzle_progress

register = template.Library()
register.simple_tag(puzzle_progress)
