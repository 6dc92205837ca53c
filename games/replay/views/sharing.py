"""Read-only links: the owner makes and revokes one, and anyone who holds it watches."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from accounts import work
from accounts.visitors import SiteRequest
from games.models import Game, ShareLink, Status
from games.play.access import owned_game
from games.replay import sharing
from games.replay.timeline import Timeline
from games.replay.views.records import record_file
from games.replay.views.replays import render_replay
from games.rules import RuleSet
from games.ui.refusals import answers_refusals


@require_POST
def share(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    return _sharing_panel(request, game, sharing.share(game))


@require_POST
def revoke(request: SiteRequest, game_id: UUID) -> HttpResponse:
    game = owned_game(request, game_id)
    sharing.revoke(game)
    if not request.htmx:
        messages.success(request, "The link no longer works. This game is private again.")
    return _sharing_panel(request, game, None)


@require_safe
@answers_refusals
def shared_replay(request: SiteRequest, token: str) -> HttpResponse:
    game = _open_shared(request, token)
    context = {"game": game, "token": token}
    return render_replay(request, "replay/shared.html", Timeline.of_game(game), context)


@require_safe
@answers_refusals
def shared_record(request: SiteRequest, token: str) -> HttpResponse:
    return record_file(request, _open_shared(request, token))


def _open_shared(request: SiteRequest, token: str) -> Game:
    game = get_object_or_404(Game, share_link__token=token)
    work.charge(request, game.opening + game.seq)
    watcher = request.visitor.player_id
    if game.status == Status.WON and game.player_id != watcher:
        sharing.note_win_watched(watcher, RuleSet(game.rules), game.deal)
    return game


def _sharing_panel(request: SiteRequest, game: Game, link: ShareLink | None) -> HttpResponse:
    if request.htmx:
        return render(request, "replay/sharing.html", {"game": game, "link": link})
    return redirect(reverse("replay", args=[game.id], query={"menu": "share"}))
