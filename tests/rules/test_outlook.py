from functools import cache

import pytest
from hypothesis import given

from drivers.vectors import WINS, load
from games.rules import (
    Record,
    RuleSet,
    finishing_moves,
    foundation_moves,
    is_stuck,
    legal_moves,
    only_idle_moves_remain,
    parse_moves,
    parse_position,
    play,
    positions_along,
    replay,
)
from tests.support.strategies import positions


def position(text):
    return parse_position(text + "/-" * (15 - text.count("/")))


@cache
def wins_by_foundation_moves(start):
    return start.is_won or any(
        wins_by_foundation_moves(play(start, move)) for move in foundation_moves(start)
    )


def reachable(start):
    seen, frontier = {start}, [start]
    while frontier:
        current = frontier.pop()
        found = {play(current, move) for move in legal_moves(current)} - seen
        seen |= found
        frontier += found
    return seen


@pytest.mark.parametrize(
    ("text", "stuck", "idle"),
    [
        ("standard 0 JKKK AAAA QSKS", True, False),
        ("standard 1 JKKK AAAA QSKS", False, False),
        ("standard 0 JKKK AAAA KSQS", False, False),
        ("standard 0 8KKK AAAA 9SKSQS/TSJS", False, False),
        ("standard 0 KK87 AAAA 9D8CKDTDQCTC/JDQDKC9CJC", False, True),
        ("classic 0 5KK9 6AAA TCQC/JCKC/AS2S3S4S5S6S7S8S9STSJSQSKS", False, False),
        ("standard 0 KKKK AAAA -", False, False),
    ],
)
def test_stuck_and_going_in_circles_are_told_apart(text, stuck, idle):
    assert (is_stuck(position(text)), only_idle_moves_remain(position(text))) == (stuck, idle)


@pytest.mark.parametrize("vector", load("endgames"))
def test_neither_is_said_of_a_position_that_can_still_gain_a_card(vector):
    start = parse_position(vector["position"])
    if vector["verdict"] == "winnable":
        assert not is_stuck(start)
        assert not only_idle_moves_remain(start)
    elif is_stuck(start) or only_idle_moves_remain(start):
        assert {later.cards_home for later in reachable(start)} == {start.cards_home}


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['rules']}-{win['deal']}")
def test_finishing_agrees_with_plain_search_near_the_end_of_a_win(win):
    record = Record(RuleSet(win["rules"]), win["deal"], parse_moves(win["moves"]))
    for start in positions_along(record.start, record.moves):
        if 84 <= start.cards_home < 104:
            assert (finishing_moves(start) is not None) == wins_by_foundation_moves(start)


@given(positions())
def test_a_finishing_line_wins(start):
    line = finishing_moves(start)
    assert line is None or replay(start, line).is_won


def test_finishing_picks_the_foundation_that_works():
    # The first 7 must go down: going up would strand the 6 beneath it.
    start = position("standard 0 6KKK 8AAA KSQSJSTS9S8S7SAS2S3S4S5S6S7S")
    assert str(finishing_moves(start)[0]) == "a-"
