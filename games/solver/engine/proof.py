"""The complete search: depth first through every state, so that running out of them proves a loss.

It leaves out only these, each argued where it is made:
- positions that reversible moves turn into one that is searched (`layout.py`);
- other steps where one is safe (`clusters._is_safe`);
- builds that no win needs (`states.is_idle`);
- states and reshuffles that lose even an easier game (`relaxation.py`);
- states in which one suit loses even on its own (`single_suit.py`);
- other orders of the same moves (below);
- states met before (`_is_new`).

An exit is *quiet* if it uncovers nothing for another suit. It can then swap places with any later move
of another suit. So where a win must uncover something before its next reshuffle, it can be put in an
order where all moves up to the first that does are of one suit. From such a state, the states that quiet
exits reach only wait in a queue to have the same suit's exits tried, nearest first.

A queued state counts as met, which spares the needlessly long ways to an uncovering. That is sound. While
its frame is open, it can only be met again in that queue, since every later frame has uncovered more. Once
its frame is closed, it can be reached from a lost state, and so is lost.
"""

from typing import Annotated

from games.solver.codes import SUITS
from games.solver.compiling import compiled, entry_point
from games.solver.engine.bits import lowest_bit
from games.solver.engine.clusters import cluster_of, list_exits
from games.solver.engine.layout import EXHAUSTED, MAX_STEPS, OUT_OF_ROOM, SEARCHING, WON, State, Tables
from games.solver.engine.records import I64, U32, Box, Flag, copy_record
from games.solver.engine.relaxation import is_hopeless, is_hopeless_reshuffle, must_uncover
from games.solver.engine.single_suit import SuitSearch, loses_alone
from games.solver.engine.states import fingerprints, is_idle, prepare_exits, take_exit, take_reshuffle

MAX_KEPT = 1 << 18
_ALL_SUITS = (1 << SUITS) - 1

# A frame goes through the exits of suits 0 to 3, and then through these phases.
_RESHUFFLING, _FINISHED = SUITS, SUITS + 1


class Frame:
    """How far the search is through the steps from one state."""

    first: I64
    """Where that state is kept. Its queue follows it."""
    current: I64
    """The kept state whose steps are being tried."""
    phase: I64
    exits_taken: I64
    safe_exit: I64
    must_uncover: Flag
    choice: Annotated[list[U32], SUITS]
    chosen_suits: I64


class Proof:
    kept: Annotated[list[State], MAX_KEPT]
    parents: Annotated[list[U32], MAX_KEPT]
    kept_count: I64
    frames: Annotated[list[Frame], MAX_STEPS + 1]
    depth: I64
    states: I64


@entry_point
def advance_proof(
    tables_box: Box[Tables], proof_box: Box[Proof], search_box: Box[SuitSearch], seen: list[int], until: int
) -> int:
    """Search on until `tables.searched` reaches `until`. After a win, the last kept state is won.

    The length of `seen` is a power of two.
    """
    tables, proof, single = tables_box[0], proof_box[0], search_box[0]
    if proof.states == 0:
        copy_record(proof.kept[0], tables.start)
        proof.states = 1
        _enter(tables, proof, single, _ALL_SUITS)
    while not tables.full and proof.states < len(seen) * 7 // 8 and proof.kept_count < MAX_KEPT:
        if proof.depth == 0:
            return EXHAUSTED
        frame = proof.frames[proof.depth - 1]
        state, child = proof.kept[frame.current], proof.kept[proof.kept_count]
        if state.work == 0:
            return WON
        if tables.searched >= until:
            return SEARCHING
        if frame.phase == _FINISHED:
            proof.depth, proof.kept_count = proof.depth - 1, frame.first
        elif _try_next_step(tables, proof, frame, child) and _is_new(tables, child, seen):
            proof.states += 1
            proof.parents[proof.kept_count] = frame.current
            if frame.must_uncover and _is_quiet(state, child, frame.phase):
                proof.kept_count += 1
            else:
                _enter(tables, proof, single, _moved_suits(tables, state, child))
    return OUT_OF_ROOM


