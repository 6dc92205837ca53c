import pytest

from drivers.vectors import WINS, load
from games.rules import RuleSet, deal, legal_moves, parse_moves, parse_position, play, replay


def count_sequences(position, length):
    moves = legal_moves(position)
    return (
        len(moves)
        if length == 1
        else sum(count_sequences(play(position, move), length - 1) for move in moves)
    )


@pytest.mark.parametrize("vector", load("deals"), ids=lambda vector: vector["deal"])
def test_deals(vector):
    assert str(deal(vector["deal"])) == vector["position"]
    assert deal(vector["deal"], RuleSet.CLASSIC).piles == deal(vector["deal"]).piles


@pytest.mark.parametrize("vector", load("positions"))
def test_legal_moves_and_their_counts(vector):
    position = parse_position(vector["position"])
    assert sorted(map(str, legal_moves(position))) == sorted(vector["legal"])
    assert [count_sequences(position, length) for length in (1, 2, 3)] == vector["perft"]


@pytest.mark.parametrize("win", WINS, ids=lambda win: f"{win['rules']}-{win['deal']}")
def test_wins(win):
    *before, last = parse_moves(win["moves"])
    position = replay(deal(win["deal"], RuleSet(win["rules"])), before)
    assert (position.is_won, position.cards_home) == (False, 103)
    assert play(position, last).is_won
