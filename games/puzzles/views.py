"""The ways to a puzzle or to a mistake. Looking at one stores nothing."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import SiteRequest
from games.models import Slip
from games.puzzles.board import answer_post, show
from games.puzzles.choosing import mistakes_due, next_puzzle
from games.puzzles.exercises import Exercise, mistake_exercise, puzzle_exercise
from games.puzzles.shipped import shipped_puzzles
from games.puzzles.themes import THEME_NAMES
from games.rules import quoted
from games.ui.refusals import answers_refusals, refuse


@require_safe
def whats_next(request: SiteRequest) -> HttpResponse:
    """A mistake that is due comes before any puzzle, unless the player has just skipped something."""
    visitor, theme, skip = request.visitor, _theme(request), request.GET.get("skip", "")
    if not theme and (unknown := request.GET.get("theme")):
        return refuse(
            request, f"{quoted(unknown)} is not a theme. Choose from {', '.join(THEME_NAMES)}.", 400
        )
    due = mistakes_due(visitor.player_id)
    if not skip and (slip := (due.filter(kind=theme) if theme else due).first()):
        return show(request, mistake_exercise(slip, theme), is_public=True)
    chosen = next_puzzle(visitor.player_id, visitor.preferences.rules, theme, skip)
    return show(request, puzzle_exercise(chosen, theme), is_public=True)


@require_safe
def puzzle(request: SiteRequest, puzzle_id: str) -> HttpResponse:
    return show(request, _puzzle(request, puzzle_id))


@require_POST
@answers_refusals
def puzzle_command(request: SiteRequest, puzzle_id: str) -> HttpResponse:
    return answer_post(request, _puzzle(request, puzzle_id))


@require_safe
def mistake(request: SiteRequest, game_id: UUID, move: int) -> HttpResponse:
    return show(request, _mistake(request, game_id, move))


@require_POST
@answers_refusals
def mistake_command(request: SiteRequest, game_id: UUID, move: int) -> HttpResponse:
    return answer_post(request, _mistake(request, game_id, move))


def _puzzle(request: SiteRequest, puzzle_id: str) -> Exercise:
    if found := shipped_puzzles().get(puzzle_id):
        return puzzle_exercise(found, _theme(request))
    raise Http404


def _mistake(request: SiteRequest, game_id: UUID, move: int) -> Exercise:
    slip = get_object_or_404(Slip, game_id=game_id, game__player_id=request.visitor.player_id, move=move)
    return mistake_exercise(slip, _theme(request))


def _theme(request: SiteRequest) -> str:
    theme = request.GET.get("theme", "")
    return theme if theme in THEME_NAMES else ""
