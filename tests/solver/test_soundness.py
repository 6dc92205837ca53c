"""No winnable position is called lost, and no lost one winnable."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from drivers.vectors import WINS, load
from games import catalogue
from games.rules import RuleSet, deal, parse_moves, parse_position, positions_along, replay
from games.solver import Verdict, solve
from games.solver.engine.searches import Finding, prove
from games.solver.fallible import play_game
from tests.support.exhaustive import is_winnable, small_position


def proven(position, most_positions):
    """The complete search alone, since in `solve` a quick win would hide its mistake."""
    search, searched, finding = prove(position), 0, Finding(Verdict.UNKNOWN)
    try:
        while searched < most_positions:
            searched += next(search)
    except StopIteration as end:
        finding = end.value
    assert replay(position, finding.moves).is_won == (finding.verdict is Verdict.WINNABLE or position.is_won)
    return finding.verdict


def test_every_endgame_is_decided_rightly():
    for endgame in load("endgames"):
        position = parse_position(endgame["position"])
        assert solve(position, positions=1_000_000).verdict == endgame["verdict"], position
        assert proven(position, 1_000_000) == endgame["verdict"], position


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['rules']}-{win['deal']}")
def test_positions_along_a_known_win_are_not_called_lost(win):
    start = deal(win["deal"], RuleSet(win["rules"]))
    # Every fourth, since neighbours lead to much the same search.
    positions = list(positions_along(start, parse_moves(win["moves"])))[win["deal"] % 4 :: 4]
    verdicts = {proven(position, 4_000) for position in positions}
    assert verdicts - {Verdict.UNKNOWN} == {Verdict.WINNABLE}


@pytest.mark.parametrize("reshuffles", range(4))
@pytest.mark.parametrize("rules", RuleSet)
def test_it_agrees_with_exhaustive_search_on_small_positions(rules, reshuffles):
    dice, answers = Random(f"{rules} {reshuffles}"), Counter()
    for _ in range(100):
        position = small_position(dice, rules, reshuffles)
        winnable = is_winnable(position, 1_000)
        answers[winnable] += 1
        if winnable is not None:
            expected = Verdict.WINNABLE if winnable else Verdict.LOST
            assert proven(position, 1_000_000) is expected, position
            assert solve(position, positions=1_000_000).verdict is expected, position
    assert answers[True] >= 5
    assert answers[False] >= 5


def test_a_transfer_saves_a_position_that_standard_rules_lose():
    position = "0 6KKK 7AAA AS2S3S4S5S6SKSQSJSTS9S7S8S" + "/-" * 15
    assert solve(parse_position(f"standard {position}"), positions=100_000).verdict is Verdict.LOST
    solution = solve(parse_position(f"classic {position}"), positions=100_000)
    assert solution.verdict is Verdict.WINNABLE
    assert solution.line[:1] == parse_moves("xs+")


@pytest.mark.parametrize("rules", RuleSet)
def test_no_catalogued_win_is_called_lost_with_only_the_reshuffles_that_it_uses(rules):
    dice, verdicts = Random(rules), Counter()
    for entry in dice.sample(list(catalogue.entries(rules)), 60):
        positions = list(positions_along(deal(entry.deal, rules), entry.line))
        for position in dice.sample(positions, 4):
            used = position.reshuffles_left - positions[-1].reshuffles_left
            verdicts[proven(replace(position, reshuffles_left=used), 10_000)] += 1
    assert verdicts[Verdict.LOST] == 0
    assert verdicts[Verdict.WINNABLE] > 80


@pytest.mark.parametrize("number", [10010, 10073, 10074])
def test_a_deadlock_in_one_suit_is_proven_without_trying_the_others_in_every_state(number):
    moves = play_game(deal(number), number)
    assert proven(replay(deal(number), moves[: len(moves) // 2]), 1_000_000) is Verdict.LOST
