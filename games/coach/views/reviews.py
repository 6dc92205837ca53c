"""A review lives in a panel of the game's replay; these routes start it, follow it and act on it."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import retarget, trigger_client_event

from accounts import work
from accounts.visitors import SiteRequest
from games.coach import reviews
from games.coach.jobs import CannotSearchError
from games.coach.messages.hints import delay_text
from games.coach.review_panel import ReviewPanel
from games.models import Game, Review
from games.play.access import give_up_as_seen, owned_game
from games.replay.views.replays import render_record
from games.rules import IllegalMoveError
from games.ui.refusals import answers_refusals, refuse


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def review(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    if request.method == "POST":
        return _start(request, game)
    panel = ReviewPanel(game, reviews.open_review(game))
    context = {"game": game, "panel": panel, "is_update": True}
    if request.htmx and panel.may_change and request.GET.get("charted") == ("yes" if panel.chart else "no"):
        # The findings on the page still hold, and swapping them would take away a reader's focus or tap.
        return retarget(render(request, "coach/review.html#progress", context), ".review-progress")
    work.charge(request, game.opening + game.seq)
    if not request.htmx:
        return redirect(reverse("replay", args=[game.id], query=panel.turning_point))
    response = render(request, "coach/review.html", context)
    # Someone who only came to watch the replay is left where they are.
    if panel.progress.is_asked and "move" in panel.turning_point:
        trigger_client_event(response, "replay:seek", panel.turning_point)
    return response


@require_POST
@answers_refusals
def try_again(request: SiteRequest, game_id: UUID) -> HttpResponse:
    return redirect(reviews.try_again(_review_with_win(request, game_id), request.visitor.address))


@require_safe
@answers_refusals
def winning_line(request: SiteRequest, game_id: UUID) -> HttpResponse:
    found = _review_with_win(request, game_id)
    reviews.show_winning_line(found.game)
    return render_record(
        request,
        reviews.winning_record(found),
        title=f"How deal {found.game.deal:,} could have been won"
        if found.game.deal
        else "How it could have been won",
        note=f"Your own moves, then the solver's from move {(found.last_winnable or 0) + 1:,}.",
        back=(reverse("review", args=[game_id]), "Back to the review"),
    )


def _start(request: SiteRequest, game: Game) -> HttpResponse:
    if request.POST.get("show_win"):
        reviews.show_winning_line(game)
        return redirect("review", game.id)
    if request.POST.get("give_up"):
        if moved_on := give_up_as_seen(request, game.id):
            return moved_on
        game.refresh_from_db()
    try:
        reviews.start_review(game, extend="extend" in request.POST)
    except IllegalMoveError as error:
        return refuse(request, str(error), 422)
    except CannotSearchError as error:
        messages.warning(request, f"The review has not started. {delay_text(error.obstacle)}")
    return redirect("review", game.id)


def _review_with_win(request: SiteRequest, game_id: UUID) -> Review:
    found = Review.objects.filter(game=owned_game(request, game_id)).exclude(winning_line="").first()
    if found is None:
        raise Http404
    work.charge(request, found.length)
    return found
