"""What a review has found, in its panel's words: the verdict, its reason, the slips and the best move."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from games.coach.analysis.slip_kinds import SlipKind, slip_kind
from games.coach.analysis.traps import Trap, first_trap, what_changed
from games.coach.messages.cards import NamedMove, Words, named, named_play
from games.coach.messages.hints import explained
from games.coach.messages.mistakes import KindWords, change_words, details, kind_words, reason
from games.coach.reviews import can_extend
from games.models import Mistake, Review, Slip, Status
from games.rules import (
    Move,
    Position,
    Record,
    parse_move,
    parse_moves,
    positions_along,
    read_position,
    replay,
)
from games.solver import Verdict

_STAGES = (
    "before the first reshuffle",
    "after the first reshuffle",
    "after the second reshuffle",
    "after the last reshuffle",
)
_RESHUFFLES = ("first", "second", "last")
_SLIM_CHANCES = 0.05


@dataclass(frozen=True, slots=True)
class Stretch:
    verdict: Verdict
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Turn:
    """A move of the reviewed line, and what it did to the chances."""

    number: int
    played: NamedMove
    before: float | None
    after: float | None
    kind: SlipKind | None = None
    better: NamedMove | None = None
    better_chances: float = 0.0
    better_moves: tuple[Move, ...] = ()

    @property
    def kind_words(self) -> KindWords | None:
        return kind_words(self.kind) if self.kind else None

    @property
    def previous(self) -> int:
        return self.number - 1


@dataclass(frozen=True, slots=True)
class Loss:
    """Why the position after `move` is lost."""

    move: int
    trap: Trap
    change: Words | None

    @property
    def sentences(self) -> list[Words]:
        return [reason(self.trap), *details(self.trap)]

    @property
    def marks(self) -> str:
        return json.dumps(self.trap.marks)


@dataclass(frozen=True)
class ReviewSummary:
    """Holds whether or not the review is finished."""

    review: Review

    @property
    def stretches(self) -> list[Stretch]:
        review, end = self.review, self.review.length
        unknown_from = 0 if review.last_winnable is None else review.last_winnable + 1
        lost_from = end + 1 if review.first_lost is None else review.first_lost
        stretches = (
            Stretch(Verdict.WINNABLE, 0, unknown_from - 1),
            Stretch(Verdict.UNKNOWN, unknown_from, lost_from - 1),
            Stretch(Verdict.LOST, lost_from, end),
        )
        return [stretch for stretch in stretches if stretch.first <= stretch.last]

    @property
    def undecided(self) -> int:
        return sum(each.last - each.first + 1 for each in self.stretches if each.verdict is Verdict.UNKNOWN)

    @cached_property
    def verdict(self) -> tuple[str, str]:
        """A heading, and the sentence under it."""
        review = self.review
        winnable, lost = review.last_winnable, review.first_lost
        if winnable is None:
            return _without_a_win(lost)
        if winnable == review.length and review.line:
            return "It could still be won", "You turned back from a position that the solver can win."
        if winnable == review.length:
            return "It could still be won", "You gave up in a position that the solver can win."
        if lost is None:
            return (
                f"Still winnable {_when(winnable)}",
                "The solver could neither win nor rule out what followed, so no move is blamed.",
            )
        if not review.mistake:
            return (
                f"It turned in moves {winnable + 1:,} to {lost:,}",
                f"It was proven winnable {_when(winnable)}, and lost {_when(lost)}. The solver could not "
                "decide the positions between, so no one move is proven to have lost it.",
            )
        return (
            f"Move {lost:,} lost the game",
            f"{self._mistake} Before it the game could be won; after it, not.",
        )

    @property
    def is_in_opening(self) -> bool:
        """The game was lost before this practice game took it up."""
        return self.review.first_lost is not None and 0 < self.review.first_lost <= self.review.game.opening

    @property
    def has_verdict(self) -> bool:
        return bool(self.review.finished_at) and self.review.game.status == Status.GIVEN_UP

    @property
    def can_extend(self) -> bool:
        return can_extend(self.review)

    @cached_property
    def turning(self) -> Turn | None:
        """The move played from the last position proven winnable. It has a kind if it is proven to lose."""
        review, index = self.review, self.review.last_winnable
        if not self.has_verdict or index is None or index == review.length:
            return None
        if review.mistake and (slip := self._slips.get(index + 1)):
            return slip
        position, move = self._last_winnable, self._record.moves[index]
        kind = slip_kind(position, move, parse_moves(review.winning_line)[:1]) if review.mistake else None
        return Turn(index + 1, named(position, move), *self._chances_around(index + 1), kind)

    @property
    def repeats_a_slip(self) -> bool:
        """The turning move is not proven to lose, and is shown as a slip already."""
        return bool(self.turning and not self.review.mistake and self.turning.number in self._slips)

    @property
    def was_slim(self) -> bool:
        """The losing move only ended a game that a person was unlikely to win."""
        before = self.turning.before if self.turning and self.review.mistake else None
        return before is not None and before < _SLIM_CHANCES

    @cached_property
    def winning(self) -> NamedMove | None:
        """None until the player has chosen to see it."""
        line = parse_moves(self.review.winning_line)
        return explained(self._last_winnable, line) if line and self.review.is_win_shown else None

    @cached_property
    def loss(self) -> Loss | None:
        """None if the line is not proven lost, or there is no short reason."""
        lost, record = self.review.first_lost, self._record
        if not self.has_verdict or lost is None:
            return None
        found = first_trap(islice(positions_along(record.start, record.moves), lost, None))
        if found is None:
            return None
        later, trap = found
        is_blamed = self.review.mistake and not later
        change = what_changed(self._last_winnable, record.moves[lost - 1], trap) if is_blamed else None
        return Loss(lost + later, trap, change_words(change) if change else None)

    @cached_property
    def costliest(self) -> Turn | None:
        """The slip that leads the panel. None if the verdict leads, since it tells of the worst one."""
        worst = next(iter(self._slips.values()), None)
        return None if worst is self.turning else worst

    @property
    def other_slips(self) -> list[Turn]:
        return [slip for slip in self._slips.values() if slip not in (self.costliest, self.turning)]

    @property
    def slip_numbers(self) -> list[int]:
        return list(self._slips)

    @cached_property
    def best(self) -> Turn | None:
        if not (number := self.review.best_move):
            return None
        move = named(self._position_after(number - 1), self._record.moves[number - 1])
        return Turn(number, move, *self._chances_around(number))

    @property
    def most_chances(self) -> float:
        return float(max(self.review.chances[self.review.game.opening :]))

    @cached_property
    def _slips(self) -> dict[int, Turn]:
        """Worst first."""
        slips = sorted(self.review.game.slips.all(), key=lambda slip: slip.after - slip.before)
        return {slip.move: _turn_of(slip) for slip in slips}

    @property
    def _mistake(self) -> str:
        stage = self.review.stage or 0
        if self.review.mistake == Mistake.RESHUFFLE:
            return f"It was the {_RESHUFFLES[stage]} reshuffle."
        return f"It was {Mistake(self.review.mistake).label.lower()}, {_STAGES[stage]}."

    @cached_property
    def _record(self) -> Record:
        return self.review.record

    @cached_property
    def _last_winnable(self) -> Position:
        return self._position_after(self.review.last_winnable or 0)

    def _position_after(self, moves: int) -> Position:
        return replay(self._record.start, self._record.moves[:moves])

    def _chances_around(self, move: int) -> tuple[float | None, float | None]:
        chances = self.review.chances
        return (chances[move - 1], chances[move]) if chances else (None, None)


def _turn_of(slip: Slip) -> Turn:
    position = read_position(slip.position)
    moves, kind = parse_moves(slip.better), SlipKind(slip.kind)
    played, better = named(position, parse_move(slip.played)), named_play(position, moves)
    return Turn(slip.move, played, slip.before, slip.after, kind, better, slip.better_chances, moves)


def _when(moves: int) -> str:
    return f"after move {moves:,}" if moves else "as dealt"


def _without_a_win(lost: int | None) -> tuple[str, str]:
    if lost == 0:
        return "This deal can't be won", "It is proven lost as dealt. No move of yours lost it."
    if lost is None:
        return "The solver can't tell", "It found neither a win nor a proof of loss anywhere in this game."
    return (
        f"Lost by move {lost:,} at the latest",
        "No earlier position was proven winnable, not even the deal, so no move is blamed.",
    )
