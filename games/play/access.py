"""The one place that decides whose game a request may see."""

from uuid import UUID

from django.http import Http404

from accounts.visitors import SiteRequest
from games.models import Game
from games.play.storing import GameRef, read_game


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
