"""The ways to a puzzle or to a mistake. Looking at one stores nothing."""

from uuid import UUID

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import SiteRequest
from games.coach.reviews import recheck
from games.models import Game, Slip
from games.puzzles.board import answer_post, show
from games.puzzles.choosing import mistakes_due, next_puzzle, unfinished_puzzle
from games.puzzles.exercises import Exercise, mistake_exercise, puzzle_exercise
from games.puzzles.shipped import shipped_puzzles
from games.puzzles.themes import theme_for
from games.rules import quoted
from games.ui.refusals import answers_refusals, refuse


@require_safe
def puzzles(request: SiteRequest) -> HttpResponse:
    visitor, theme = request.visitor, _theme(request)
    if not theme and (unknown := request.GET.get("theme")):
        reason = _("%(name)s is not a theme. Choose one on the Practice page.")
        return refuse(request, reason % {"name": quoted(unknown)}, 400)
    chosen = unfinished_puzzle(visitor.player_id, theme) or next_puzzle(
        visitor.player_id, visitor.preferences.rules, theme
    )
    return show(request, puzzle_exercise(chosen, theme), is_public=True)


@require_safe
def puzzle(request: SiteRequest, puzzle_id: str) -> HttpResponse:
    return show(request, _puzzle(request, puzzle_id))


@require_POST
@answers_refusals
def puzzle_command(request: SiteRequest, puzzle_id: str) -> HttpResponse:
    return answer_post(request, _puzzle(request, puzzle_id))


@require_safe
def mistakes(request: SiteRequest) -> HttpResponse:
    recheck(Game.objects.owned_by(request.visitor.player_id))
    slip = mistakes_due(request.visitor.player_id).first()
    return redirect("mistake", slip.game_id, slip.move) if slip else redirect("practice-home")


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
    # A link, or an attempt under way, may be older than the review that withdrew its slip.
    own = Slip.with_withdrawn.select_related("game").filter(game__player_id=request.visitor.player_id)
    slip = get_object_or_404(own, game_id=game_id, move=move)
    return mistake_exercise(slip)


def _theme(request: SiteRequest) -> str:
    return theme_for(request.GET.get("theme", ""))
