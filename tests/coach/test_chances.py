"""Estimated chances."""

from drivers.coaching import WIN, blundered, easy_entry, position_after
from games.coach.analysis.chances import Chances, Trials, chances_of
from games.rules import deal
from games.solver.fallible import Playouts


def test_chances_are_the_share_of_seeded_games_won():
    position = deal(easy_entry().deal)
    playouts = Playouts(position)
    chances = chances_of(position, 50)
    assert 0 < chances.share == sum(playouts.wins(seed) for seed in range(50)) / 50 < 1


def test_a_won_position_is_certain_and_a_lost_one_hopeless():
    assert chances_of(position_after(WIN), 5).share == 1
    assert chances_of(position_after(blundered()), 50).share == 0
    assert [Trials().chances(position_after(moves), 5).share for moves in (WIN, blundered())] == [1, 0]


def test_the_same_gap_is_noise_in_few_games_and_clear_in_many():
    assert not Chances(12, 20).is_clearly_above(Chances(8, 20))
    assert Chances(120, 200).is_clearly_above(Chances(80, 200))
    assert not Chances(2, 2).is_clearly_above(Chances(0, 2))
