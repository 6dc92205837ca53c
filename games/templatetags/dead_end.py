import json

from django import template

from games.coach.analysis.traps import find_trap
from games.coach.messages.mistakes import reason
from games.rules import Position

register = template.Library()


@register.simple_tag
def explain_dead_end(position: Position) -> dict[str, object]:
    """The trapped card's sentence and marks, if there is one."""
    trap = find_trap(position)
    return {"reason": reason(trap), "marks": json.dumps(trap.marks)} if trap else {}
