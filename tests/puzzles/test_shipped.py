"""The shipped puzzles are what they claim to be, and the command that made them is repeatable."""

import json
from collections import Counter

import pytest

from crescent_site.cli import main
from games.coach.analysis.slip_kinds import SlipKind
from games.coach.analysis.traps import has_trap
from games.puzzles.exercises import puzzle_exercise
from games.puzzles.shipped import SHIPPED, id_of, read_puzzles, shipped_puzzles
from games.puzzles.themes import THEMES, theme_for, themes_of
from games.rules import parse_move, parse_moves, parse_position, play, positions_along, replay
from games.solver import Verdict, solve

PUZZLES = list(shipped_puzzles().values())


def test_the_command_lists_thousands_under_both_rule_sets_and_every_line_wins(capsys):
    assert main(["puzzles"]) == 0
    listed = [json.loads(row) for row in capsys.readouterr().out.splitlines()]
    assert len(listed) == len(SHIPPED.read_text().splitlines()) >= 2000
    assert SHIPPED.stat().st_size <= 1_000_000
    by_rules = Counter(puzzle["position"].split()[0] for puzzle in listed)
    assert min(by_rules["standard"], by_rules["classic"]) >= 700
    for puzzle in listed:
        assert puzzle["id"] == id_of(puzzle["position"])
        assert replay(parse_position(puzzle["position"]), parse_moves(puzzle["line"])).is_won
        assert set() < set(puzzle["themes"]) <= set(THEMES)


def test_every_theme_has_a_hundred_puzzles_and_every_kind_of_mistake_has_a_theme():
    counts = Counter(theme for puzzle in PUZZLES for theme in themes_of(puzzle))
    assert [theme for theme in THEMES if counts[theme] < 100] == []
    assert all(theme_for(kind) in THEMES for kind in SlipKind)


def test_a_short_puzzle_can_be_composed_on_a_theme(tmp_path):
    file = tmp_path / "puzzles.tsv"
    options = ["--seed", "2", "--rules", "classic", "--themes", "lost-place", "--file", str(file)]
    assert main(["make-puzzles", "1", *options]) == 0
    (puzzle,) = read_puzzles(file)
    assert (puzzle.themes[0], puzzle.is_short) == ("lost-place", True)


def test_composing_gives_up_with_a_reason(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("games.puzzles.composing._MOST_ENDINGS", 1)
    assert main(["make-puzzles", "1", "--themes", "wrong-twin", "--file", str(tmp_path / "new.tsv")]) == 2
    assert "No wrong-twin puzzle was found" in capsys.readouterr().err


def test_every_obvious_move_is_proven_to_lose_without_a_search():
    for puzzle in PUZZLES:
        after = play(parse_position(puzzle.position), parse_move(puzzle.obvious))
        assert f"0:{puzzle.obvious}" in puzzle.losses or has_trap(after), puzzle.id


def test_a_sample_of_the_puzzles_end_after_their_length_and_no_sooner():
    for puzzle in PUZZLES[::40]:
        exercise = puzzle_exercise(puzzle)
        positions = list(positions_along(exercise.start, exercise.line[: puzzle.length]))
        assert list(map(exercise.is_solved_at, positions)) == [False] * puzzle.length + [True], puzzle.id


def test_the_solver_agrees_with_a_sample_of_the_losses():
    for puzzle in PUZZLES[::100]:
        exercise = puzzle_exercise(puzzle)
        for position in (play(exercise.start, parse_move(puzzle.obvious)), *exercise.losses):
            assert solve(position, positions=200_000).verdict is Verdict.LOST, puzzle.id


def test_a_seed_gives_the_same_puzzles_and_a_second_run_adds_others(tmp_path):
    def make(name, count):
        assert main(["make-puzzles", count, "--rules", "standard", "--file", str(tmp_path / name)]) == 0
        return list(read_puzzles(tmp_path / name))

    make("twice", "1")
    first, second = make("twice", "1")
    assert [first, second] == make("once", "2")
    assert first.id != second.id


@pytest.mark.parametrize("name", ["notes.txt", "missing/puzzles.tsv"])
def test_a_wrong_file_is_refused_and_left_alone(tmp_path, capsys, name):
    (tmp_path / "notes.txt").write_text("Notes\n")
    assert main(["make-puzzles", "1", "--file", str(tmp_path / name)]) == 2
    assert name in capsys.readouterr().err
    assert (tmp_path / "notes.txt").read_text() == "Notes\n"
