"""A review, as the replay needs it: how far it has got, its chart, and where the replay should open."""

from dataclasses import dataclass
from functools import cached_property
from math import log

from games.coach.jobs import Obstacle, Wait
from games.coach.messages.hints import delay_text
from games.coach.review_summary import ReviewSummary
from games.coach.reviews import ReviewProgress
from games.models import Game
from games.replay.chart import Point, path_of, point_of
from games.replay.page import BEST_LINE, FINAL_LINE


@dataclass(frozen=True)
class ChancesChart:
    summary: ReviewSummary

    @property
    def path(self) -> str:
        return path_of(self.summary.review.chances, 1)

    @property
    def percents(self) -> str:
        return " ".join(str(round(100 * share)) for share in self.summary.review.chances)

    @property
    def marks(self) -> list[tuple[str, int, Point]]:
        """Each stands on the position that its move was played from."""
        review = self.summary.review
        moves = [("slip", number) for number in self.summary.slip_numbers]
        moves += [("best", review.best_move)] if review.best_move else []
        return [(kind, number - 1, point_of(review.chances, 1, number - 1)) for kind, number in moves]


@dataclass(frozen=True)
class ReviewPanel:
    game: Game
    progress: ReviewProgress

    @cached_property
    def summary(self) -> ReviewSummary | None:
        return ReviewSummary(self.progress.review) if self.progress.review else None

    @property
    def chart(self) -> ChancesChart | None:
        return ChancesChart(self.summary) if self.summary and self.summary.review.chances else None

    @property
    def view(self) -> str:
        """The replay's view of the reviewed line."""
        return BEST_LINE if self.progress.review and self.progress.review.line else FINAL_LINE

    @property
    def is_finished(self) -> bool:
        return bool(self.progress.review and self.progress.review.finished_at)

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
        if not self.summary:
            return 0.0
        share_left = log(self.summary.undecided + 1) / log(self.summary.review.length + 2)
        return 1 - (1 - self.progress.time_used) * share_left

    @property
    def delay(self) -> str:
        return delay_text(self.progress.state)

    @property
    def turning_point(self) -> dict[str, int | str]:
        """Where the replay should stand once the review is finished, and the move to mark there."""
        summary = self.summary
        if not (self.is_finished and summary):
            return {}
        place: dict[str, int | str] = {"view": self.view}
        last_winnable = summary.review.last_winnable or 0
        if summary.winning:
            return place | {"move": last_winnable, "mark": summary.winning.notation}
        if turn := summary.costliest or summary.turning:
            return place | {"move": turn.previous, "mark": turn.played.notation}
        if summary.loss:
            return place | {"move": summary.loss.move}
        return place | {"move": last_winnable} if summary.review.winning_line else place
