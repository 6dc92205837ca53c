"""Which moves of a line were mistakes, and which was the best find.

A slip is a move proven to lose a game that could be won, or one that model players of two strengths agree
is costly. A fall in the chances that the player's own later moves made good is none.
"""

from collections.abc import Container
from dataclasses import dataclass
from math import hypot, sqrt

from games.coach.analysis.better_lines import BetterLine, better_line
from games.coach.analysis.bounds import Bounds, CountingSearcher, bisect_bounds
from games.coach.analysis.chances import Chances, Trials, chances_of
from games.coach.analysis.curve import Curve
from games.coach.analysis.lines import Moves
from games.coach.analysis.slip_kinds import SlipKind, slip_kind
from games.rules import Position, finishing_line, play, replay

WORK = 5_000_000
"""No new move is examined once the planner has looked at this many positions: about three seconds."""
WORK_WITH_A_SLIP = 3_500_000
QUICK_SEARCH = 1_000_000
"""Positions. Most losing moves that can be proven at all are proven within this."""
MOST_ESTIMATED_SLIPS = 2

_BATCH = 48
_MOST_BATCHES = 3
_GAMES_TO_CHOOSE = 12
_PLAYS_COMPARED = 3
_LEAST_GAP = 0.18
_LEAST_RATIO, _LEAST_SHARE = 3, 0.05
_LEAST_FALL = 0.12
"""Between the square roots of two chances, whose noise is the same whether they are high or low."""
_STRONG_WIDTH, _STRONG_GAMES = 4, 24


@dataclass(frozen=True, slots=True)
class FoundSlip:
    move: int
    """Its number, from 1."""
    before: float
    after: float
    better: Moves
    better_chances: float
    kind: SlipKind
    is_fatal: bool
    """Proven to lose a game that could be won."""
    winning_line: Moves
    """From the position before the slip. It begins with `better`."""


@dataclass(frozen=True, slots=True)
class Assessment:
    chances: list[float]
    """For the start and after each move."""
    slips: list[FoundSlip]
    """Worst first."""
    best_move: int | None


def cost_of(before: float, after: float, *, is_fatal: bool) -> float:
    """For ranking slips. A proven loss outranks an estimated fall of about the same size."""
    return before - after + 0.15 * is_fatal


