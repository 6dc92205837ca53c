"""What the coach works out without a search: stretches, repaired lines, and what a move is for."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.coaching import DEAL, WIN, blundered, position_after
from drivers.vectors import WINS
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.goals import Effect, purpose
from games.coach.analysis.lines import played_positions, repair_line
from games.rules import (
    RuleSet,
    deal,
    legal_moves,
    line_opening_with,
    parse_moves,
    parse_position,
    play,
    positions_along,
    replay,
)
from tests.support.strategies import records


def moves_of(notation):
    return parse_moves(" ".join(notation))


@given(records())
def test_every_position_of_a_stretch_can_be_played_back_to(record):
    played = played_positions(line_opening_with(record.start, record.moves))
    assert played.positions == tuple(positions_along(record.start, record.moves))
    for stretch in played.stretches():
        way_back = played.retreat(stretch[-1], stretch[0])
        assert replay(played.positions[stretch[-1]], way_back) == played.positions[stretch[0]]


@given(st.sampled_from(WINS), st.data())
def test_a_repaired_line_always_wins(win, data):
    line = parse_moves(win["moves"])
    played = data.draw(st.integers(0, len(line) - 1))
    position = start = replay(deal(win["deal"], RuleSet(win["rules"])), line[:played])
    position = play(position, data.draw(st.sampled_from(legal_moves(position))))
    repaired = repair_line(start, line[played:], position)
    assert repaired is None or replay(position, repaired).is_won


def test_the_same_moves_in_another_order_need_no_search():
    assert repair_line(deal(DEAL), moves_of(WIN), position_after([WIN[2]])) == moves_of(WIN[:2] + WIN[3:])


def test_a_win_is_carried_along_a_game_but_never_past_a_blunder():
    bounds = Bounds(played_positions(line_opening_with(deal(DEAL), moves_of(blundered()))))
    assert not bounds.learn_win(0, moves_of(WIN[:-1]))
    assert bounds.learn_win(0, moves_of(WIN))
    assert (bounds.last_winnable, bounds.first_lost) == (102, None)
    assert replay(position_after(WIN[:102]), bounds.line).is_won


@pytest.mark.parametrize(
    ("start", "piles", "line", "effect", "cards"),
    [
        ("0 QKKK AAAA", "KS", "a+", Effect.WINS, []),
        ("0 JKKK AAAA", "KSQS", "a+ a+", Effect.FREES_FOR_HOME, ["KS"]),
        ("0 JKKK AAAA", "QS/KS", "a+ b+", Effect.PREPARES_FOUNDATION, ["KS"]),
        ("0 QQKK AAAA", "KS/KH", "a+ b+", Effect.COMPLETES_FOUNDATION, []),
        ("0 TKKK AAAA", "JSQS/KS", "ab a+ b+ b+", Effect.FREES_FOR_HOME, ["JS"]),
        ("1 JKKK AAAA", "QSKS", "r a+ a+", Effect.BRINGS_UP_FOR_HOME, ["QS"]),
        ("0 8KKK AAAA", "9SJSQS/KS/TS", "ab ab a+ c+ b+ b+ b+", Effect.DIGS_TOWARDS, ["9S"]),
    ],
)
def test_what_a_move_is_for(start, piles, line, effect, cards):
    position = parse_position(f"standard {start} {piles}" + "/-" * (15 - piles.count("/")))
    assert replay(position, parse_moves(line)).is_won
    found = purpose(position, parse_moves(line))
    assert (found.effect, [place.card.code for place in found.places]) == (effect, cards)
