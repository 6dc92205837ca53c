"""A review, as its page needs it: how far it has got, its story, its chart, and where it opens."""

from dataclasses import dataclass

from django.utils.functional import cached_property

from games.coach.jobs import Obstacle, Wait
from games.coach.messages.hints import delay_text
from games.coach.review_story import Moment, Story
from games.models import Game, Review, Slip
from games.replay.chart import Point, path_of, point_of
from games.replay.page import BEST_LINE, FINAL_LINE
from games.solver import Verdict
from games.ui.wording import percent_of


@dataclass(frozen=True)
class ChancesChart:
    review: Review
    slips: list[Slip]

    @property
    def path(self) -> str:
        return path_of(self.review.chances, 1)

    @property
    def percents(self) -> str:
        return " ".join(str(round(100 * share)) for share in self.review.chances)

    @property
    def ticks(self) -> list[tuple[str, float]]:
        return [(percent_of(share), point_of([share], 1, 0).y) for share in (0, 0.5, 1)]

    @property
    def marks(self) -> list[tuple[str, int, Point]]:
        """Each stands on the position that its move was played from."""
        moves = [("slip", slip.move) for slip in self.slips]
        moves += [("best", self.review.best_move)] if self.review.best_move else []
        return [(kind, number - 1, point_of(self.review.chances, 1, number - 1)) for kind, number in moves]


@dataclass(frozen=True)
class ReviewPanel:
    game: Game
    review: Review | None
    state: Wait | Obstacle | None = None
    """None once the review is complete, and while there is no worker to begin it."""

    @cached_property
    def story(self) -> Story | None:
        """None until the review is finished, and while a worker is judging it again."""
        is_shown = self.review and self.review.finished_at and not isinstance(self.state, Wait)
        return Story(self.review) if self.review and is_shown else None

    @property
    def chart(self) -> ChancesChart | None:
        story = self.story
        return ChancesChart(story.review, story.slips) if story and story.review.chances else None

    @property
    def view(self) -> str:
        """The page's view of the reviewed line."""
        return BEST_LINE if self.review and self.review.line else FINAL_LINE

    @property
    def may_change(self) -> bool:
        """True too while no worker is running: the job waits for one."""
        return not self.story and self.state not in (None, Obstacle.FAILED)

    @property
    def delay(self) -> str:
        return "" if self.state is Wait.SEARCHING else delay_text(self.state)

    @property
    def stretches(self) -> list[tuple[Verdict, int, int]]:
        """Each verdict, with the first and the last position that has it."""
        if not self.story:
            return []
        review = self.story.review
        unknown_from, lost_from = review.undecided.start, review.undecided.stop
        stretches = (
            (Verdict.WINNABLE, 0, unknown_from - 1),
            (Verdict.UNKNOWN, unknown_from, lost_from - 1),
            (Verdict.LOST, lost_from, review.length),
        )
        return [(verdict, first, last) for verdict, first, last in stretches if first <= last]

    def moment_at(self, view: str, number: int) -> Moment | None:
        moments = self.story.moments if self.story and view == self.view else []
        return next((moment for moment in moments if moment.at == number), None)

    def address_of(self, moment: Moment) -> dict[str, int | str]:
        """The query that opens the page at a moment."""
        place: dict[str, int | str] = {"view": self.view, "move": moment.at or 0}
        return place | {"mark": moment.played.notation} if moment.played else place

    @property
    def opening_address(self) -> dict[str, int | str]:
        moments = self.story.moments if self.story else []
        return next((self.address_of(moment) for moment in moments if moment.at is not None), {})
