from functools import cache

import pytest
from hypothesis import given

from drivers.vectors import WINS
from games.rules import (
    Build,
    Record,
    Reshuffle,
    RuleSet,
    finishing_line,
    finishing_moves,
    foundation_moves,
    parse_moves,
    parse_position,
    play,
    positions_along,
    replay,
)
from tests.support.strategies import positions

NEVER = 4


def position(text):
    return parse_position(text + "/-" * (15 - text.count("/")))


@cache
def reshuffles_needed(start):
    """By plain search, with no building on the piles."""
    if start.is_won:
        return 0
    needs = [reshuffles_needed(play(start, move)) for move in foundation_moves(start)]
    if start.reshuffles_left:
        needs.append(1 + reshuffles_needed(play(start, Reshuffle())))
    return min([*needs, NEVER])


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['rules']}-{win['deal']}")
def test_finishing_agrees_with_plain_search_near_the_end_of_a_win(win):
    record = Record(RuleSet(win["rules"]), win["deal"], parse_moves(win["moves"]))
    for start in positions_along(record.start, record.moves):
        if 84 <= start.cards_home < 104:
            line = finishing_line(start)
            assert (line.count(Reshuffle()) if line else NEVER) == reshuffles_needed(start)
            assert (finishing_moves(start) is not None) == (reshuffles_needed(start) == 0)


@given(positions())
def test_a_finishing_line_wins_without_building(start):
    for line in filter(None, [finishing_moves(start), finishing_line(start)]):
        assert replay(start, line).is_won
        assert not any(isinstance(move, Build) for move in line)


def test_finishing_picks_the_foundation_that_works():
    # The first 7 must go down: going up would strand the 6 beneath it.
    start = position("standard 0 6KKK 8AAA KSQSJSTS9S8S7SAS2S3S4S5S6S7S")
    assert str(finishing_moves(start)[0]) == "a-"


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("standard 3 JKKK AAAA KSQS", "a+ a+"),
        ("standard 3 JKKK AAAA QSKS", "r a+ a+"),
        ("standard 3 TKKK AAAA KSJSQS", "r r a+ r a+ a+"),
        ("standard 2 TKKK AAAA KSJSQS", ""),
        ("standard 3 KKKK AAAA -", ""),
    ],
)
def test_finishing_spends_only_the_reshuffles_that_it_needs(text, line):
    assert finishing_line(position(text)) == (parse_moves(line) or None)
    assert finishing_moves(position(text)) == (None if "r" in line else parse_moves(line) or None)
