"""Judging commands and storing each exactly once."""

from datetime import datetime
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone

from accounts import limits
from games.models import Game, LogEntry, Status
from games.play.batches import Batch, SentCommand
from games.play.clock import believed_moment, believed_time
from games.play.game_state import apply_command
from games.play.practice import note_practice_tried
from games.play.storing import GameRef, NeedsLockError, find_game, lock_game, spend_rewriting, store_commands
from games.rules import MAX_RECORD_MOVES, Action, Command, IllegalMoveError, Undo

game_finished = Signal()
"""Sent with `game` when it is won or given up, inside the transaction that stores it."""


class RefusedError(Exception):
    """The command was not stored. `game` is the game as it stands."""

    def __init__(self, game: Game, reason: str) -> None:
        super().__init__(reason)
        self.game = game


class StaleError(RefusedError):
    """The sender has not seen the latest commands."""


def submit(ref: GameRef, batch: Batch) -> Game:
    """Play the commands that the log does not hold yet, up to the first that is refused.

    Raises `RateLimitError`, `StaleError` and `RefusedError` in that order. Commands before a refused one
    are kept.
    """
    try:
        # Judged with no lock, since on SQLite every other player would wait meanwhile.
        game = find_game(ref, batch.seq)
        was_untried, refusal = game.is_untried_practice, _accept(game, batch, ref.address)
    except NeedsLockError:
        with transaction.atomic():
            game = lock_game(ref)
            was_untried, refusal = game.is_untried_practice, _accept(game, batch, ref.address)
    # After the commit, so that no request holds one game's lock while it waits for another's.
    if was_untried and not game.is_untried_practice:
        note_practice_tried(game)
    if refusal:
        raise refusal
    return game


@transaction.atomic
def give_up(player_id: UUID, game_id: UUID, time_ms: int = 0, *, seq: int | None = None) -> bool:
    """Resign a game. One that is over, or was never stored, is left alone.

    False, with nothing changed, if the page that asks saw the game at another `seq`.

    The clock stays where it is, unless that page reports its own `time_ms`.
    """
    unfinished = Game.objects.owned_by(player_id).filter(pk=game_id, status=Status.PLAYING)
    if game := unfinished.select_for_update(no_key=True).first():
        if seq is not None and seq != game.seq:
            return False
        before = dict(vars(game))
        _store(game, before, [_play(game, SentCommand(Action.RESIGN, time_ms=time_ms), timezone.now())])
    return True


def _accept(game: Game, batch: Batch, address: str) -> Exception | None:
    """Store what can be played, and return the refusal that ended it. If nothing can be, raise that."""
    now, before = timezone.now(), dict(vars(game))
    refilled_at = limits.spend_from("moves", game.moves_refilled_at, now)
    fresh = _not_yet_logged(game, batch)
    spend_rewriting(game, address)
    entries: list[LogEntry] = []
    refusal: Exception | None = None
    try:
        for sent in fresh:
            if entries:
                refilled_at = limits.spend_from("moves", refilled_at, now)
            entries.append(_play(game, sent, now))
            game.moves_refilled_at = refilled_at
    except IllegalMoveError as error:
        refusal = RefusedError(game, str(error))
    except limits.RateLimitError as error:
        refusal = error
    if entries:
        _store(game, before, entries, address)
    elif refusal:
        raise refusal
    return refusal


def _not_yet_logged(game: Game, batch: Batch) -> tuple[SentCommand, ...]:
    """A batch may be a retry, of which some or all arrived before."""
    behind = game.seq - batch.seq
    if behind == 0:
        return batch.commands
    if behind == 1 or (behind > 1 and not batch.is_single):
        repeated = [str(sent.command) for sent in batch.commands[:behind]]
        logged = game.log.filter(seq__gte=batch.seq, seq__lt=batch.seq + len(repeated))
        if repeated == list(logged.values_list("command", flat=True)):
            return batch.commands[behind:]
    raise StaleError(game, "This game has moved on in another tab or on another device. Here it is now.")


def _play(game: Game, sent: SentCommand, now: datetime) -> LogEntry:
    _check_allowed(game, sent.command)
    at, time_ms = believed_moment(game, sent.age_ms, now), believed_time(game, sent.time_ms, now)
    return apply_command(game, sent.command, at, time_ms=time_ms, joined=sent.joined)


def _check_allowed(game: Game, command: Command) -> None:
    if command is Action.RESIGN:
        if not (game.is_stored or game.seq):
            raise IllegalMoveError("There is nothing to give up: the game starts with your first move.")
    elif not game.is_over:
        if game.seq >= (most := settings.MAX_COMMANDS_PER_GAME):
            raise IllegalMoveError(f"A game holds at most {most:,} commands. You can still give it up.")
        # Only a practice game, whose line starts long, can get here first.
        if game.depth >= MAX_RECORD_MOVES and not isinstance(command, Undo | Action):
            raise IllegalMoveError(f"A line holds at most {MAX_RECORD_MOVES:,} moves.")


@transaction.atomic
def _store(game: Game, before: dict[str, object], entries: list[LogEntry], address: str = "") -> None:
    store_commands(game, before, entries, address)
    if game.is_over:
        game_finished.send(Game, game=game)
