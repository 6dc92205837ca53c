from dataclasses import replace

from django import template
from django.urls import reverse

from games.coach.explore.lines import Exploration
from games.coach.review_panel import ReviewPanel
from games.coach.review_summary import Turn
from games.coach.reviews import open_review
from games.models import Game, Review
from games.replay.packing import MOST_LINKED_MOVES
from games.replay.page import Replay, step_url

register = template.Library()


@register.simple_tag
def review_panel(game: Game) -> ReviewPanel:
    return ReviewPanel(game, open_review(game))


@register.simple_tag
def trap_marks(panel: ReviewPanel, replay: Replay) -> dict[str, str]:
    """The trapped cards, if the replay opens at the position that the review explains."""
    loss = panel.summary and panel.summary.loss
    return loss.trap.marks if loss and loss.trap.position == replay.narration.position else {}


@register.simple_tag
def better_play_url(review: Review, view: str, turn: Turn) -> str:
    """Explore, with a slip's better play tried in its place. Empty if the line is too long for a link."""
    if turn.previous > MOST_LINKED_MOVES:
        return ""
    record = review.record
    back = reverse("replay", args=[review.game_id]) + step_url(view, turn.previous)
    return Exploration(replace(record, moves=record.moves[: turn.previous]), turn.better_moves, back).url