class Judge:
    """Making one does the estimating, and a quick search. The caller may then bring `bounds` closer.

    The moves whose numbers are in `excused` were not the player's own, and get neither blame nor praise.
    """

    def __init__(self, bounds: Bounds, excused: Container[int] = (), *, positions: int | None = None) -> None:
        self._bounds, self._excused = bounds, excused
        self._trials = Trials()
        self.curve = Curve(bounds.played, self._trials)
        self._better: dict[int, tuple[BetterLine, Chances]] = {}
        """For each point that a slip led to."""
        if bounds.played.positions[-1].is_won:
            bounds.learn_win(len(bounds.played.moves), ())
        if bounds.undecided and (win := self.curve.last_win()):
            bounds.learn_win(*win)
        for _ in bisect_bounds(bounds, CountingSearcher(QUICK_SEARCH if positions is None else positions)):
            pass
        # A win made good every move that led to it.
        if not bounds.played.positions[-1].is_won:
            self._find_slips()
        self._best = self._find_best()

    def assessment(self) -> Assessment:
        curve, lost, fatal = self.curve, self._bounds.first_lost, self._fatal
        if lost is not None and (point := curve.point_after(lost)) not in curve.samples:
            curve.measure(point)
        if fatal and fatal not in self._better:
            self._better[fatal] = self._better_than_fatal(fatal, self._bounds.line)
        slips = [self._slip(point, is_fatal=point == fatal) for point in self._better]
        slips.sort(key=lambda slip: -cost_of(slip.before, slip.after, is_fatal=slip.is_fatal))
        return Assessment(curve.shares(), slips, self._best)

    @property
    def _fatal(self) -> int | None:
        """The point that a move proven to lose led to."""
        lost = self._bounds.first_lost
        is_proven = lost and self._bounds.last_winnable == lost - 1 and lost not in self._excused
        return self.curve.point_after(lost) if lost and is_proven else None

    def _has_work_left(self) -> bool:
        return self._trials.work < (WORK_WITH_A_SLIP if self._better or self._fatal else WORK)

    def _find_slips(self) -> None:
        """Halve the steepest lasting fall until it is one move, examine that move, and go on to the next."""
        curve, examined = self.curve, {self._fatal}

        def lasting_fall(step: tuple[int, int]) -> float:
            later = max(curve.share(point) for point in curve.samples if point >= step[1])
            return sqrt(curve.share(step[0])) - sqrt(later)

        while self._has_work_left() and len(self._better) < MOST_ESTIMATED_SLIPS:
            step = max(
                (step for step in curve.steps() if step[1] not in examined), key=lasting_fall, default=None
            )
            if step is None or lasting_fall(step) < _LEAST_FALL:
                if self._better or self._fatal or not self._look_closer():
                    return
                continue
            left, right = step
            if right - left > 1:
                curve.measure((left + right) // 2)
                continue
            examined.add(right)
            if curve.number_of(right) not in self._excused:
                self._examine(right)

    def _look_closer(self) -> bool:
        """Low chances hide their falls in the noise. Play more games where a game may still be won."""
        curve, lost = self.curve, self._bounds.first_lost
        last = curve.point_after(self._bounds.last_winnable or 0) if lost is not None else 0
        points = [point for point in sorted({*curve.samples, last}) if point <= last]
        thin = [
            point for point in points if curve.samples.get(point, Chances()).games < _MOST_BATCHES * _BATCH
        ]
        for point in thin:
            if self._has_work_left():
                curve.measure(point, _BATCH)
        return bool(thin)

    def _examine(self, point: int) -> None:
        curve = self.curve
        curve.measure(point - 1, _BATCH)
        after = curve.measure(point, _BATCH)
        if not _may_be_costly(curve.samples[point - 1], curve.samples[point]):
            return
        line = self._best_line(point, self._trials.wins(curve.position(point - 1), 4, 4 * _BATCH))
        if line is None:
            return
        end = replay(curve.position(point - 1), line.play)
        better = self._trials.chances(end, _BATCH)
        for _ in range(_MOST_BATCHES - 1):
            if (
                _is_costly(better, after, errors=3)
                or not _may_be_costly(better, after)
                or self._trials.work > WORK
            ):
                break
            better += self._trials.chances(end, _BATCH)
            after += curve.measure(point, _BATCH)
        played = play(curve.position(point - 1), curve.move_into(point))
        has_fallen = _may_be_costly(curve.samples[point - 1], curve.samples[point])
        if has_fallen and _is_costly(better, after, errors=2.3) and self._another_agrees(end, played):
            self._better[point] = line, better

    def _another_agrees(self, better: Position, played: Position) -> bool:
        """The weaker model player is quick to ask, but on hard deals it wins too seldom to tell."""
        if chances_of(better).is_clearly_above(chances_of(played)):
            return True
        high, low = (
            self._trials.chances(each, _STRONG_GAMES, width=_STRONG_WIDTH) for each in (better, played)
        )
        return _is_costly(high, low, errors=1)

    def _better_than_fatal(self, point: int, win: Moves) -> tuple[BetterLine, Chances]:
        position = self.curve.position(point - 1)
        wins = self._trials.wins(position, 3, _BATCH) if self.curve.measure(point - 1).wins else []
        line = self._best_line(point, [*wins, win])
        assert line, "No win begins with a move that is proven to lose."
        return line, self._trials.chances(replay(position, line.play), _BATCH)

    def _best_line(self, point: int, wins: list[Moves]) -> BetterLine | None:
        position, played = self.curve.position(point - 1), self.curve.move_into(point)
        lines = {line.play: line for win in wins if (line := better_line(position, played, win))}
        plays = sorted(lines, key=len)[:_PLAYS_COMPARED]
        if len(plays) > 1:
            plays.sort(
                key=lambda moves: -self._trials.chances(replay(position, moves), _GAMES_TO_CHOOSE).wins
            )
        return lines[plays[0]] if plays else None

    def _find_best(self) -> int | None:
        """Halve the steepest rise until it is one move, which is the best find if new games bear it out."""
        curve = self.curve

        def rise(step: tuple[int, int]) -> float:
            return curve.share(step[1]) - curve.share(step[0])

        while self._has_work_left():
            left, right = step = max(curve.steps(), key=rise, default=(0, 0))
            if rise(step) < _LEAST_GAP:
                break
            if right - left > 1:
                curve.measure((left + right) // 2)
                continue
            number = curve.number_of(right)
            # Where Finish is on offer, the rest of the game plays itself.
            if number in self._excused or finishing_line(curve.position(left)):
                break
            if _is_costly(curve.measure(right, _BATCH), curve.measure(left, _BATCH), errors=2.3):
                return number
        return None

    def _slip(self, point: int, *, is_fatal: bool) -> FoundSlip:
        curve, (line, better) = self.curve, self._better[point]
        return FoundSlip(
            move=curve.number_of(point),
            before=curve.share(point - 1),
            after=curve.share(point),
            better=line.play,
            better_chances=round(better.share, 3),
            kind=slip_kind(curve.position(point - 1), curve.move_into(point), line.win),
            is_fatal=is_fatal,
            winning_line=line.win,
        )


def _is_costly(high: Chances, low: Chances, *, errors: float) -> bool:
    """The gap is large, in points or in proportion, and more than so many standard errors."""
    gap = high.share - low.share
    is_large = gap >= _LEAST_GAP or high.share >= max(_LEAST_RATIO * low.share, _LEAST_SHARE)
    return is_large and gap > errors * hypot(high.noise, low.noise)


def _may_be_costly(high: Chances, low: Chances) -> bool:
    return sqrt(high.share) - sqrt(low.share) >= _LEAST_FALL
