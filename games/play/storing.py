"""Finding a game to change, and storing a new one. Call these inside a transaction."""

from dataclasses import dataclass
from functools import partial
from uuid import UUID

from accounts import limits
from accounts.players import lock_player
from accounts.rows import find_row
from games.models import Game, SeenWin
from games.play.tickets import redeem_ticket


@dataclass(frozen=True, slots=True)
class GameRef:
    """A player at one game, stored or not."""

    player_id: UUID
    game_id: UUID
    ticket: str = ""
    address: str = ""
    """Where the request came from. Guests are free to make, so new games are limited by address too."""


def lock_game(ref: GameRef) -> Game:
    """The player's game under a row lock, or the unsaved game of its ticket. Raises `Game.DoesNotExist`."""
    find_game = partial(find_row, Game, lock=True, id=ref.game_id, player_id=ref.player_id)
    if game := find_game():
        return game
    # Two first commands may arrive together: this lock makes one wait, then find the other's game.
    lock_player(ref.player_id)
    return find_game() or redeem_ticket(ref.ticket, ref.game_id, ref.player_id)


def spend_new_game(player_id: UUID, address: str) -> None:
    limits.spend("new games", player_id)
    if address:
        limits.spend("new games per address", address)


def insert_game(game: Game) -> None:
    """Store a new game. The caller holds its player's lock."""
    same_deal = {"player_id": game.player_id, "deal": game.deal, "rules": game.rules}
    game.is_repeat = Game.objects.filter(**same_deal).exists() or SeenWin.objects.filter(**same_deal).exists()
    game.save(force_insert=True)
