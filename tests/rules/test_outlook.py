import pytest

from drivers.vectors import load
from games.rules import is_dead_end, is_stuck, legal_moves, only_idle_moves_remain, parse_position, play


def position(text):
    return parse_position(text + "/-" * (15 - text.count("/")))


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
        assert not is_dead_end(start)
        assert not only_idle_moves_remain(start)
    elif is_dead_end(start) or is_stuck(start) or only_idle_moves_remain(start):
        assert {later.cards_home for later in reachable(start)} == {start.cards_home}
