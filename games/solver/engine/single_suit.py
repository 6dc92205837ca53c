"""One suit played alone, with the other suits' cards taken out of the piles. If that is lost, so is the game.

A card only ever moves from the top of a pile to a card of its own suit, or home. So the suit's moves in
any real win also win it alone. A reshuffle changes the suit's order in just those piles whose bottom card
is of the suit, and a pile's bottom card stays until the pile is empty. With more than one reshuffle left,
what later ones lift depends on the other suits, so no suit is searched alone.

Most losses that the easier game of `relaxation.py` misses are one suit's deadlock. Found here, it need
not be found again beside each state of the other three suits.
"""

from typing import Annotated

from games.rules import ACE, KING
from games.solver.codes import PILES, SUITS
from games.solver.compiling import compiled
from games.solver.engine.bits import scramble, suit_of
from games.solver.engine.clusters import cluster_of
from games.solver.engine.layout import MAX_STEPS, State, Tables
from games.solver.engine.piles import list_cards, reshuffled, stacked, with_top_run
from games.solver.engine.records import I64, copy_record
from games.solver.engine.relaxation import is_hopeless
from games.solver.engine.states import (
    count_work,
    fingerprints,
    is_idle,
    prepare_exits,
    read_arrangement,
    take_exit,
)

_MOST_POSITIONS = 20_000
_NOTES = 1 << 19
_UNKNOWN, _LOST, _HOPEFUL = range(3)


class Note:
    mark: I64
    outcome: I64


class SuitSearch:
    tables: Tables
    """Apart from the game's, since single suits fill them sooner. Once they are full, start a new record."""
    suit: I64
    lifted: I64
    """The set of piles whose bottom card is of the suit."""
    path: Annotated[list[State], MAX_STEPS + 1]
    steps_taken: Annotated[list[I64], MAX_STEPS + 1]
    notes: Annotated[list[Note], _NOTES]
    """What is known of the states of all single suits so far. A new note replaces the one in its slot."""


@compiled
def loses_alone(game: Tables, single: SuitSearch, state: State, suit: int) -> bool:
    if state.reshuffles > 1:
        return False
    tables, before = single.tables, single.tables.searched
    _take_out_other_suits(game, single, state, suit)
    outcome = _recall(tables, single, single.path[0])
    lost = _search_fails(tables, single) if outcome == _UNKNOWN else outcome == _LOST
    game.searched += tables.searched - before
    return lost and not tables.full


@compiled
def _search_fails(tables: Tables, single: SuitSearch) -> bool:
    """Depth first. A search that runs long is given up, and its path noted as hopeful."""
    until, depth, outcome = tables.searched + _MOST_POSITIONS, 0, _UNKNOWN
    single.steps_taken[0] = 0
    while depth >= 0 and outcome != _HOPEFUL and tables.searched < until and not tables.full:
        if not _take_next_step(tables, single, depth):
            _note(tables, single, single.path[depth], _LOST)
            depth -= 1
            continue
        outcome = _recall(tables, single, single.path[depth + 1])
        if outcome == _UNKNOWN:
            depth += 1
            single.steps_taken[depth] = 0
    for step in range(depth + 1):
        _note(tables, single, single.path[step], _HOPEFUL)
    return depth < 0


@compiled
def _take_out_other_suits(game: Tables, single: SuitSearch, state: State, suit: int) -> None:
    tables, start = single.tables, single.path[0]
    single.suit, single.lifted = suit, 0
    for place in range(PILES):
        height, pile = list_cards(game, state.piles[place]), 0
        for depth in range(height - 1, -1, -1):
            if suit_of(game.cards[depth]) == suit:
                pile = stacked(tables, pile, game.cards[depth])
                single.lifted |= (state.reshuffles != 0 and depth == height - 1) << place
        start.piles[place] = pile
    for other in range(SUITS):
        before = game.arrangements[state.arrangements[other]]
        up, down = (before.up, before.down) if other == suit else (KING, ACE)
        start.arrangements[other] = read_arrangement(tables, start, other, up, down)
    start.reshuffles, start.work = single.lifted != 0, count_work(tables, start)
    tables.searched += 1


@compiled
def _take_next_step(tables: Tables, single: SuitSearch, depth: int) -> bool:
    """Exits come first, then a reshuffle from each arrangement. Say whether a step was left."""
    state, child = single.path[depth], single.path[depth + 1]
    safe_exit, cluster = prepare_exits(tables, state), cluster_of(tables, state.arrangements[single.suit])
    steps = 1 if safe_exit else cluster.exit_count + state.reshuffles * cluster.size
    while single.steps_taken[depth] < steps:
        step = single.steps_taken[depth]
        single.steps_taken[depth] += 1
        if step >= cluster.exit_count:
            _reshuffle(tables, single, state, cluster.first + step - cluster.exit_count, child)
        else:
            result = safe_exit or tables.exits[cluster.first_exit + step]
            if is_idle(tables, state, result):
                continue
            take_exit(tables, state, result, child)
        if child.reshuffles or not is_hopeless(tables, child):
            return True
    return False


@compiled
def _reshuffle(tables: Tables, single: SuitSearch, state: State, choice: int, child: State) -> None:
    copy_record(child, state)
    before = tables.arrangements[choice]
    for place in range(PILES):
        pile = with_top_run(tables, state.piles[place], before.runs[place])
        child.piles[place] = reshuffled(tables, pile) if single.lifted >> place & 1 else pile
    child.arrangements[single.suit] = read_arrangement(tables, child, single.suit, before.up, before.down)
    child.reshuffles, child.work = 0, count_work(tables, child)
    tables.searched += 1


@compiled
def _recall(tables: Tables, single: SuitSearch, state: State) -> int:
    if state.work == 0:
        return _HOPEFUL
    slot, mark = _address(tables, single, state)
    return single.notes[slot].outcome if single.notes[slot].mark == mark else _UNKNOWN


@compiled
def _note(tables: Tables, single: SuitSearch, state: State, outcome: int) -> None:
    slot, mark = _address(tables, single, state)
    single.notes[slot].mark, single.notes[slot].outcome = mark, outcome


@compiled
def _address(tables: Tables, single: SuitSearch, state: State) -> tuple[int, int]:
    slot, mark = fingerprints(tables, state)
    salt = scramble(single.lifted * state.reshuffles)
    return (slot ^ salt) & _NOTES - 1, mark + salt
