"""A review lives in a panel of the game's replay; these routes start it, follow it and act on it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import trigger_client_event

from accounts import work
from accounts.visitors import SiteRequest
from games.coach import reviews
from games.coach.queue.jobs import CannotSearchError
from games.coach.review_panel import ReviewPanel
from games.coach.words import DELAYS
from games.models import Game, Review
from games.play.access import owned_game
from games.play.commands import give_up
from games.replay.views.replays import render_record
from games.rules import IllegalMoveError
from games.ui.refusals import answers_refusals, refuse


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def review(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    if request.method == "POST":
        return _start(request, game)
    panel = ReviewPanel(game, reviews.review_progress(game))
    if not request.htmx:
        return redirect(reverse("replay", args=[game.id], query=panel.turning_point))
    response = render(request, "coach/review.html", {"game": game, "panel": panel, "is_update": True})
    if panel.turning_point:
        trigger_client_event(response, "replay:seek", panel.turning_point)
    return response


@require_POST
@answers_refusals
def try_again(request: SiteRequest, game_id: UUID) -> HttpResponse:
    return redirect(reviews.try_again(_review_with_win(request, game_id), request.visitor.address))


@require_safe
def winning_line(request: SiteRequest, game_id: UUID) -> HttpResponse:
    found = _review_with_win(request, game_id)
    return render_record(
        request,
        reviews.winning_record(found),
        title=f"How deal {found.game.deal:,} could have been won",
        note=f"Your own moves, then the solver's from move {(found.last_winnable or 0) + 1:,}.",
        back=(reverse("review", args=[game_id]), "Back to the review"),
    )


def _start(request: SiteRequest, game: Game) -> HttpResponse:
    if request.POST.get("give_up"):
        give_up(game.player_id, game.id)
        game.refresh_from_db()
    try:
        reviews.start_review(game, extend="extend" in request.POST)
    except IllegalMoveError as error:
        return refuse(request, str(error), 422)
    except CannotSearchError as error:
        messages.warning(request, f"The review has not started. {DELAYS[error.obstacle]}")
    return redirect("review", game.id)


def _review_with_win(request: SiteRequest, game_id: UUID) -> Review:
    found = Review.objects.filter(game=owned_game(request, game_id), last_winnable__isnull=False).first()
    if found is None:
        raise Http404
    work.charge(request, found.game.depth)
    return found
