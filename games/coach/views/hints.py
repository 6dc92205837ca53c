"""A post asks for a hint or a reading of the light; a get follows the search that it started."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.views.decorators.http import require_http_methods

from accounts.visitors import SiteRequest
from games.coach.hint_log import note_moves, was_given
from games.coach.hint_panel import Hint
from games.coach.hints import Advice, current_advice, current_light, give_hint, read_light
from games.coach.jobs import Obstacle
from games.models import Game, Help
from games.play.access import owned_game, posted_game
from games.play.batches import parse_seq
from games.play.receiving import RefusedError
from games.play.rendering import render_board
from games.rules import NotationError
from games.ui.refusals import answers_refusals, refuse
from games.ui.wording import error_message

_RETRY_AFTER: dict[object, int] = {Obstacle.PLAYER_BUSY: 3, Obstacle.QUEUE_FULL: 30}


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def hint(request: SiteRequest, game_id: UUID, kind: Help) -> HttpResponse:
    if request.method == "POST":
        return _ask(request, game_id, kind)
    game = owned_game(request, game_id)
    if was_given(game, kind):
        return _show(request, game, current_advice(game) if kind is Help.HINT else current_light(game), kind)
    return HttpResponse(status=204) if request.htmx else redirect(game)


def _ask(request: SiteRequest, game_id: UUID, kind: Help) -> HttpResponse:
    try:
        ref, seq = posted_game(request, game_id), parse_seq(request.POST.get("seq", ""))
        game, advice = give_hint(ref, seq, kind) if kind is Help.HINT else read_light(ref, seq)
    except NotationError as error:
        return refuse(request, error_message(error), 400)
    except RefusedError as error:
        if request.htmx:
            return refuse(request, str(error), error.status)
        return render_board(request, error.game, notice=str(error), status=error.status)
    if not request.htmx and not isinstance(advice.state, Obstacle):
        return redirect(request.path)
    response = _show(request, game, advice, kind)
    if seconds := _RETRY_AFTER.get(advice.state):
        response.status_code, response["Retry-After"] = 429, seconds
    return response


def _show(request: SiteRequest, game: Game, advice: Advice, kind: Help) -> HttpResponse:
    shown = Hint(game, advice, is_after_rescue="rescued" in request.GET)
    if kind is Help.HINT and shown.plan:
        note_moves(game, shown.plan)
    if request.htmx:
        # The light is read after every move, and needs none of the context processors.
        context = {"game": game, kind.value: shown}
        return HttpResponse(
            render_to_string(f"coach/{kind}.html", context, request if kind is Help.HINT else None)
        )
    if kind is Help.LIGHT:
        return render_board(request, game, extra={"light": shown})
    extra = {"hint": shown, "marked_move": shown.advice.move}
    return render_board(request, game, extra=extra, trap=shown.trap.marks if shown.trap else None)
