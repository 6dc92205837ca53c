"""A post asks to be shown a win; the same address then replays it, or says why it cannot."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.http import HttpResponseClientRefresh

from accounts.visitors import SiteRequest
from games.coach.jobs import CannotSearchError, Wait
from games.coach.messages.hints import delay_text
from games.coach.wins import ask_for_win, win_for
from games.models import Game
from games.play.access import owned_game
from games.replay.views.replays import render_record
from games.rules import IllegalMoveError
from games.ui.refusals import answers_refusals, refuse


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def show_win(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    if request.method == "POST":
        return _ask(request, game)
    win = win_for(game)
    is_waiting = win is not None and isinstance(win.state, Wait)
    if request.htmx and not is_waiting:
        return HttpResponseClientRefresh()
    # Translators: %(deal)s is a name such as "Deal 17".
    title = _("%(deal)s: a way to win") % {"deal": game.title}
    if win and win.record:
        return render_record(
            request,
            win.record,
            title=title,
            note=_("One of the ways to win it, checked move by move."),
            back=(game.get_absolute_url(), _("Back to your game")),
        )
    context = {
        "game": game,
        "title": title,
        "win": win,
        "is_waiting": is_waiting,
        "delay": win and delay_text(win.state),
    }
    return render(request, "coach/win.html#status" if request.htmx else "coach/win.html", context)


def _ask(request: SiteRequest, game: Game) -> HttpResponse:
    try:
        ask_for_win(game)
    except IllegalMoveError as error:
        return refuse(request, str(error), 422)
    except CannotSearchError as error:
        messages.warning(request, delay_text(error.obstacle))
    return redirect(request.path)
