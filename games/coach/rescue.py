"""The way out of a dead end, and the warning that comes before one."""

from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.coach.analysis.bounds import Bounds
from games.coach.analysis.lines import played_positions
from games.coach.analysis.traps import Trap, find_trap, has_trap
from games.coach.hint_log import checked, counting, find_or_store_game
from games.coach.hints import look_for_way_back, moves_back
from games.coach.jobs import Priority, Wait, current_job, progress_of
from games.coach.knowledge import look_up_game
from games.models import Game, Help, JobKind
from games.play.seen import note_rescue_offered
from games.play.storing import GameRef, lock_game
from games.rules import Undo, is_dead_end

# A player at a dead end has nothing else to do, so after this long the rescue makes do with what is known.
_LONGEST_WAIT = timedelta(seconds=6)
_MOVES_LOOKED_BACK = 50


@dataclass(frozen=True, slots=True)
class WayBack:
    is_settled: bool
    moves: int = 0
    """To undo, to reach the last position proven winnable. 0 if none is known."""


def start_rescue(ref: GameRef, seq: int) -> tuple[Game, WayBack | None]:
    """Look for the way back. It counts as a hint only once it is taken. Raises as `give_hint` does."""
    game = find_or_store_game(ref, seq)
    if not is_dead_end(game.line.position):
        return game, None
    bounds = look_up_game(game)
    with transaction.atomic():
        look_for_way_back(checked(lock_game(ref), seq), bounds, Priority.QUICK)
        is_searching = _is_searching(game)
    return game, WayBack(False) if is_searching else _offer(game, bounds)


def current_way_back(game: Game) -> WayBack | None:
    """None unless the game stands at a dead end: anywhere else this would be a hint for free."""
    if game.is_over or not is_dead_end(game.line.position):
        return None
    return WayBack(False) if _is_searching(game) else _offer(game, look_up_game(game))


def _offer(game: Game, bounds: Bounds) -> WayBack:
    moves = moves_back(game, bounds)
    # Undo is always free, even where it goes as far.
    if moves > max(game.line.last_run, 1):
        note_rescue_offered(game, Undo(moves))
    return WayBack(True, moves)


def _is_searching(game: Game) -> bool:
    job = current_job(game, JobKind.WAY_BACK)
    is_under_way = progress_of(job) in (Wait.SEARCHING, Wait.QUEUED)
    return bool(job and is_under_way and timezone.now() - job.queued_at < _LONGEST_WAIT)


@dataclass(frozen=True, slots=True)
class TrapWarning:
    trap: Trap
    moves: int
    """To undo, to reach the position before the trap."""


def warn(ref: GameRef, seq: int, kind: Help) -> tuple[Game, TrapWarning | None]:
    """A hint is counted only if a recent move has trapped a card. Raises as `give_hint` does."""
    game = find_or_store_game(ref, seq)
    positions = played_positions(game.line, min(game.line.undoable, _MOVES_LOOKED_BACK)).positions
    moves = next((back for back, position in enumerate(reversed(positions)) if not has_trap(position)), 0)
    if not (moves and (trap := find_trap(positions[-1]))):
        return game, None
    with counting(ref, seq, kind) as counted:
        return counted, TrapWarning(trap, moves)
