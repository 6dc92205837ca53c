from django import template

from games.coach.review_panel import ReviewPanel
from games.coach.reviews import open_review
from games.models import Game
from games.replay.page import Replay

register = template.Library()


@register.simple_tag
def review_panel(game: Game) -> ReviewPanel:
    return ReviewPanel(game, open_review(game))


@register.simple_tag
def trap_marks(panel: ReviewPanel, replay: Replay) -> dict[str, str]:
    """The trapped cards, if the replay opens at the position that the review explains."""
    loss = panel.summary and panel.summary.loss
    return loss.trap.marks if loss and loss.trap.position == replay.narration.position else {}
