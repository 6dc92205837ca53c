"""The two searches as generators, which work in short slices so that the caller can take turns."""

import sys
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from itertools import count
from random import Random
from typing import cast

import numpy as np

from games.rules import Move, Position, parse_position
from games.solver.engine.beam import Beam, advance_beam
from games.solver.engine.layout import EXHAUSTED, OUT_OF_ROOM, SEARCHING, WON, State, Tables
from games.solver.engine.loading import load, tables_for
from games.solver.engine.path_to_moves import spell
from games.solver.engine.proof import Proof, advance_proof
from games.solver.engine.records import Box, allocate, part_of
from games.solver.engine.restarts import restart, shipped_weights, width_of
from games.solver.engine.single_suit import SuitSearch
from games.solver.solutions import Verdict

SLICE = 2_000
"""Positions between looks at the budget: about a millisecond."""

_PROOF_TABLE_SIZES = (1 << 15, 1 << 23)


@dataclass(frozen=True, slots=True)
class Finding:
    verdict: Verdict
    moves: tuple[Move, ...] = ()


Search = Generator[int, None, Finding]
"""Yields how many positions each slice looked at."""


def find_win(position: Position, seed: int) -> Search:
    """One beam search after another, each with a temper of its own. It ends only with a win."""
    dice, attempts = Random(seed), count(1)
    while True:
        # The searches share their tables for as long as there is room, and so work each cluster out once.
        tables, beam, status = tables_for(position), allocate(Beam), EXHAUSTED
        yield int(tables[0].searched)
        while status == EXHAUSTED:
            restart(beam[0], width_of(next(attempts)), shipped_weights(), dice)
            status = yield from _in_slices(tables, partial(advance_beam, tables, beam))
        if status == WON:
            return _win(tables, beam[0])
        del tables, beam


class BeamSearches:
    """Whole beam searches of one position, one at a time. They share their tables while there is room."""

    def __init__(self, position: Position, dice: Random) -> None:
        self._position, self._dice = position, dice
        self._tables, self._beam = tables_for(position), allocate(Beam)
        self._status = EXHAUSTED
        self.searched = 0

    def wins(self, width: int) -> bool:
        if self._status == OUT_OF_ROOM:
            self._tables = tables_for(self._position)
        if self._status != EXHAUSTED:
            # The last search stopped with candidates still waiting.
            np.asarray(self._beam[0].layers)["size"] = 0
        restart(self._beam[0], width, shipped_weights(), self._dice)
        before = int(self._tables[0].searched)
        self._status = advance_beam(self._tables, self._beam, sys.maxsize)
        self.searched += int(self._tables[0].searched) - before
        return self._status == WON

    def winning_moves(self) -> tuple[Move, ...]:
        """Those of the last search, which must have won."""
        return _win(self._tables, self._beam[0]).moves


def prove(position: Position) -> Search:
    """The complete search, begun again with a larger table of states whenever it outgrows one."""
    tables, single = tables_for(position), _new_suit_search(position)

    def advance(until: int) -> int:
        nonlocal single
        if single[0].tables.full:
            single = _new_suit_search(position)
        return advance_proof(tables, proof, single, seen, until)

    for size in _PROOF_TABLE_SIZES:
        proof, seen = allocate(Proof), cast(list[int], np.zeros(size, np.int64))
        status = yield from _in_slices(tables, advance)
        if status == EXHAUSTED:
            return Finding(Verdict.LOST)
        if status == WON:
            return _win(tables, proof[0])
    return Finding(Verdict.UNKNOWN)


def _new_suit_search(position: Position) -> Box[SuitSearch]:
    single = allocate(SuitSearch)
    load(part_of(single, "tables"), position)
    return single


def _in_slices(tables: Box[Tables], advance: Callable[[int], int]) -> Generator[int, None, int]:
    status = SEARCHING
    while status == SEARCHING:
        before = int(tables[0].searched)
        status = advance(before + SLICE)
        yield int(tables[0].searched) - before + 1  # Never nothing, or a budget could last for ever.
    return status


def _win(tables: Box[Tables], search: Beam | Proof) -> Finding:
    path = np.asarray(search.kept)[winning_path(search)]
    return Finding(Verdict.WINNABLE, tuple(spell(tables, cast(list[State], path))))


def winning_path(search: Beam | Proof) -> list[int]:
    """The indexes of the kept states that lead from the start to the win."""
    path, parents = [int(search.kept_count) - 1], search.parents
    while path[-1]:
        path.append(int(parents[path[-1]]))
    return path[::-1]


def load_machine_code() -> None:
    """Call every entry point, by winning a game that has one card left in both ways."""
    position = parse_position("standard 0 QKKK AAAA KS" + "/-" * 15)
    list(find_win(position, seed=0))
    list(prove(position))
