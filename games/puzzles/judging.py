"""Judging play in an exercise by what the coach knows. A loss is claimed only with a proof."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.coach import knowledge, limits
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.lines import played_positions, verify_win
from games.coach.analysis.traps import find_trap
from games.coach.messages.cards import move_text
from games.coach.messages.hints import explained
from games.coach.messages.mistakes import reason
from games.coach.search import needs_search
from games.models import ExerciseKind
from games.puzzles.exercises import Exercise
from games.puzzles.plain_wins import obvious_win
from games.rules import Line, Move, Position, Undo, foundation_moves, is_dead_end, replay
from games.solver import Verdict
from games.ui.wording import percent_of


class Outcome(StrEnum):
    OPEN = "open"
    SOLVED = "solved"
    WRONG = "wrong"
    PENDING = "pending"
    """A worker could tell."""
    UNDECIDED = "undecided"


@dataclass(frozen=True, slots=True)
class Judgement:
    outcome: Outcome
    wrong_at: int | None = None
    """The number of the first move that is known to be wrong."""


@dataclass(frozen=True, slots=True)
class Objection:
    headline: str
    reason: str
    retry: Undo
    marks: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Hint:
    words: str
    move: str = ""


def is_wrong(exercise: Exercise, position: Position) -> bool:
    """Quick enough to ask after every command of a batch."""
    if position in exercise.steps:
        return False
    return position == exercise.after_slip or _is_lost(exercise, position)


def judge(exercise: Exercise, line: Line) -> Judgement:
    """Where the line ends, with all that is stored about the way there."""
    if line.position in exercise.steps:
        return Judgement(Outcome.OPEN)
    known = _look_up(exercise, line)
    if known.first_lost is not None:
        return Judgement(Outcome.WRONG, max(known.first_lost, 1))
    # Moves that can be played straight back answer nothing yet.
    if exercise.kind is ExerciseKind.LESSON or len(known.stretches) == 1:
        return Judgement(Outcome.OPEN)
    if (slip := exercise.slip) and exercise.after_slip not in exercise.losses:
        chances = knowledge.stored_chances([line.position]).get(line.position)
        if chances is None:
            return Judgement(Outcome.PENDING)
        is_good = chances > (slip.after + min(slip.before, slip.better_chances)) / 2
        return Judgement(Outcome.SOLVED) if is_good else Judgement(Outcome.WRONG, line.depth)
    if known.verdict is Verdict.WINNABLE:
        return Judgement(Outcome.SOLVED if slip else Outcome.OPEN)
    return Judgement(Outcome.PENDING if needs_search(known) else Outcome.UNDECIDED)


def objection(exercise: Exercise, line: Line, wrong_at: int) -> Objection:
    after = replay(exercise.start, line.moves()[:wrong_at])
    known = _look_up(exercise, line)
    safe = _last_safe(exercise, known, before=wrong_at)
    retry, is_repeated = Undo(line.depth - safe), after == exercise.after_slip
    same_move = _("That is the move you played in the game.")
    if (slip := exercise.slip) and known.verdict is not Verdict.LOST:
        chances = slip.after if is_repeated else knowledge.stored_chances([after]).get(after, slip.after)
        shares = {"here": percent_of(chances), "best": percent_of(slip.better_chances)}
        words = _("The model player wins %(here)s of games from there, and %(best)s after the best move.")
        return Objection(same_move if is_repeated else _("There is a better move."), words % shares, retry)

    is_last_move, trap = safe + 1 == line.depth, find_trap(after)
    headline = _("That move loses.") if is_last_move else _("The win is gone.")
    if own_reason := exercise.losses.get(after):
        words = own_reason
    elif not trap and is_dead_end(after):
        words = _("No move from there can bring another card home.")
    else:
        words = str(reason(trap))
    marks = trap.marks if trap and wrong_at == line.depth else {}
    return Objection(headline, f"{same_move} {words}" if is_repeated else words, retry, marks)


def way_back(exercise: Exercise, line: Line) -> Undo:
    """From a position that is off the known answer, to the last that is known to be good."""
    return Undo(line.depth - _last_safe(exercise, _look_up(exercise, line), before=line.depth))


def hint(exercise: Exercise, line: Line) -> Hint:
    position = line.position
    if (step := exercise.steps.get(position)) is not None:
        return _hint_along(position, exercise.line[step:])
    known = _look_up(exercise, line)
    if known.verdict is Verdict.WINNABLE and not exercise.slip and (moves := known.line):
        finding = knowledge.stored_findings([position]).get(position)
        if not (finding and finding.line):
            # Later hints then keep to this line, and so cannot go in circles.
            knowledge.store_win(position, moves)
        return _hint_along(position, moves)
    is_open_lesson = exercise.kind is ExerciseKind.LESSON and known.verdict is Verdict.UNKNOWN
    if is_open_lesson and (homes := foundation_moves(position)):
        return _hint_along(position, homes[:1])
    back = way_back(exercise, line).count
    if known.verdict is Verdict.LOST:
        words = ngettext(
            "There is no win from here. Take back %(count)s move.",
            "There is no win from here. Take back %(count)s moves.",
            back,
        )
    else:
        words = ngettext(
            "No answer is known from here. Play on, or take back %(count)s move.",
            "No answer is known from here. Play on, or take back %(count)s moves.",
            back,
        )
    return Hint(words % {"count": back})


def _hint_along(position: Position, moves: Sequence[Move]) -> Hint:
    # An answer that stops short of the win is too short to tell what its moves are for.
    words = explained(position, moves) if verify_win(position, moves) else move_text(position, moves[0])
    return Hint(str(words), str(moves[0]))


def _look_up(exercise: Exercise, line: Line) -> Bounds:
    played = played_positions(line, limits.MOVES_LOOKED_BACK)
    deal = exercise.slip.game.deal if exercise.slip else None
    known = knowledge.look_up(played, deal, [verify_win(exercise.start, exercise.line)])
    for index, position in enumerate(played.positions):
        if position in exercise.losses:
            known.learn_loss(index)
    if known.verdict is Verdict.UNKNOWN and (moves := obvious_win(line.position)):
        known.learn_win(len(played.moves), moves)
    return known


def _is_lost(exercise: Exercise, position: Position) -> bool:
    return position in exercise.losses or knowledge.look_up_position(position).verdict is Verdict.LOST


def _last_safe(exercise: Exercise, known: Bounds, *, before: int) -> int:
    """The latest depth short of `before` that is on the known answer. In a puzzle any proven win will do."""
    numbered = enumerate(known.played.positions, known.played.skipped)
    safe = [depth for depth, position in numbered if position in exercise.steps]
    if not exercise.slip and known.last_winnable is not None:
        safe.append(known.last_winnable)
    return max((depth for depth in safe if depth < before), default=0)
