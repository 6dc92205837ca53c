"""From a path of states back to moves, with the fewest reversible moves before each step."""

from typing import Annotated

import numpy as np

from games import rules
from games.solver.codes import PILES, SUITS
from games.solver.compiling import compiled, entry_point
from games.solver.engine.bits import lowest_bit, suit_of
from games.solver.engine.clusters import cluster_of, intern_draft, with_uncovered_run
from games.solver.engine.layout import MAX_ARRANGEMENTS, State, Tables
from games.solver.engine.moves import PLACES, RESHUFFLE, TRANSFER, UP, draft_move, list_moves
from games.solver.engine.records import I64, U16, U32, Box, allocate


class Route:
    """The shortest way to one arrangement from the one on the table."""

    previous: U32
    move: U16
    length: U16


class Speller:
    on_table: Annotated[list[U32], SUITS]
    routes: Annotated[list[Route], MAX_ARRANGEMENTS]
    """By position in the cluster."""
    queue: Annotated[list[U32], MAX_ARRANGEMENTS]
    moves: Annotated[list[U16], MAX_ARRANGEMENTS + SUITS]
    """Those of one step, which visit no arrangement twice."""
    move_count: I64


def spell(tables: Box[Tables], path: list[State]) -> list[rules.Move]:
    speller = allocate(Speller)
    speller[0].on_table[:] = path[0].arrangements
    codes: list[int] = []
    moves = np.asarray(speller[0].moves)
    for index in range(1, len(path)):
        codes += moves[: _spell_step(tables, speller, path, index)].tolist()
    return [_decode(*divmod(code, PLACES)) for code in codes]


def _decode(source: int, target: int) -> rules.Move:
    direction = rules.Direction.UP if target == UP else rules.Direction.DOWN
    if source == RESHUFFLE:
        return rules.Reshuffle()
    if source >= TRANSFER:
        return rules.Transfer(rules.SUITS[source - TRANSFER], direction)
    return rules.Build(source, target) if target < PILES else rules.Home(source, direction)


@entry_point
def _spell_step(tables_box: Box[Tables], speller_box: Box[Speller], path: list[State], step: int) -> int:
    tables, speller, before, after = tables_box[0], speller_box[0], path[step - 1], path[step]
    speller.move_count = 0
    if after.reshuffles == before.reshuffles:
        _spell_exit(tables, speller, after)
    else:
        for suit in range(SUITS):
            _find_routes(tables, speller, speller.on_table[suit])
            _follow_route(tables, speller, after.via[suit])
            speller.on_table[suit] = after.arrangements[suit]
        speller.moves[speller.move_count] = RESHUFFLE * PLACES
        speller.move_count += 1
    return speller.move_count


@compiled
def _spell_exit(tables: Tables, speller: Speller, after: State) -> None:
    """Take the nearest move that reaches the same cluster as the exit did."""
    goal = tables.arrangements[after.via[0]]
    start = speller.on_table[goal.suit]
    _find_routes(tables, speller, start)
    for nearness in range(cluster_of(tables, start).size):
        arrangement = tables.arrangements[speller.queue[nearness]]
        for at in range(list_moves(tables, arrangement, False, tables.departures)):
            draft_move(tables, arrangement, tables.departures[at])
            result = intern_draft(tables)
            if tables.arrangements[result].cluster == goal.cluster:
                _follow_route(tables, speller, speller.queue[nearness])
                speller.moves[speller.move_count] = tables.departures[at]
                speller.move_count += 1
                speller.on_table[goal.suit] = result
                _show_uncovered(tables, speller, after, arrangement.places ^ goal.places)
                return


@compiled
def _show_uncovered(tables: Tables, speller: Speller, after: State, places: int) -> None:
    if places and after.piles[lowest_bit(places)]:
        pile = tables.piles[after.piles[lowest_bit(places)]]
        suit = suit_of(pile.top)
        speller.on_table[suit] = with_uncovered_run(
            tables, speller.on_table[suit], lowest_bit(places), pile.run
        )


@compiled
def _find_routes(tables: Tables, speller: Speller, start: int) -> None:
    """Fill the queue with the cluster's arrangements, nearest first, and note the way to each."""
    cluster = cluster_of(tables, start)
    for member in range(cluster.size):
        speller.routes[member].previous = 0
    origin = speller.routes[start - cluster.first]
    origin.previous, origin.length = start, 0
    speller.queue[0], queued = start, 1
    for nearness in range(cluster.size):
        index = speller.queue[nearness]
        for at in range(list_moves(tables, tables.arrangements[index], True, tables.shifts)):
            move = tables.shifts[at]
            draft_move(tables, tables.arrangements[index], move)
            reached = intern_draft(tables)
            route = speller.routes[reached - cluster.first]
            if route.previous == 0:
                route.previous, route.move = index, move
                route.length = speller.routes[index - cluster.first].length + 1
                speller.queue[queued] = reached
                queued += 1


@compiled
def _follow_route(tables: Tables, speller: Speller, goal: int) -> None:
    first = cluster_of(tables, goal).first
    route = speller.routes[goal - first]
    length = route.length
    while route.length:
        speller.moves[speller.move_count + route.length - 1] = route.move
        route = speller.routes[route.previous - first]
    speller.move_count += length
