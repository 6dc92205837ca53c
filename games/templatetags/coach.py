import json
from dataclasses import replace

from django import template
from django.urls import reverse
from django.utils.http import urlencode

from games.coach.analysis.traps import find_trap
from games.coach.explore.lines import Exploration
from games.coach.messages.mistakes import reason
from games.coach.review_panel import ReviewPanel
from games.coach.review_story import Moment
from games.coach.reviews import open_review
from games.models import Game
from games.replay.packing import MOST_LINKED_MOVES
from games.replay.page import Replay
from games.rules import Position

register = template.Library()


@register.simple_tag
def review_panel(game: Game) -> ReviewPanel:
    return ReviewPanel(game, *open_review(game))


@register.simple_tag
def moment_shown(panel: ReviewPanel, replay: Replay) -> Moment | None:
    return panel.moment_at(replay.view, replay.number)


@register.simple_tag
def moment_url(panel: ReviewPanel, moment: Moment) -> str:
    return f"{reverse('replay', args=[panel.game.id])}?{urlencode(panel.address_of(moment))}"


@register.simple_tag
def better_line_url(panel: ReviewPanel, moment: Moment) -> str:
    """Explore with the better line played, for a page without scripts. A long game has no such link."""
    assert panel.review
    record, back = panel.review.record, moment_url(panel, moment)
    if (moment.at or 0) > MOST_LINKED_MOVES:
        return back
    return Exploration(replace(record, moves=record.moves[: moment.at]), moment.better_line, back).url


@register.simple_tag
def explain_dead_end(position: Position) -> dict[str, object]:
    """The trapped card's sentence and marks, if there is one."""
    trap = find_trap(position)
    return {"reason": reason(trap), "marks": json.dumps(trap.marks)} if trap else {}
