"""A finished review as a few moments of the game, the one that matters most first."""

import json
from bisect import bisect_left
from dataclasses import dataclass, field

from django.utils.functional import cached_property

from games.coach.analysis.better_lines import MOVES_SHOWN
from games.coach.analysis.lines import Moves, positions_of
from games.coach.analysis.places import Places, steps_along
from games.coach.analysis.slip_kinds import KIND_OF_CAUSE, SlipKind, find_harm, first_freed
from games.coach.analysis.slips import cost_of
from games.coach.analysis.traps import Cause, Trap, find_trap, what_changed
from games.coach.messages import reviews as say
from games.coach.messages.cards import NamedMove, Words, named
from games.coach.messages.mistakes import KindWords, change_words, kind_words, reason
from games.models import Review, Slip, Status
from games.rules import ALL_CARDS, Move, Position, Reshuffle, format_moves, parse_moves


@dataclass(frozen=True)
class Moment:
    heading: Words
    at: int | None = None
    """The moves played to the position that it shows. None if it tells of the whole game."""
    sentences: list[Words] = field(default_factory=list)
    marks: dict[str, str] = field(default_factory=dict)
    """On the cards that it names, as `Trap.marks` gives them."""
    played: NamedMove | None = None
    chances: str = ""
    slip: Slip | None = None
    better: NamedMove | None = None
    better_line: Moves = ()
    frees: Words | None = None
    kind: KindWords | None = None
    next_step: str = ""

    @property
    def caption(self) -> str:
        """Under the board, in place of the move that led to the position."""
        return say.before_move((self.at or 0) + 1) if self.played else ""

    @property
    def marks_json(self) -> str:
        return json.dumps(self.marks)

    @property
    def better_notation(self) -> str:
        return format_moves(self.better_line)


class Story:
    def __init__(self, review: Review) -> None:
        self.review = review
        self._played = positions_of(review.record)

    @cached_property
    def moments(self) -> list[Moment]:
        """No two show the same position."""
        review = self.review
        if review.game.status == Status.WON:
            lowest = min(review.chances[review.game.opening :], default=1)
            heading, *sentences = say.win_words(review.game, lowest)
            found = [Moment(heading, sentences=sentences, next_step=say.next_step(review.game))]
        else:
            found = [self._mistake(slip) for slip in self.slips]
            if not any(slip.is_fatal for slip in self.slips):
                heading, *sentences = say.verdict_words(review)
                verdict = Moment(heading, review.last_winnable or 0, sentences)
                # Where the turning point is unknown, a trapped card teaches more than the range does.
                found += [verdict, *self._dead_end] if review.is_settled else [*self._dead_end, verdict]
            else:
                found += self._dead_end
        places: dict[int | None, Moment] = {}
        for moment in (*found, *self._best):
            places.setdefault(moment.at, moment)
        return list(places.values())

    @cached_property
    def slips(self) -> list[Slip]:
        """Worst first."""
        slips = self.review.game.slips.all()
        return sorted(slips, key=lambda slip: -cost_of(slip.before, slip.after, is_fatal=slip.is_fatal))

    def _mistake(self, slip: Slip) -> Moment:
        position, move = self._played.positions[slip.move - 1], self._played.moves[slip.move - 1]
        line = parse_moves(slip.winning_line or slip.better)
        sentences, marks = self._harm(slip.move, line)
        freed = first_freed(position, line[:MOVES_SHOWN])
        return Moment(
            say.slip_heading(slip, is_worst=slip is self.slips[0]),
            at=slip.move - 1,
            sentences=sentences,
            marks=({str(freed): "freed"} if freed else {}) | marks,
            played=named(position, move),
            chances="" if slip.is_fatal else say.chances_change(slip.before, slip.after),
            slip=slip,
            better=named(position, line[0]),
            better_line=line[:MOVES_SHOWN],
            frees=freed and say.freed_words(freed.card),
            kind=kind_words(SlipKind(slip.kind)),
        )

    def _harm(self, number: int, better: Moves) -> tuple[list[Words], dict[str, str]]:
        """The trap that a move shut, else what it kept the better line from doing, else what came of it."""
        position, move = self._played.positions[number - 1], self._played.moves[number - 1]
        if self._trap and self._trap[0] == number:
            trap = self._trap[1]
            change = what_changed(position, move, trap)
            # The move's own words already say which card was laid on which.
            cause = [change_words(change)] if change and change.cause is not Cause.BUILT_OVER else []
            return [*cause, reason(trap)], _marks_before(position, move, trap)
        harm = find_harm(position, move, better)
        if harm.effect:
            marks = {str(place): "harmed" for place in harm.cards}
            return [say.harm_words(harm)], marks | ({str(harm.taker): "taker"} if harm.taker else {})
        if self._trap and self._trap[0] > number:
            later, trap = self._trap
            stuck = trap.trapped[0]
            origin = _origins(position, self._played.moves[number - 1 : later])[stuck.pile][stuck.height]
            return [say.trapped_later(later - number, stuck.card)], {str(origin): "harmed"}
        return [say.cards_left(ALL_CARDS - self._played.positions[-1].cards_home)], {}

    @cached_property
    def _trap(self) -> tuple[int, Trap] | None:
        """The first trap that makes a short reason, and the moves played before it."""
        positions, lost = self._played.positions, self.review.first_lost

        def short_trap(index: int) -> Trap | None:
            return trap if (trap := find_trap(positions[index])) and trap.is_short else None

        if lost is None:
            return None
        if trap := short_trap(lost):
            return lost, trap
        index = bisect_left(range(len(positions)), True, lo=lost + 1, key=lambda each: bool(short_trap(each)))
        return (index, trap) if index < len(positions) and (trap := short_trap(index)) else None

    @property
    def _dead_end(self) -> list[Moment]:
        if not self._trap or not self._trap[0] or any(slip.move == self._trap[0] for slip in self.slips):
            return []
        (number, trap), winnable = self._trap, self.review.last_winnable
        change = what_changed(self._played.positions[number - 1], self._played.moves[number - 1], trap)
        sentences = [*([change_words(change)] if change else []), reason(trap)]
        if winnable is not None:
            sentences.append(say.last_winnable_words(winnable))
        kind = kind_words(KIND_OF_CAUSE[change.cause]) if change else None
        return [Moment(say.trap_heading(number, trap), number, sentences, trap.marks, kind=kind)]

    @property
    def _best(self) -> list[Moment]:
        if not (number := self.review.best_move):
            return []
        position, line = self._played.positions[number - 1], self._played.moves[number - 1 :][:MOVES_SHOWN]
        freed = first_freed(position, line)
        best = Moment(
            say.best_heading(number),
            at=number - 1,
            sentences=[say.led_to_words(freed.card)] if freed else [],
            marks={str(freed): "freed"} if freed else {},
            played=named(position, line[0]),
            chances=say.chances_change(*self.review.chances[number - 1 : number + 1]),
        )
        return [best]


def _origins(position: Position, moves: Moves) -> tuple[Places, ...]:
    """The piles after the moves, with each card known by the place that it had before them."""
    *_, last = steps_along(position, [*moves, Reshuffle()])
    return last.piles


def _marks_before(position: Position, move: Move, trap: Trap) -> dict[str, str]:
    origins = _origins(position, (move,))
    marked = dict.fromkeys(trap.takers, "taker") | dict.fromkeys(trap.trapped, "trapped")
    return {str(origins[place.pile][place.height]): mark for place, mark in marked.items()}
