"""What a request may do with a game: see it, post to it, or end it."""

from contextlib import suppress
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.visitors import SiteRequest
from games.models import Game
from games.play.batches import parse_seq
from games.play.commands import give_up
from games.play.storing import GameRef, read_game
from games.rules import NotationError


def owned_game(request: SiteRequest, game_id: UUID) -> Game:
    """Another player's game answers exactly as a missing one does."""
    if game := read_game(game_id, request.visitor.player_id):
        return game
    raise Http404


def posted_game(request: SiteRequest, game_id: UUID) -> GameRef:
    """The ref that a post from the board's form speaks for."""
    visitor = request.visitor
    # The form names the player it was drawn for, so a login that has expired cannot start a guest's game.
    ticket = request.POST.get("ticket", "") if request.POST.get("player") == visitor.player_id.hex else ""
    return GameRef(visitor.player_id, game_id, ticket, visitor.address)


def give_up_as_seen(request: SiteRequest, game_id: UUID, time_ms: int = 0) -> HttpResponse | None:
    """End a game, or give the answer to send if it has moved on. With no `seq`, nothing is checked."""
    with suppress(NotationError):
        seq = parse_seq(text) if (text := request.POST.get("seq")) else None
        if give_up(request.visitor.player_id, game_id, time_ms, seq=seq):
            return None
    messages.warning(request, _("This game has moved on elsewhere, so it was not ended. Here it is now."))
    return redirect("game", game_id)
