import pytest

from crescent_site.cli import main
from games import catalogue
from games.catalogue import Level, Shelf, ShelfError, grading
from games.catalogue.grading import FRESH_GAMES, STAGES
from games.rules import RuleSet, deal, replay


def extend(folder, size, level="medium"):
    return main(
        ["extend-catalogue", str(size), "--rules", "classic", "--level", level, "--folder", str(folder)]
    )


def shelf(folder, level=Level.MEDIUM):
    return Shelf(folder, RuleSet.CLASSIC, level)


@pytest.mark.parametrize("level", [Level.EASY, Level.MEDIUM, Level.HARD])
def test_a_scan_finds_winnable_deals_of_the_level(tmp_path, level, capsys):
    assert extend(tmp_path / "new", 2, level) == 0
    assert capsys.readouterr().out == f"classic {level}: 2 deals, 2 of them new\n"
    last = STAGES[RuleSet.CLASSIC, level][-1]
    entries = list(shelf(tmp_path / "new", level))
    assert len(entries) == 2
    for entry in entries:
        assert last.fewest_wins <= entry.wins <= last.most_wins
        assert replay(deal(entry.deal, entry.rules), entry.line).is_won


def test_a_scan_from_nothing_finds_the_shipped_deals(tmp_path):
    extend(tmp_path, 3)
    assert shelf(tmp_path).deals() == catalogue.deals(RuleSet.CLASSIC, Level.MEDIUM)[:3]


def test_a_scan_killed_in_the_middle_of_a_row_resumes_to_the_same_file(tmp_path):
    extend(tmp_path, 3)
    path = shelf(tmp_path).path
    whole = path.read_bytes()
    path.write_bytes(whole[:-40])
    assert len(shelf(tmp_path)) == 2
    extend(tmp_path, 3)
    assert path.read_bytes() == whole


def test_a_smaller_size_removes_nothing(tmp_path):
    extend(tmp_path, 2)
    assert extend(tmp_path, 1) == 0
    assert len(shelf(tmp_path)) == 2


def test_a_hard_deal_without_a_win_is_passed_over(monkeypatch):
    monkeypatch.setattr(grading, "SOLVER_POSITIONS", 1)
    number = catalogue.deals(RuleSet.STANDARD, Level.HARD)[0]
    assert grading.grade(number, deal(number), Level.HARD) is None


def test_a_second_scan_does_not_overwrite_the_first(tmp_path):
    late = shelf(tmp_path)
    extend(tmp_path, 2)
    with pytest.raises(ShelfError, match="Another run"):
        late.add(next(catalogue.entries(RuleSet.CLASSIC)))
    assert len(shelf(tmp_path)) == 2


def test_a_file_with_windows_line_ends_reads_the_same(tmp_path):
    extend(tmp_path, 2)
    entries, path = list(shelf(tmp_path)), shelf(tmp_path).path
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert [shelf(tmp_path).entry(entry.deal) for entry in entries] == entries


@pytest.mark.parametrize("rules", RuleSet)
def test_no_deal_can_pass_two_levels_and_grading_leaves_the_fresh_games_unseen(rules):
    hard, medium, easy = (
        next(stage for stage in STAGES[rules, level] if stage.playouts == 100)
        for level in (Level.HARD, Level.MEDIUM, Level.EASY)
    )
    assert hard.most_wins < medium.fewest_wins <= medium.most_wins < easy.fewest_wins
    assert all(STAGES[rules, level][-1].playouts <= FRESH_GAMES for level in Level)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "required"),
        (["0"], "not a whole number"),
        (["9" * 5000], "not a whole number"),
        (["1", "--rules", ""], "not a rule set"),
        (["1", "--level", "brutal"], "invalid choice"),
    ],
)
def test_bad_options_are_named(tmp_path, arguments, cause, capsys):
    assert main(["extend-catalogue", "--folder", str(tmp_path), *arguments]) == 2
    assert cause in capsys.readouterr().err


def test_a_damaged_file_is_named_and_left_alone(tmp_path, capsys):
    path = shelf(tmp_path).path
    path.write_text("not a row\n")
    assert extend(tmp_path, 1) == 2
    assert f"Line 1 of {path}" in capsys.readouterr().err
    assert path.read_text() == "not a row\n"


def test_a_folder_that_cannot_be_written_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert extend(tmp_path / "file", 1) == 2
    assert "Cannot write" in capsys.readouterr().err
