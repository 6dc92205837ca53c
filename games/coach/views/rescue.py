"""The page's script asks here for the way out of a dead end, and for the words of a warning."""

import json
from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.visitors import SiteRequest
from games.coach.messages.hints import warning_words
from games.coach.rescue import current_way_back, start_rescue, warn
from games.models import Help
from games.play.access import owned_game, posted_game
from games.play.batches import parse_seq
from games.play.receiving import RefusedError
from games.rules import NotationError
from games.ui.refusals import answers_refusals, refuse
from games.ui.wording import error_message


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def rescue(request: SiteRequest, game_id: UUID) -> HttpResponse:
    """A post starts the search, and a get follows it."""
    if request.method == "POST":
        try:
            game, way_back = start_rescue(
                posted_game(request, game_id), parse_seq(request.POST.get("seq", ""))
            )
        except (NotationError, RefusedError) as error:
            return _refusal(request, error)
    else:
        game = owned_game(request, game_id)
        way_back = current_way_back(game)
    if not request.htmx:
        return redirect(game)
    if way_back is None:
        return HttpResponse(status=204)
    return render(request, "coach/rescue.html", {"game": game, "way_back": way_back})


@require_POST
@answers_refusals
def warning(request: SiteRequest, game_id: UUID) -> HttpResponse:
    # The light is one hint for the whole game, its warnings included.
    kind = Help.LIGHT if request.visitor.preferences.light else Help.HINT
    try:
        game, found = warn(posted_game(request, game_id), parse_seq(request.POST.get("seq", "")), kind)
    except (NotationError, RefusedError) as error:
        return _refusal(request, error)
    if found is None:
        return HttpResponse(status=204) if request.htmx else redirect(game)
    marks = json.dumps(found.trap.marks)
    context = {"game": game, "moves": found.moves, "marks": marks, "words": warning_words(found.trap)}
    return render(request, "coach/warning.html", context)


def _refusal(request: SiteRequest, error: NotationError | RefusedError) -> HttpResponse:
    return refuse(request, error_message(error), error.status if isinstance(error, RefusedError) else 400)
