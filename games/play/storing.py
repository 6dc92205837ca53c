"""Finding a game to change, storing it, and paying for that. Locks last to the end of the transaction."""

from contextlib import suppress
from dataclasses import dataclass
from uuid import UUID

from django.db import connection
from django.dispatch import Signal
from django.utils import timezone

from accounts import limits, work
from accounts.players import lock_player
from games.models import Game, LogEntry, Status
from games.play import seen
from games.play.tickets import redeem_ticket

# What the rows take on the disk, with their indexes and a review.
GAME_BYTES, COMMAND_BYTES, GIVEN_MOVE_BYTES = 1_500, 140, 10
COMMANDS_PAID_AHEAD = 50
"""Storage is paid for this many commands at a time, so that few moves have a second row to write."""

game_starting = Signal()
"""Sent with `game` just before its row is first stored, under its player's lock."""


@dataclass(frozen=True, slots=True)
class GameRef:
    """A player at one game, stored or not."""

    player_id: UUID
    game_id: UUID
    ticket: str = ""
    address: str = ""
    """Where the request came from. Guests are free to make, so new games are limited by address too."""


class NeedsLockError(Exception):
    """Another request may have changed the game, or its owner, while this one held no lock."""


def read_game(game_id: UUID, player_id: UUID, *, lock: bool = False) -> Game | None:
    """Raw, since every move reads its game, and composing the query takes longer than running it."""
    sql = "SELECT * FROM games_game WHERE id = %s AND player_id = %s"
    if lock and connection.features.has_select_for_update:
        sql += " FOR NO KEY UPDATE"
    return next(iter(Game.objects.raw(sql, [game_id.hex, player_id.hex])), None)


def find_game(ref: GameRef, seq: int) -> Game:
    """As `lock_game`, but with no lock, for a sender that saw the game at `seq`. Raises `NeedsLockError`."""
    if game := read_game(ref.game_id, ref.player_id):
        return game
    if not seq:
        with suppress(Game.DoesNotExist):
            return redeem_ticket(ref.ticket, ref.game_id, ref.player_id)
    raise NeedsLockError


def lock_game(ref: GameRef) -> Game:
    """The player's game under a row lock, or the unsaved game of its ticket. Raises `Game.DoesNotExist`."""
    if game := read_game(ref.game_id, ref.player_id, lock=True):
        return game
    # Two first commands may arrive together: this lock makes one wait, then find the other's game.
    lock_player(ref.player_id)
    game = read_game(ref.game_id, ref.player_id, lock=True)
    return game or redeem_ticket(ref.ticket, ref.game_id, ref.player_id)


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


def _spend_commands(game: Game, address: str, count: int) -> None:
    """Pay for storing the game's last `count` commands."""
    if blocks := game.seq // COMMANDS_PAID_AHEAD - (game.seq - count) // COMMANDS_PAID_AHEAD:
        limits.spend_storage(address, blocks * COMMANDS_PAID_AHEAD * COMMAND_BYTES)


def limit_long_line(game: Game, address: str) -> None:
    """Each command stores the whole line again. That costs a hundredth of the work of replaying it."""
    if address and game.depth > work.FREE_MOVES:
        limits.spend("work", address, game.depth / 100)


def insert_game(game: Game) -> None:
    """Store a new game. The caller holds its player's lock."""
    game.is_repeat = seen.is_repeat(game)
    game_starting.send(Game, game=game)
    # A device holds tomorrow's daily deal, which is an ordinary game until its day. A friend further east
    # may send a challenge from it, though.
    is_early = game.daily_date and game.daily_date > timezone.localdate(game.started_at)
    if is_early and not (game.is_challenge or _has_begun_daily(game)):
        game.daily_date, game.won_on_the_day = None, False
    game.save(force_insert=True)


def _has_begun_daily(game: Game) -> bool:
    """It may have been begun in a time zone where its day had come."""
    return Game.objects.owned_by(game.player_id).filter(daily_date=game.daily_date).exists()


def store_commands(game: Game, before: dict[str, object], entries: list[LogEntry], address: str) -> None:
    """Write the row and the log, in the caller's transaction. `before` holds the fields as they were read."""
    row = Game.objects.filter(pk=game.id, player_id=game.player_id)
    if game.is_stored:
        if game.status == Status.WON and not (game.is_practice or game.is_repeat):
            game.is_repeat = seen.was_dealt_again(game)
        changes = {name: value for name, value in vars(game).items() if value != before[name]}
        if not row.filter(seq=entries[0].seq, hints=game.hints).update(**changes):
            raise NeedsLockError
    else:
        lock_player(game.player_id)
        if row.exists():
            raise NeedsLockError
        spend_new_game(game.player_id, address)
        game.started_at = entries[0].at
        insert_game(game)
    _spend_commands(game, address, len(entries))
    LogEntry.objects.bulk_create(entries)
