"""Play one game from start to finish."""

from math import inf
from typing import Annotated

from games.rules import RESHUFFLES
from games.solver.codes import MAX_CARDS, PILES
from games.solver.compiling import compiled, entry_point
from games.solver.engine.bits import scramble
from games.solver.engine.records import I64, Box, copy_record
from games.solver.fallible.habits import MAX_LOOK_AHEAD, Habits
from games.solver.fallible.judgement import Thought, outlook, worth
from games.solver.fallible.steps import Options, is_straight_home, list_steps
from games.solver.fallible.table import Step, Table, reshuffle, survey, take

MAX_TURNS = 2 * MAX_CARDS + RESHUFFLES * (PILES + 1)
"""A step takes away a card or a run, and a reshuffle adds at most one run to each pile."""

_NO_STEP = -1


class Playout:
    start: Table
    table: Table
    options: Options
    thoughts: Annotated[list[Thought], MAX_LOOK_AHEAD]
    luck: I64
    turns: Annotated[list[Step], MAX_TURNS]
    """The game so far. A step that moves no card stands for a reshuffle."""
    turn_count: I64


@entry_point
def play_out(box: Box[Playout], habits: Habits, seed: int) -> int:
    """Play until the game is won or stuck, and count the cards left in the piles."""
    playout = box[0]
    table = playout.table
    copy_record(table, playout.start)
    survey(table)
    playout.luck, playout.turn_count = scramble(seed), 0
    while table.tops:
        choice = _choose(playout, habits)
        if choice == _NO_STEP and not table.reshuffles:
            break
        turn = playout.turns[playout.turn_count]
        playout.turn_count += 1
        if choice == _NO_STEP:
            turn.carried = turn.direction = 0
            reshuffle(table)
        else:
            copy_record(turn, playout.options.steps[choice])
            take(table, turn)
    cards_left = 0
    for pile in range(PILES):
        cards_left += table.heights[pile]
    return cards_left


@compiled
def _choose(playout: Playout, habits: Habits) -> int:
    table, options = playout.table, playout.options
    list_steps(table, options)
    if options.count and _chance(playout) < habits.slips:
        return int(_chance(playout) * options.count)
    must_go_home = habits.home_at_once and _keep_straight_homes(options)
    may_reshuffle = table.reshuffles and not must_go_home
    choice, best = _NO_STEP, outlook(table, habits) + habits.least_gain if may_reshuffle else -inf
    for index in range(options.count):
        error = habits.misjudgement * (2 * _chance(playout) - 1)
        points = worth(table, habits, options.steps[index], playout.thoughts) + error
        if points > best:
            choice, best = index, points
    return choice


@compiled
def _keep_straight_homes(options: Options) -> bool:
    """Drop the other steps, unless there is nothing else."""
    kept = 0
    for index in range(options.count):
        if is_straight_home(options.steps[index]):
            if kept < index:
                copy_record(options.steps[kept], options.steps[index])
            kept += 1
    if kept:
        options.count = kept
    return kept > 0


@compiled
def _chance(playout: Playout) -> float:
    """From 0 up to 1, by SplitMix64, so that a seed gives the same game on every machine."""
    playout.luck -= 0x61C8864680B583EB
    return (scramble(playout.luck) & 0xFFFF_FFFF) / (1 << 32)