@compiled
def _enter(tables: Tables, proof: Proof, single: SuitSearch, moved_suits: int) -> None:
    state, frame = proof.kept[proof.kept_count], proof.frames[proof.depth]
    if not (is_hopeless(tables, state) or _loses_a_suit(tables, single, state, moved_suits)):
        frame.first = frame.current = proof.kept_count
        frame.phase = frame.exits_taken = frame.chosen_suits = 0
        frame.safe_exit = prepare_exits(tables, state)
        frame.must_uncover = frame.safe_exit == 0 and must_uncover(tables, state)
        for suit in range(SUITS):
            frame.choice[suit] = cluster_of(tables, state.arrangements[suit]).first
        proof.depth, proof.kept_count = proof.depth + 1, proof.kept_count + 1


@compiled
def _moved_suits(tables: Tables, state: State, child: State) -> int:
    return _ALL_SUITS if child.reshuffles < state.reshuffles else 1 << tables.arrangements[child.via[0]].suit


@compiled
def _loses_a_suit(tables: Tables, single: SuitSearch, state: State, suits: int) -> bool:
    while suits and not loses_alone(tables, single, state, lowest_bit(suits)):
        suits &= suits - 1
    return suits != 0


@compiled
def _is_quiet(state: State, child: State, moved_suit: int) -> bool:
    changed_suits = 0
    for suit in range(SUITS):
        changed_suits |= (child.arrangements[suit] != state.arrangements[suit]) << suit
    return changed_suits == 1 << moved_suit


@compiled
def _try_next_step(tables: Tables, proof: Proof, frame: Frame, child: State) -> bool:
    """Move the frame on by a little, and say whether that made a `child`."""
    state = proof.kept[frame.current]
    if frame.safe_exit:
        take_exit(tables, state, frame.safe_exit, child)
        frame.phase = _FINISHED
        return True
    if frame.phase == _RESHUFFLING:
        return _try_next_reshuffle(tables, state, frame, child)
    cluster = cluster_of(tables, state.arrangements[frame.phase])
    list_exits(tables, cluster)
    if frame.exits_taken == cluster.exit_count:
        frame.current, frame.exits_taken = frame.current + 1, 0
        if frame.current == proof.kept_count:
            frame.current, frame.phase, proof.kept_count = frame.first, frame.phase + 1, frame.first + 1
        return False
    result = tables.exits[cluster.first_exit + frame.exits_taken]
    frame.exits_taken += 1
    if is_idle(tables, state, result):
        return False
    take_exit(tables, state, result, child)
    return True


@compiled
def _try_next_reshuffle(tables: Tables, state: State, frame: Frame, child: State) -> bool:
    """Choose arrangements suit by suit, dropping at once all the choices that share a hopeless start."""
    if state.reshuffles == 0 or frame.must_uncover:
        frame.phase = _FINISHED
        return False
    while frame.chosen_suits < SUITS and cluster_of(tables, frame.choice[frame.chosen_suits]).size == 1:
        frame.chosen_suits += 1
    if is_hopeless_reshuffle(tables, state, frame.choice, frame.chosen_suits):
        _next_choice(tables, frame)
        return False
    if frame.chosen_suits < SUITS:
        frame.chosen_suits += 1
        return False
    for suit in range(SUITS):
        child.via[suit] = frame.choice[suit]
    take_reshuffle(tables, state, child)
    _next_choice(tables, frame)
    return True


@compiled
def _next_choice(tables: Tables, frame: Frame) -> None:
    """Turn the chosen suits on by one, as an odometer turns."""
    while frame.chosen_suits:
        suit = frame.chosen_suits - 1
        cluster = cluster_of(tables, frame.choice[suit])
        if frame.choice[suit] + 1 < cluster.first + cluster.size:
            frame.choice[suit] += 1
            return
        frame.choice[suit] = cluster.first
        frame.chosen_suits -= 1
    frame.phase = _FINISHED


@compiled
def _is_new(tables: Tables, state: State, seen: list[int]) -> bool:
    """Note the state as met. No step can be undone, so one met before needs no second search.

    One hash picks the slot and another is stored. A new state passes for an old one only if 63 bits
    agree by chance in one of the few slots probed: in a search that fills the largest table, the
    chance that this happens at all is below one in a billion.
    """
    slot, mark = fingerprints(tables, state)
    mark |= 1
    while True:
        slot &= len(seen) - 1
        if seen[slot] == mark:
            return False
        if seen[slot] == 0:
            seen[slot] = mark
            return True
        slot += 1
