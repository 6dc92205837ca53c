"""A review is part of its game's replay page. These routes start it, follow it and act on it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import work
from accounts.visitors import SiteRequest
from games.coach import reviews
from games.coach.jobs import CannotSearchError
from games.coach.messages.hints import delay_text
from games.coach.review_panel import ReviewPanel
from games.models import Game, Review, Slip
from games.play.access import give_up_as_seen, owned_game
from games.replay.views.replays import render_record
from games.rules import IllegalMoveError
from games.ui.refusals import answers_refusals, refuse
from games.ui.wording import error_message, number


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def review(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    if request.method == "POST":
        return _start(request, game)
    panel = ReviewPanel(game, *reviews.open_review(game))
    if not panel.may_change:
        work.charge(request, game.opening + game.seq)
    if not request.htmx:
        return redirect(reverse("replay", args=[game.id], query=panel.opening_address))
    return render(request, "coach/review.html", {"game": game, "panel": panel, "is_update": True})


@require_POST
@answers_refusals
def try_again(request: SiteRequest, game_id: UUID) -> HttpResponse:
    """`mistake` is the number of a move that the review blames."""
    if "mistake" not in request.POST:
        return redirect(reviews.try_again(_review_with_win(request, game_id), None, request.visitor.address))
    found = get_object_or_404(Review, game=owned_game(request, game_id))
    # The page may be older than a review that withdrew the slip.
    slips = {str(slip.move): slip for slip in Slip.with_withdrawn.filter(game=found.game)}
    if not (slip := slips.get(request.POST["mistake"])):
        return refuse(request, _("The review names no mistake at that move."), 400)
    work.charge(request, found.length)
    return redirect(reviews.try_again(found, slip, request.visitor.address))


@require_safe
@answers_refusals
def winning_line(request: SiteRequest, game_id: UUID) -> HttpResponse:
    found = _review_with_win(request, game_id)
    reviews.show_winning_line(found.game)
    return render_record(
        request,
        reviews.winning_record(found),
        title=_("How it could have been won"),
        note=_("Your own moves, then a way to win from move %(number)s.")
        % {"number": number((found.last_winnable or 0) + 1)},
        back=(reverse("review", args=[game_id]), _("Back to the review")),
    )


def _start(request: SiteRequest, game: Game) -> HttpResponse:
    if request.POST.get("show_win"):
        found = _review_with_win(request, game.id)
        reviews.show_winning_line(game)
        return redirect(reverse("review-line", args=[game.id], query={"move": found.last_winnable or 0}))
    if request.POST.get("give_up"):
        if moved_on := give_up_as_seen(request, game.id):
            return moved_on
        game.refresh_from_db()
    try:
        reviews.start_review(game, extend="extend" in request.POST)
    except IllegalMoveError as error:
        return refuse(request, error_message(error), 422)
    except CannotSearchError as error:
        messages.warning(request, delay_text(error.obstacle))
    return redirect("review", game.id)


def _review_with_win(request: SiteRequest, game_id: UUID) -> Review:
    found = Review.objects.filter(game=owned_game(request, game_id)).exclude(winning_line="").first()
    if found is None:
        raise Http404
    work.charge(request, found.length)
    return found
