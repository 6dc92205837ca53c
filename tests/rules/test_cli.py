import io
import sys
from importlib.metadata import version

import pytest

from crescent_site.cli import main
from drivers.vectors import load, winning_moves

RECORD = f"Crescent 1\nDeal: 1\nMoves: {' '.join(winning_moves())}\n"
WON = "standard 0 KKKK AAAA -" + "/-" * 15 + "\n"


def test_deal_prints_the_starting_position(capsys):
    assert main(["deal", "1", "--rules", "classic"]) == 0
    assert capsys.readouterr().out == load("deals")[0]["position"].replace("standard", "classic") + "\n"


def test_verify_reads_a_file(tmp_path, capsys):
    (tmp_path / "game.txt").write_text(RECORD, encoding="utf-16")
    assert main(["verify", str(tmp_path / "game.txt")]) == 0
    assert capsys.readouterr().out == WON


def test_verify_names_the_text_that_it_left_out(tmp_path, capsys):
    (tmp_path / "game.txt").write_text(RECORD + "\nSam")
    assert main(["verify", str(tmp_path / "game.txt")]) == 0
    assert capsys.readouterr() == (WON, 'Left out: "Sam"\n')


def test_verify_reads_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(RECORD.encode())))
    assert main(["verify", "-"]) == 0
    assert capsys.readouterr().out == WON


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["deal"], "required"),
        (["deal", "0"], "not a deal number"),
        (["deal", "-5"], "not a deal number"),
        (["deal", "1", "--rules", "house"], "not a rule set"),
        (["verify", "no-such-file"], "No such file"),
        (["verify", "."], "Cannot read"),
        (["verify", "pyproject.toml"], "Crescent 1"),
    ],
)
def test_bad_input_exits_2_with_one_line(arguments, cause, capsys):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_the_version_is_the_sites_own(capsys):
    assert main(["--version"]) == 0
    assert capsys.readouterr().out == f"Crescent Solitaire {version('crescent-solitaire')}\n"
