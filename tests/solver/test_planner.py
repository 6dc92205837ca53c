import pytest

from drivers.vectors import load
from games.rules import RuleSet, deal, parse_position, replay
from games.solver import Planner

START = deal(2, RuleSet.STANDARD)


def test_a_seed_gives_the_same_series_of_games():
    def series(seed):
        planner = Planner(START, seed)
        return [planner.count_wins(1) for _ in range(30)]

    assert series(1) == series(1) != series(2)


@pytest.mark.parametrize("rules", RuleSet)
def test_games_that_follow_a_win_are_whole_games_of_their_own(rules):
    start = deal(2, rules)
    lines = list(Planner(start).winning_lines(40))
    assert len(set(lines)) > 1
    assert all(replay(start, line).is_won for line in lines)


def test_it_never_wins_a_lost_position():
    lost = [parse_position(each["position"]) for each in load("endgames") if each["verdict"] == "lost"][:20]
    assert [Planner(position).count_wins(3) for position in lost] == [0] * 20


def test_a_won_position_is_won_every_time():
    won = replay(START, next(Planner(START).winning_lines(20)))
    assert Planner(won).count_wins(3) == 3
