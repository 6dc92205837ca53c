"""Read-only links: the owner makes and revokes one, and anyone who holds it watches."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import work
from accounts.visitors import SiteRequest
from games.models import Game, ShareLink, Status
from games.play.access import owned_game
from games.replay import sharing
from games.replay.timeline import Timeline
from games.replay.views.records import record_file
from games.replay.views.replays import ask_before_watching, note_win_watched, render_replay
from games.ui.refusals import answers_refusals


@require_POST
@answers_refusals
def share(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    return _sharing_panel(request, game, sharing.share(game))


@require_POST
def revoke(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    sharing.revoke(game)
    if not request.htmx:
        messages.success(request, _("The link no longer works. This game is private again."))
    return _sharing_panel(request, game, None)


@require_http_methods(["GET", "HEAD", "POST"])
@answers_refusals
def shared_replay(request: SiteRequest, token: str) -> HttpResponse:
    """A post only says that the visitor agrees to watch."""
    game = _open_shared(request, token)
    if _is_anothers_win(request, game) and (question := ask_before_watching(request, game.record_of(()))):
        return question
    context = {"game": game, "token": token}
    return render_replay(request, "replay/shared.html", Timeline.of_game(game), context)


@require_safe
@answers_refusals
def shared_record(request: SiteRequest, token: str) -> HttpResponse:
    game = _open_shared(request, token)
    if _is_anothers_win(request, game):
        note_win_watched(request, game.record_of(()))
    return record_file(request, game)


def _open_shared(request: SiteRequest, token: str) -> Game:
    game = get_object_or_404(Game, share_link__token=token)
    work.charge(request, game.opening + game.seq)
    return game


def _is_anothers_win(request: SiteRequest, game: Game) -> bool:
    return game.status == Status.WON and game.player_id != request.visitor.player_id


def _sharing_panel(request: SiteRequest, game: Game, link: ShareLink | None) -> HttpResponse:
    if request.htmx:
        return render(request, "replay/sharing.html", {"game": game, "link": link})
    return redirect(reverse("replay", args=[game.id], query={"menu": "share"}))
