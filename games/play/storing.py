"""Finding a game to change, and storing a new one. Call these inside a transaction."""

from dataclasses import dataclass
from uuid import UUID

from accounts import limits, work
from accounts.players import lock_player
from games.models import Game, SeenWin
from games.play.tickets import redeem_ticket

# What the rows take on the disk, with their indexes and a review.
GAME_BYTES, COMMAND_BYTES, GIVEN_MOVE_BYTES = 1_500, 140, 10
COMMANDS_PAID_AHEAD = 50
"""Storage is paid for this many commands at a time, so that few moves have a second row to write."""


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
    if game := _find_locked(ref):
        return game
    # Two first commands may arrive together: this lock makes one wait, then find the other's game.
    lock_player(ref.player_id)
    return _find_locked(ref) or redeem_ticket(ref.ticket, ref.game_id, ref.player_id)


def _find_locked(ref: GameRef) -> Game | None:
    try:
        return Game.objects.select_for_update(no_key=True).get(pk=ref.game_id, player_id=ref.player_id)
    except Game.DoesNotExist:
        return None


def lock_owner(game: Game) -> None:
    """Before storing something about a game read earlier. Raises `Game.DoesNotExist` if it is gone."""
    lock_player(game.player_id)
    Game.objects.owned_by(game.player_id).only("pk").get(pk=game.pk)


def spend_new_game(player_id: UUID, address: str, given_moves: int = 0) -> None:
    limits.spend("new games", player_id)
    if address:
        limits.spend("new games per address", address)
    size = GAME_BYTES + given_moves * GIVEN_MOVE_BYTES + COMMANDS_PAID_AHEAD * COMMAND_BYTES
    limits.spend_storage(address, size)


def spend_commands(game: Game, address: str, count: int) -> None:
    """Pay for storing the game's next `count` commands."""
    if blocks := (game.seq + count) // COMMANDS_PAID_AHEAD - game.seq // COMMANDS_PAID_AHEAD:
        limits.spend_storage(address, blocks * COMMANDS_PAID_AHEAD * COMMAND_BYTES)
    if address and game.depth > work.FREE_MOVES:
        # The whole line is written again, which is a hundred times quicker than replaying it.
        limits.spend("work", address, game.depth / 100)


def is_repeat(player_id: UUID, rules: str, deal: int | None) -> bool:
    """Whether the player has played this deal before, or been shown a win of it."""
    same = {"player_id": player_id, "deal": deal, "rules": rules}
    return bool(deal) and (
        Game.objects.tried().filter(**same).exists() or SeenWin.objects.filter(**same).exists()
    )


def insert_game(game: Game) -> None:
    """Store a new game. The caller holds its player's lock."""
    game.is_repeat = is_repeat(game.player_id, game.rules, game.deal)
    game.save(force_insert=True)
