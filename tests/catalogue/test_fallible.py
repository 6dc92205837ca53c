import subprocess
import sys
from math import inf

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.vectors import load
from games.odds.styles import STYLES
from games.rules import (
    Build,
    Home,
    Reshuffle,
    RuleSet,
    Transfer,
    deal,
    foundation_moves,
    parse_position,
    positions_along,
    replay,
)
from games.solver.fallible import Habits, Playouts, game_seed, play_game
from tests.support.strategies import positions


def endgame(head, *piles):
    return parse_position(f"{head} {'/'.join([*piles, *'-' * (16 - len(piles))])}")


@given(positions(), st.sampled_from(STYLES), st.integers(-(2**70), 2**70))
def test_every_style_plays_legally_and_counts_its_cards_as_the_rules_do(position, style, seed):
    playouts = Playouts(position)
    end = replay(position, playouts.moves(seed, style.habits))
    assert end.cards_home == playouts.cards_home(seed, style.habits)
    assert end.is_won or not (end.reshuffles_left or foundation_moves(end))


def test_it_wins_between_one_and_three_in_a_hundred_standard_deals():
    numbers = range(500_000_001, 500_004_001)
    wins = sum(Playouts(deal(number)).wins(game_seed(number, 0)) for number in numbers)
    assert 0.01 <= wins / len(numbers) <= 0.03


def test_the_seed_decides_the_game():
    playouts = Playouts(deal(1))
    games = [playouts.moves(seed) for seed in range(20)]
    assert games == [play_game(deal(1), seed) for seed in range(20)]
    assert len(set(games)) > 15


@pytest.mark.parametrize(
    ("rules", "kinds"),
    [(RuleSet.STANDARD, {Build, Home, Reshuffle}), (RuleSet.CLASSIC, {Build, Home, Reshuffle, Transfer})],
)
def test_it_uses_every_kind_of_move_that_the_rules_allow(rules, kinds):
    assert {type(move) for number in range(1, 20) for move in play_game(deal(number, rules), 0)} == kinds


def test_it_never_wins_a_position_known_to_be_lost():
    lost = [parse_position(row["position"]) for row in load("endgames") if row["verdict"] == "lost"]
    assert lost
    assert not any(Playouts(position).wins(seed) for position in lost for seed in range(5))


def test_looking_further_gets_more_cards_home():
    tables = [Playouts(deal(number)) for number in range(1, 151)]
    one, two, four = (
        sum(table.cards_home(seed, Habits(look_ahead=steps)) for seed, table in enumerate(tables))
        for steps in (1, 2, 4)
    )
    assert one < two < four


def test_a_pile_of_every_card_fits():
    cards = "".join(card.code for pile in deal(1).piles for card in pile)
    position = endgame("classic 3 AAAA KKKK", cards)
    assert replay(position, play_game(position, 0)).reshuffles_left == 0


def test_a_won_position_needs_no_move():
    assert play_game(endgame("standard 3 KKKK AAAA"), 0) == ()


def before_each_move(habits):
    for number in range(1, 30):
        moves = play_game(deal(number), number, habits)
        yield from zip(positions_along(deal(number), moves), moves, strict=False)


@pytest.mark.parametrize("at_once", [True, False])
def test_only_the_hasty_player_always_sends_home_a_card_that_can_go(at_once):
    passed_over = 0
    carrying = False
    for position, move in before_each_move(Habits(home_at_once=at_once, slips=0.0)):
        # A step that carries several cards is not broken off for a card that it lays bare.
        passed_over += bool(foundation_moves(position)) and not isinstance(move, Home) and not carrying
        carrying = isinstance(move, Build)
    assert (passed_over == 0) == at_once


def test_a_player_who_waits_reshuffles_only_when_no_card_can_go_home():
    def reshuffles_early(habits):
        turns = before_each_move(habits)
        return any(foundation_moves(position) for position, move in turns if move == Reshuffle())

    assert reshuffles_early(Habits(least_gain=20.0))
    assert not reshuffles_early(Habits(least_gain=-inf))


@pytest.mark.parametrize("steps", [0, 7])
def test_an_impossible_look_ahead_is_refused(steps):
    with pytest.raises(ValueError, match="1 to 6 steps"):
        play_game(deal(1), 0, Habits(look_ahead=steps))


def test_reading_the_catalogue_and_the_odds_imports_no_numba():
    script = (
        "import sys, games.solver.fallible, games.catalogue as c, games.odds as o;"
        "o.load_odds(); next(c.entries('standard')).line; sys.exit('numba' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
