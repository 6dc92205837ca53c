"""The catalogue in the package."""

import pytest

from crescent_site.cli import main
from games import catalogue
from games.catalogue import Level
from games.catalogue.grading import FRESH_GAMES, STAGES, winning_seeds
from games.catalogue.shelves import SHIPPED
from games.rules import LAST_DEAL, RuleSet, deal, parse_moves, positions_along
from games.solver.fallible import Playouts, game_seed

every_rule_set = pytest.mark.parametrize("rules", RuleSet)
every_level = pytest.mark.parametrize("level", Level)


def test_it_is_at_most_three_megabytes():
    assert sum(path.stat().st_size for path in SHIPPED.iterdir() if "gentle" not in path.name) <= 3_000_000


@every_rule_set
def test_each_level_has_a_thousand_deals_of_its_own(rules):
    assert all(len(catalogue.deals(rules, level)) >= 1000 for level in Level)
    numbers = [entry.deal for entry in catalogue.entries(rules)]
    assert len(set(numbers)) == len(numbers)


@every_rule_set
def test_every_line_that_the_command_prints_wins_with_no_position_twice(rules, capsys):
    assert main(["catalogue", "--rules", rules]) == 0
    rows = [row.split(" ", 2) for row in capsys.readouterr().out.splitlines()]
    assert [(int(number), level) for number, level, _ in rows] == [
        (number, level) for level in Level for number in catalogue.deals(rules, level)
    ]
    for number, _, line in rows:
        positions = list(positions_along(deal(int(number), rules), parse_moves(line)))
        assert positions[-1].is_won, number
        assert len(set(positions)) == len(positions), number


def test_the_command_refuses_an_unknown_rule_set(capsys):
    assert main(["catalogue", "--rules", "house"]) == 2
    assert "not a rule set" in capsys.readouterr().err


@every_rule_set
def test_every_grade_lies_within_its_level(rules):
    for entry in catalogue.entries(rules):
        last = STAGES[rules, entry.level][-1]
        assert entry.playouts == last.playouts
        assert last.fewest_wins <= entry.wins <= last.most_wins


@every_rule_set
@every_level
def test_the_player_still_gives_the_stored_grades(rules, level):
    for number in catalogue.deals(rules, level)[::400]:
        seeds = winning_seeds(Playouts(deal(number, rules)), number, STAGES[rules, level])
        assert len(seeds) == catalogue.lookup(rules, number).wins


@every_rule_set
@pytest.mark.parametrize(
    ("level", "least", "most"), [(Level.EASY, 0.3, 1), (Level.MEDIUM, 0.08, 0.22), (Level.HARD, 0, 0.02)]
)
def test_the_levels_hold_on_fresh_games(rules, level, least, most):
    numbers = catalogue.deals(rules, level)[:1000]
    wins = sum(Playouts(deal(number, rules)).wins(game_seed(number, FRESH_GAMES)) for number in numbers)
    assert least <= wins / len(numbers) <= most


@every_level
def test_a_deal_is_found_by_its_number(level):
    number = catalogue.deals(RuleSet.CLASSIC, level)[-1]
    entry = catalogue.lookup(RuleSet.CLASSIC, number)
    assert (entry.deal, entry.rules, entry.level) == (number, RuleSet.CLASSIC, level)
    assert catalogue.level_of(RuleSet.CLASSIC, number) is level


def test_a_deal_outside_it_has_no_entry():
    assert catalogue.lookup(RuleSet.STANDARD, LAST_DEAL) is None
    assert catalogue.level_of(RuleSet.STANDARD, LAST_DEAL) is None
