"""Whether a move was wrong, and why. A loss is claimed only with a proof, and none needs a worker."""

from dataclasses import dataclass, field

from games.coach.analysis.traps import find_trap, has_trap, what_changed
from games.coach.messages.cards import move_text
from games.coach.messages.hints import explained
from games.coach.messages.mistakes import NO_SHORT_REASON, change_words, reason
from games.puzzles.exercises import Exercise
from games.rules import (
    Line,
    Position,
    Undo,
    finishing_line,
    is_stuck,
    only_idle_moves_remain,
    positions_along,
)

_DEAD_END = "No move from there can bring another card home."
_PLAYED_BEFORE = "That is the move you played in the game."


@dataclass(frozen=True, slots=True)
class Objection:
    headline: str
    reason: str
    retry: Undo
    """Goes back to the last position of the known answer."""
    marks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Hint:
    words: str
    move: str = ""


def is_wrong(exercise: Exercise, position: Position) -> bool:
    if position in exercise.steps or position.is_won:
        return False
    return position in exercise.wrong or _is_proven_lost(exercise, position)


def objection(exercise: Exercise, line: Line, wrong_at: int) -> Objection:
    moves = line.moves()[:wrong_at]
    *earlier, after = positions_along(exercise.start, moves)
    before, safe = earlier[-1], _last_known(exercise, earlier)
    retry, trap = Undo(line.depth - safe), find_trap(after)
    own_reason = exercise.wrong.get(after)
    if not _is_proven_lost(exercise, after):
        return Objection("The same slip.", f"{_PLAYED_BEFORE} {own_reason}", retry)

    is_this_move = safe == wrong_at - 1
    headline = f"{move_text(before, moves[-1])} loses." if is_this_move else "The win is gone."
    if trap:
        change = what_changed(before, moves[-1], trap)
        words = f"{change_words(change)} {reason(trap)}" if change and is_this_move else reason(trap).text
    else:
        words = _DEAD_END if _is_dead_end(after) else NO_SHORT_REASON.text
    marks = trap.marks if trap and wrong_at == line.depth else {}
    if own_reason:
        words = f"{_PLAYED_BEFORE} {words}" if exercise.slip else own_reason
    return Objection(headline, words, retry, marks)


def way_back(exercise: Exercise, line: Line) -> Undo | None:
    """To the last position of the known answer, if the player has left it."""
    if line.position in exercise.steps:
        return None
    return Undo(line.depth - _last_known(exercise, list(positions_along(exercise.start, line.moves()))))


def hint(exercise: Exercise, line: Line) -> Hint:
    position = line.position
    step = exercise.steps.get(position)
    if moves := finishing_line(position) if step is None else exercise.line[step:]:
        # A mistake's answer is a move or two, too short to tell what they are for.
        words = move_text(position, moves[0]) if exercise.slip else explained(position, moves).text
        return Hint(words, str(moves[0]))
    back = line.depth - _last_known(exercise, list(positions_along(exercise.start, line.moves())))
    advice = "Take back one move, and ask again." if back == 1 else f"Take back {back} moves, and ask again."
    if _is_proven_lost(exercise, position):
        return Hint(f"There is no win from here. {advice}")
    return Hint(f"No answer is known from here. {advice}")


def _is_proven_lost(exercise: Exercise, position: Position) -> bool:
    """Only the review's estimate speaks against a slip."""
    is_known_loss = position in exercise.wrong and not exercise.slip
    return is_known_loss or _is_dead_end(position) or has_trap(position)


def _last_known(exercise: Exercise, played: list[Position]) -> int:
    return max(depth for depth, position in enumerate(played) if position in exercise.steps)


def _is_dead_end(position: Position) -> bool:
    return is_stuck(position) or only_idle_moves_remain(position)
