"""A review, as its panel in the replay needs it."""

from dataclasses import dataclass
from functools import cached_property
from math import log

from games.coach.queue.jobs import Obstacle, Wait
from games.coach.reviews import ReviewProgress, can_extend
from games.coach.words import DELAYS, NamedMove, explained, named
from games.models import Game, Mistake, Review
from games.rules import Position, parse_moves, replay
from games.solver import Verdict

_STAGES = (
    "before the first reshuffle",
    "after the first reshuffle",
    "after the second reshuffle",
    "after the last reshuffle",
)
_RESHUFFLES = ("first", "second", "last")


@dataclass(frozen=True, slots=True)
class Stretch:
    verdict: Verdict
    first: int
    last: int


@dataclass(frozen=True)
class ReviewSummary:
    """What a review has proven, whether or not it is finished."""

    review: Review

    @property
    def stretches(self) -> list[Stretch]:
        review, end = self.review, self.review.game.depth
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
        if winnable == review.game.depth:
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
                "decide the positions between, so no one move is blamed.",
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
    def played(self) -> NamedMove | None:
        game, index = self.review.game, self.review.last_winnable
        return (
            None if index is None or index == game.depth else named(self._position, game.line.step(index)[0])
        )

    @cached_property
    def winning(self) -> NamedMove | None:
        line = parse_moves(self.review.winning_line)
        return explained(self._position, line) if line else None

    @property
    def can_extend(self) -> bool:
        return can_extend(self.review)

    @property
    def _mistake(self) -> str:
        stage = self.review.stage or 0
        if self.review.mistake == Mistake.RESHUFFLE:
            return f"It was the {_RESHUFFLES[stage]} reshuffle."
        return f"It was {Mistake(self.review.mistake).label.lower()}, {_STAGES[stage]}."

    @cached_property
    def _position(self) -> Position:
        record = self.review.game.record
        return replay(record.start, record.moves[: self.review.last_winnable])


@dataclass(frozen=True)
class ReviewPanel:
    game: Game
    progress: ReviewProgress

    @cached_property
    def summary(self) -> ReviewSummary | None:
        return ReviewSummary(self.progress.review) if self.progress.review else None

    @property
    def is_finished(self) -> bool:
        return self.progress.review is not None and self.progress.state is None

    @property
    def has_failed(self) -> bool:
        return self.progress.state is Obstacle.FAILED

    @property
    def may_change(self) -> bool:
        """True too while no worker is running: the job waits for one."""
        return self.progress.state is not None and not self.has_failed

    @property
    def is_searching(self) -> bool:
        return self.progress.state is Wait.SEARCHING

    @property
    def share_done(self) -> float:
        """The search ends with its time or with the last undecided position; each halving is a like step."""
        undecided = self.summary.undecided if self.summary else self.game.depth + 1
        return 1 - (1 - self.progress.time_used) * log(undecided + 1) / log(self.game.depth + 2)

    @property
    def delay(self) -> str:
        return DELAYS.get(self.progress.state, "")

    @property
    def turning_point(self) -> dict[str, int | str]:
        """Where the replay should stand once the review is finished, and the move to mark there."""
        summary = self.summary
        if not (self.is_finished and summary and summary.winning):
            return {}
        return {"move": summary.review.last_winnable or 0, "mark": summary.winning.notation}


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
