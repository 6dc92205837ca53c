"""Judging a command and storing it, exactly once."""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from accounts import limits
from games.models import Game, LogEntry, Status
from games.play.game_state import apply_command
from games.play.storing import GameRef, insert_game, lock_game, spend_new_game
from games.rules import MAX_RECORD_MOVES, Action, Command, IllegalMoveError, Undo


class RefusedError(Exception):
    """The command was not stored. `game` is the game as it stands."""

    def __init__(self, game: Game, reason: str) -> None:
        super().__init__(reason)
        self.game = game


class StaleError(RefusedError):
    """The sender has not seen the latest commands."""


@transaction.atomic
def submit(ref: GameRef, seq: int, command: Command) -> Game:
    """Raises `RateLimitError`, `StaleError` and `RefusedError` in that order; each leaves nothing stored."""
    game = lock_game(ref)
    now = timezone.now()
    refilled_at = limits.spend_from("moves", game.moves_refilled_at, now)
    if not game.is_stored:
        spend_new_game(ref.player_id, ref.address)
    if seq == game.seq - 1 and str(command) == game.last_command:
        return game
    if seq != game.seq:
        raise StaleError(game, "This game has moved on in another tab or on another device. Here it is now.")
    try:
        _check_allowed(game, command)
        _store(game, command, now, refilled_at)
    except IllegalMoveError as error:
        raise RefusedError(game, str(error)) from None
    return game


@transaction.atomic
def give_up(player_id: UUID, game_id: UUID) -> None:
    """Resign a game wherever it stands. One that is over, or was never stored, is left alone."""
    unfinished = Game.objects.owned_by(player_id).filter(pk=game_id, status=Status.PLAYING)
    if game := unfinished.select_for_update(no_key=True).first():
        _store(game, Action.RESIGN, timezone.now(), game.moves_refilled_at)


def _check_allowed(game: Game, command: Command) -> None:
    if command is Action.RESIGN:
        if not game.is_stored:
            raise IllegalMoveError("There is nothing to give up: the game starts with your first move.")
    elif not game.is_over:
        if game.seq >= (most := settings.MAX_COMMANDS_PER_GAME):
            raise IllegalMoveError(f"A game holds at most {most:,} commands. You can still give it up.")
        # Only a practice game, whose line starts long, can get here first.
        if game.depth >= MAX_RECORD_MOVES and not isinstance(command, Undo | Action):
            raise IllegalMoveError(f"A line holds at most {MAX_RECORD_MOVES:,} moves.")


def _store(game: Game, command: Command, now: datetime, refilled_at: datetime) -> None:
    before = dict(vars(game))
    apply_command(game, command, now)
    game.moves_refilled_at = refilled_at
    if game.is_stored:
        game.save(update_fields=[name for name, value in vars(game).items() if value != before[name]])
    else:
        game.started_at = now
        insert_game(game)
    LogEntry.objects.create(game_id=game.id, seq=game.seq - 1, command=game.last_command, at=now)
