"""Judging commands and storing each exactly once."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from uuid import UUID

from django.conf import settings
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from accounts import limits
from games.models import Game, LogEntry, Status
from games.play.batches import Batch, SentCommand
from games.play.clock import believed_moment, believed_time, is_cut
from games.play.game_state import apply_command
from games.play.receiving import RefusedError, new_commands, play_until_refused
from games.play.seen import note_first_move, note_rescues_taken
from games.play.storing import GameRef, NeedsLockError, find_game, limit_long_line, lock_game, store_commands
from games.rules import MAX_RECORD_MOVES, Action, Command, Undo

game_finished = Signal()
"""Sent with `game` when it is won or given up, inside the transaction that stores it."""


def submit(ref: GameRef, batch: Batch) -> Game:
    """Play the commands that the log does not hold yet, up to the first that is refused.

    Raises `RateLimitError`, `StaleError` and `RefusedError` in that order. Commands before a refused one
    are kept.
    """
    try:
        # Judged with no lock, since on SQLite every other player would wait meanwhile.
        game = find_game(ref, batch.seq)
        was_untried, refusal = game.is_untried, _accept(game, batch, ref.address)
    except NeedsLockError:
        with transaction.atomic():
            game = lock_game(ref)
            was_untried, refusal = game.is_untried, _accept(game, batch, ref.address)
    # After the commit, so that no request holds one game's lock while it waits for another's.
    if was_untried and not game.is_untried:
        note_first_move(game)
    if undos := _long_undos(batch, game.seq):
        note_rescues_taken(game, undos)
    if refusal:
        raise refusal
    return game


def _long_undos(batch: Batch, accepted: int) -> dict[int, Undo]:
    return {
        seq: sent.command
        for seq, sent in enumerate(batch.commands, batch.seq)
        if seq < accepted and isinstance(sent.command, Undo) and sent.command.count > 1
    }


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
    fresh = new_commands(game, batch, partial(_read_log, game))
    limit_long_line(game, address)
    entries: list[LogEntry] = []

    def play(sent: SentCommand) -> None:
        # The first command was paid for above, since a retry costs as much.
        paid = limits.spend_from("moves", game.moves_refilled_at, now) if entries else refilled_at
        entries.append(_play(game, sent, now))
        game.moves_refilled_at = paid

    refusal = play_until_refused(game, fresh, play)
    if entries:
        _store(game, before, entries, address)
    elif refusal:
        raise refusal
    return refusal


def _read_log(game: Game, start: int, stop: int) -> Iterable[str]:
    return game.log.filter(seq__gte=start, seq__lt=stop).values_list("command", flat=True)


def _play(game: Game, sent: SentCommand, now: datetime) -> LogEntry:
    _check_allowed(game, sent.command)
    at, time_ms = believed_moment(game, sent.age_ms, now), believed_time(game, sent.time_ms, now)
    was_cut = is_cut(game, sent.time_ms, now)
    entry = apply_command(game, sent.command, at, time_ms=time_ms, joined=sent.joined)
    game.is_timed &= not was_cut
    return entry


def _check_allowed(game: Game, command: Command) -> None:
    if command is Action.RESIGN:
        if not (game.is_stored or game.seq):
            raise RefusedError(game, _("There is no game to end yet: it starts with your first move."))
    elif not game.is_over:
        # Only a practice game, whose line starts long, can reach the limit of a record first.
        is_too_long = game.depth >= MAX_RECORD_MOVES and not isinstance(command, Undo | Action)
        if is_too_long or game.seq >= settings.MAX_COMMANDS_PER_GAME:
            most = MAX_RECORD_MOVES if is_too_long else settings.MAX_COMMANDS_PER_GAME
            reason = _("This game has reached its limit of moves (%(limit)s). You can still end it.")
            raise RefusedError(game, reason % {"limit": number_format(most, force_grouping=True)})


@transaction.atomic
def _store(game: Game, before: dict[str, object], entries: list[LogEntry], address: str = "") -> None:
    store_commands(game, before, entries, address)
    if game.is_over:
        game_finished.send(Game, game=game)
