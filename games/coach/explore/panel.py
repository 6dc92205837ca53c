"""Explore's list of moves: each with its verdict, which is proven, and its chances, which are a model's."""

from dataclasses import dataclass, replace

from games.coach.analysis.traps import find_trap
from games.coach.delays import DELAYS
from games.coach.explore.known import LOST, Known, known_of
from games.coach.explore.lines import Exploration
from games.coach.explore.weighing import progress_of_weighing
from games.coach.queue.jobs import Wait
from games.coach.reasons import NO_SHORT_REASON, details, reason
from games.coach.wording import NamedMove, Words, named
from games.rules import legal_moves, play
from games.solver import Verdict

_ORDER = (Verdict.WINNABLE, Verdict.UNKNOWN, Verdict.LOST)


@dataclass(frozen=True, slots=True)
class Option:
    move: NamedMove
    known: Known
    goes_back: bool
    """It leads to a position that this exploration has already been in."""

    @property
    def rank(self) -> tuple[int, bool, float]:
        return _ORDER.index(self.known.verdict), self.goes_back, -(self.known.chances or 0)


class MovesPanel:
    def __init__(self, exploration: Exploration) -> None:
        self.position = position = exploration.position
        # The job is read first, so that results cannot seem missing after it has stored them.
        self.state = progress_of_weighing(position)
        ends = {move: play(position, move) for move in legal_moves(position)}
        known = known_of([position, *ends.values()])
        if known[position].verdict is Verdict.LOST:
            known = dict.fromkeys(known, LOST)
        options = (
            Option(named(position, move), known[end], end in exploration.positions)
            for move, end in ends.items()
        )
        self.options = sorted(options, key=lambda option: option.rank)
        self.here = known[position] if position.is_won else _judged_by_moves(known[position], self.options)
        self.trap = find_trap(position) if self.here.verdict is Verdict.LOST else None

    @property
    def is_weighed(self) -> bool:
        return self.here.is_weighed and all(option.known.is_weighed for option in self.options)

    @property
    def is_waiting(self) -> bool:
        return not self.is_weighed and isinstance(self.state, Wait)

    @property
    def delay(self) -> str:
        return DELAYS.get(self.state, "")

    @property
    def why_lost(self) -> list[Words]:
        if self.trap:
            return [reason(self.trap), *details(self.trap)]
        return [NO_SHORT_REASON if self.options else Words("No move is left.")]


def _judged_by_moves(here: Known, options: list[Option]) -> Known:
    verdicts = {option.known.verdict for option in options}
    if Verdict.WINNABLE in verdicts:
        return replace(here, verdict=Verdict.WINNABLE)
    return here if Verdict.UNKNOWN in verdicts or here.verdict is Verdict.WINNABLE else LOST
