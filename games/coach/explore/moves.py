"""Explore's list of moves, each with a proven verdict and a model's chances, and the job that finds them."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from accounts import limits as rates
from accounts.players import lock_player
from games.coach import jobs, knowledge, limits
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.chances import model_win
from games.coach.analysis.lines import played_positions
from games.coach.analysis.traps import find_trap
from games.coach.explore.lines import Exploration
from games.coach.jobs import Obstacle, Wait
from games.coach.messages.cards import NamedMove, Words, named
from games.coach.messages.hints import delay_text
from games.coach.messages.mistakes import reason
from games.coach.search import Searcher, estimate, store
from games.models import Job, JobKind
from games.rules import Position, legal_moves, line_opening_with, play, read_position
from games.solver import Verdict
from games.ui.wording import percent_of

BYTES_PER_POSITION = 1_000
"""What a position's finding, line and chances take on the disk. The job and its owner take as much."""

_ORDER = (Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.LOST)
_MOVES_LOOKED_BACK = 30
_WALL_SECONDS = 2.0
_COST_IN_HINTS = 10


@dataclass(frozen=True, slots=True)
class Evaluation:
    verdict: Verdict
    chances: float | None = None
    """The model player's. A lost position has none."""
    is_complete: bool = True
    """False while a job could add something."""

    @property
    def percent(self) -> str:
        return percent_of(self.chances or 0)

    @classmethod
    def of(cls, known: Bounds, stored_chances: dict[Position, float]) -> "Evaluation":
        position = known.played.positions[-1]
        if known.verdict is Verdict.LOST:
            return cls(Verdict.LOST)
        chances = 1.0 if position.is_won else stored_chances.get(position)
        was_searched = known.verdict is Verdict.WINNABLE or known.efforts[-1] > 0
        return cls(known.verdict, chances, was_searched and chances is not None)


@dataclass(frozen=True, slots=True)
class Option:
    move: NamedMove
    known: Evaluation
    goes_back: bool
    """It leads to a position that this exploration has already been in."""

    @property
    def rank(self) -> tuple[int, bool, float]:
        return _ORDER.index(self.known.verdict), self.goes_back, -(self.known.chances or 0)


class MovesPanel:
    def __init__(self, exploration: Exploration) -> None:
        self.position = position = exploration.position
        # The job is read first, so that results cannot seem missing after it has stored them.
        self.state = _progress(position)
        record = exploration.whole
        played = played_positions(line_opening_with(record.start, record.moves), _MOVES_LOOKED_BACK)
        here = knowledge.look_up(played, record.deal)
        after = knowledge.look_up_moves(here)
        ends = {move: play(position, move) for move in after}
        chances = knowledge.stored_chances([position, *ends.values()])
        options = (
            Option(named(position, move), Evaluation.of(after[move], chances), end in exploration.positions)
            for move, end in ends.items()
        )
        self.options = sorted(options, key=lambda option: option.rank)
        self.here = Evaluation.of(here, chances)
        if self.here.verdict is Verdict.UNKNOWN:
            # A position is as good as its best move, which stands first.
            best = self.options[0].known.verdict
            self.here = Evaluation(best) if best is Verdict.LOST else replace(self.here, verdict=best)
        self.trap = find_trap(position) if self.here.verdict is Verdict.LOST else None

    @property
    def is_complete(self) -> bool:
        return self.here.is_complete and all(option.known.is_complete for option in self.options)

    @property
    def is_waiting(self) -> bool:
        return not self.is_complete and isinstance(self.state, Wait)

    @property
    def delay(self) -> str:
        return delay_text(self.state)

    @property
    def why_lost(self) -> list[Words]:
        if self.trap:
            return [reason(self.trap)]
        return [reason(None) if self.options else Words(_("No moves left."))]


def _progress(position: Position) -> Wait | Obstacle | None:
    """None if there is no job, but there could be."""
    delay = jobs.worker_delay(JobKind.EXPLORE)
    if isinstance(delay, Obstacle):
        return delay
    return (delay or Wait.SEARCHING) if jobs.position_job(position, JobKind.EXPLORE) else None


@transaction.atomic
def ask_to_evaluate(position: Position, player_id: UUID, address: str) -> None:
    """Raises `CannotSearchError` and `RateLimitError`; each leaves nothing stored."""
    lock_player(player_id)
    if not jobs.position_job(position, JobKind.EXPLORE):
        rates.spend("hints", address, _COST_IN_HINTS)
        rates.spend_storage(address, (len(legal_moves(position)) + 2) * BYTES_PER_POSITION)
    jobs.start_position_job(player_id, position, JobKind.EXPLORE)


def evaluate_moves(job: Job) -> None:
    """After each move it stops for a waiting hint, and is resumed later."""
    position = read_position(job.position)
    if _evaluate(position) is Verdict.LOST:
        return
    for move in legal_moves(position):
        if not jobs.is_wanted(job):
            return
        _evaluate(play(position, move))
        if jobs.others_wait(job, above=job.priority):
            jobs.resume_later(job, job.priority)
            return


def _evaluate(position: Position) -> Verdict:
    known = knowledge.look_up_position(position)
    if known.verdict is Verdict.LOST or position.is_won:
        return known.verdict
    chances = estimate(position)
    if known.verdict is Verdict.WINNABLE or known.efforts[-1]:
        return known.verdict
    # Few players follow a line found here, so only its start is stored.
    if chances and (line := model_win(position)):
        knowledge.store_win(position, line, whole_line=False)
        return Verdict.WINNABLE
    solution = Searcher(_WALL_SECONDS, lambda: True, shares_results=False).search(
        position, limits.EXPLORE_SECONDS
    )
    store(position, solution, whole_line=False)
    return solution.verdict
