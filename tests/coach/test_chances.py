"""Estimated chances, and the most promising play."""

from drivers.coaching import BLUNDERS, WIN, blundered, easy_entry, position_after
from games.coach.analysis.chances import Chances, best_play, chances_by_move, chances_of, short_plays
from games.rules import deal, legal_moves, parse_move, play, positions_along, replay
from games.solver.fallible import Playouts

BEFORE_BLUNDER = position_after(WIN[: BLUNDERS["build"][0]])


def test_chances_are_the_share_of_seeded_games_won():
    position = deal(easy_entry().deal)
    playouts = Playouts(position)
    chances = chances_of(position, 50)
    assert 0 < chances.share == sum(playouts.wins(seed) for seed in range(50)) / 50 < 1
    assert chances == chances_of(position, 20) + chances_of(position, 30, seed=20)


def test_a_won_position_is_certain_and_a_lost_one_hopeless():
    assert chances_of(position_after(WIN), 5).share == 1
    assert chances_of(position_after(blundered()), 50).share == 0


def test_the_same_gap_is_noise_in_few_games_and_clear_in_many():
    assert not Chances(12, 20).is_clearly_above(Chances(8, 20))
    assert Chances(120, 200).is_clearly_above(Chances(80, 200))
    assert not Chances(2, 2).is_clearly_above(Chances(0, 2))


def test_every_legal_move_gets_a_figure_and_the_best_play_avoids_the_blunder():
    figures = chances_by_move(BEFORE_BLUNDER, 20)
    assert list(figures) == legal_moves(BEFORE_BLUNDER)
    assert figures[parse_move(BLUNDERS["build"][1])].share == 0
    best = best_play(BEFORE_BLUNDER)
    assert best.chances == chances_of(replay(BEFORE_BLUNDER, best.moves))
    assert best.chances.share > 0


def test_no_play_enters_a_position_to_avoid():
    position = position_after(WIN[:40])
    moves = legal_moves(position)
    avoid = {play(position, move) for move in moves[::2]}
    plays = list(short_plays(position, avoid))
    assert plays
    assert not any(avoid & set(positions_along(position, each)) for each in plays)
    assert best_play(position, avoid={play(position, move) for move in moves}) is None
