"""The light. It is read after every move, so it looks a few moves back and leaves the rest to a worker."""

from contextlib import suppress

from django.db import transaction

from games.coach.analysis import findings
from games.coach.analysis.plans import HintPlan, set_plan
from games.coach.analysis.played_positions import PlayedPositions, played_positions
from games.coach.analysis.repair_line import repair_line
from games.coach.analysis.traps import has_trap
from games.coach.analysis.verified_win import Moves, VerifiedWin, verify_win
from games.coach.hint_log import checked, log_once
from games.coach.hints import Advice, give_hint, start_search
from games.coach.queue.jobs import CannotSearchError, Wait, current_job, progress_of
from games.coach.queue.tasks import was_searched
from games.models import Errand, Game, Help
from games.play.storing import GameRef, lock_game
from games.solver import Verdict

_MOVES_LOOKED_BACK = 6


def read_light(ref: GameRef, seq: int) -> tuple[Game, Advice]:
    """Raises as `give_hint` does, which answers whatever is out of the ordinary."""
    with suppress(CannotSearchError), transaction.atomic():
        game = checked(lock_game(ref), seq)
        # A position's first reading spends no allowance: the move that led there did.
        if game.is_stored and log_once(game, Help.LIGHT):
            return game, Advice(_known_verdict(game) or start_search(game, Help.LIGHT))
    return give_hint(ref, seq, Help.LIGHT)


def current_light(game: Game) -> Advice:
    progress = progress_of(current_job(game, Errand.POSITION))
    if isinstance(progress, Wait):
        return Advice(progress)
    return Advice(_known_verdict(game, keep=False) or progress or Verdict.UNKNOWN)


def _known_verdict(game: Game, *, keep: bool = True) -> Verdict | None:
    """With `keep`, a win that is found becomes the game's plan, and the caller holds the game's lock."""
    if has_trap(game.line.position):
        return Verdict.LOST
    plan = HintPlan(game)
    if plan.line:
        return Verdict.WINNABLE
    played = played_positions(game.line, _MOVES_LOOKED_BACK)
    found = (plan.win and _carried_over(plan.win, played)) or _stored(played)
    if not isinstance(found, tuple):
        return found
    if keep:
        set_plan(game, found, lead_in=_MOVES_LOOKED_BACK)
    return Verdict.WINNABLE


def _carried_over(win: VerifiedWin, played: PlayedPositions) -> Moves | None:
    """A line for the last position, from the latest one that the win passes through."""
    last = len(played.moves)
    for index in reversed(range(last + 1)):
        if line := win.line_from(played.positions[index]):
            if repaired := repair_line(played.positions[index], line, played.positions[last]):
                return repaired
            retreat = played.retreat(last, index)
            return None if retreat is None else retreat + line
    return None


def _stored(played: PlayedPositions) -> Moves | Verdict | None:
    position, stored = played.positions[-1], findings.look_up(played.positions)
    if any(finding.verdict == Verdict.LOST for finding in stored.values()):
        return Verdict.LOST
    if (
        (finding := stored.get(position))
        and (line := findings.line_of(finding))
        and verify_win(position, line)
    ):
        return line
    same_verdict = (stored.get(played.positions[index]) for index in played.stretches()[-1])
    return Verdict.UNKNOWN if any(each and was_searched(each.seconds) for each in same_verdict) else None
