"""The arranged deals. `test_shipped.py` replays their lines with all the others."""

from collections import Counter
from hashlib import sha256

import pytest

from crescent_site.cli import main
from drivers.greedy import greedy_game
from games import catalogue
from games.catalogue import SLOPE, Level
from games.catalogue.arranging import FEWEST_MOVES, MOST_NEIGHBOURS, neighbours_in
from games.catalogue.grading import FRESH_GAMES
from games.catalogue.shelves import SHIPPED, shipped_shelf
from games.rules import (
    FIRST_GENTLE_DEAL,
    NotationError,
    Reshuffle,
    RuleSet,
    deal,
    parse_deal_number,
    parse_position,
    replay,
)
from games.rules.deals import GENTLE_DEALS_FILE
from games.solver.fallible import CASUAL, FALLIBLE, RANDOM, Playouts, game_seed

NUMBERS = catalogue.deals(RuleSet.STANDARD, Level.GENTLE)
every_rule_set = pytest.mark.parametrize("rules", RuleSet)


def fresh_share(rules, numbers, habits):
    return sum(Playouts(deal(n, rules)).wins(game_seed(n, FRESH_GAMES), habits) for n in numbers) / len(
        numbers
    )


def on_step(rules, step):
    return [number for number, found in catalogue.gentle_steps(rules).items() if found == step]


def test_they_take_at_most_a_megabyte():
    assert (
        sum(path.stat().st_size for path in (GENTLE_DEALS_FILE, *SHIPPED.glob("*-gentle.txt"))) <= 1_000_000
    )


def test_the_first_thousand_never_change():
    rows = "".join(GENTLE_DEALS_FILE.read_text().splitlines(keepends=True)[:1000])
    assert sha256(rows.encode()).hexdigest().startswith("61da38ab703c59b9")


def test_every_number_is_a_different_deal_that_looks_shuffled_and_is_the_same_under_both_rules():
    assert catalogue.deals(RuleSet.CLASSIC, Level.GENTLE) == NUMBERS
    assert list(NUMBERS) == list(range(FIRST_GENTLE_DEAL, NUMBERS[-1] + 1))
    starts = [parse_position(str(deal(number))) for number in NUMBERS]
    assert len(set(starts)) == len(starts)
    assert {len(pile) for start in starts for pile in start.piles} == {6}
    assert max(neighbours_in(start.piles) for start in starts) <= MOST_NEIGHBOURS
    assert deal(NUMBERS[-1], RuleSet.CLASSIC).piles == starts[-1].piles


@every_rule_set
def test_they_are_real_games(rules):
    for entry in shipped_shelf(rules, Level.GENTLE):
        assert len(line := entry.line) >= FEWEST_MOVES
        assert Reshuffle() in line
    assert fresh_share(rules, NUMBERS, RANDOM) < 0.05


@every_rule_set
def test_they_form_a_slope_that_holds_on_fresh_games(rules):
    assert min(Counter(catalogue.gentle_steps(rules).values())[step] for step in range(len(SLOPE))) >= 25
    top, middle, foot = (fresh_share(rules, on_step(rules, step), CASUAL) for step in (0, 2, 4))
    assert top >= 0.7 > middle > 0.35 > foot > 0.1


def test_a_new_visitors_deals_suit_players_that_they_were_not_arranged_for():
    numbers = on_step(RuleSet.STANDARD, 0)[:40]
    assert fresh_share(RuleSet.STANDARD, numbers, FALLIBLE) >= 0.65
    assert sum(replay(deal(n), greedy_game(deal(n), n)).is_won for n in numbers) >= len(numbers) / 2


def test_the_command_arranges_the_shipped_deals_again(tmp_path, capsys):
    shipped = GENTLE_DEALS_FILE.read_text().splitlines(keepends=True)
    # It goes on from the cards that are there. The fourth deal is among the quickest to arrange.
    (tmp_path / GENTLE_DEALS_FILE.name).write_text("".join(shipped[:3]))
    assert (
        main(["extend-catalogue", "4", "--level", "gentle", "--rules", "classic", "--folder", str(tmp_path)])
        == 0
    )
    assert capsys.readouterr().out == "classic gentle: 4 deals, 4 of them new\n"
    assert (tmp_path / GENTLE_DEALS_FILE.name).read_text() == "".join(shipped[:4])
    assert (
        (SHIPPED / "classic-gentle.txt").read_text().startswith((tmp_path / "classic-gentle.txt").read_text())
    )


@pytest.mark.parametrize("text", ["1000000017", "#1,000,000,017", "Gentle deal 17", "gentle17"])
def test_a_gentle_deal_is_read_by_its_number_or_its_name(text):
    assert parse_deal_number(text) == 1_000_000_017


@pytest.mark.parametrize("text", ["1000000000", "gentle 0", str(NUMBERS[-1] + 1)])
def test_numbers_beside_the_list_name_no_deal(text):
    with pytest.raises(NotationError, match=f"gentle deals from 1,000,000,001 to {NUMBERS[-1]:,}"):
        parse_deal_number(text)
