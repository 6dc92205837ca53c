"""`crescent solve`."""

import io
import json
import sys

import pytest

from crescent_site.cli import main
from crescent_site.commands import options
from drivers.vectors import load
from games.rules import deal, parse_moves, replay

ENDGAMES = load("endgames")[:12]


@pytest.fixture
def solve(monkeypatch, capsys):
    def run(text, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        status = main(["solve", *arguments])
        printed = capsys.readouterr()
        return status, [json.loads(line) for line in printed.out.splitlines()], printed.err

    return run


def test_the_line_printed_wins(solve):
    status, [answer], errors = solve(f"{deal(1)}\n", "--seconds", "60")
    assert (status, answer["verdict"], errors) == (0, "winnable", "")
    assert replay(deal(1), parse_moves(answer["line"])).is_won
    assert answer["seconds"] > 0


def test_more_jobs_give_the_same_answers_in_the_same_order(solve):
    text = "\n".join([str(deal(2)), *(endgame["position"] for endgame in ENDGAMES)])
    one, three = (solve(text, "--positions", "5000000", "--jobs", jobs)[1] for jobs in "13")
    assert [answer["verdict"] for answer in three[1:]] == [endgame["verdict"] for endgame in ENDGAMES]
    assert [answer["line"] for answer in one] == [answer["line"] for answer in three]


def test_a_lost_answer_names_the_trapped_cards(solve):
    piles = ["JDQDKD/-", "KDQDJD/-", "JDQDKD/-"]
    text = "".join(f"standard 0 KKTK AAAA {each}{'/-' * 14}\n" for each in piles)
    _, answers, _ = solve(text, "--jobs", "2")
    assert [answer.get("trapped") for answer in answers] == [["KD"], None, ["KD"]]


def test_a_file_from_windows_is_read(solve):
    status, answers, _ = solve(f"\ufeff{ENDGAMES[0]['position']}\r\n\r\n{ENDGAMES[1]['position']}\r\n")
    assert (status, len(answers)) == (0, 2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [("hello", "Line 2: "), (str(deal(1)).replace("7D", "8D", 1), "7D"), ("x" * 5000, "far too long")],
    ids=["nonsense", "wrong cards", "too long"],
)
def test_an_invalid_position_is_named_after_the_answers_before_it(solve, line, cause):
    status, answers, errors = solve(f"{ENDGAMES[0]['position']}\n{line}\n")
    assert (status, len(answers)) == (2, 1)
    assert "Line 2" in errors
    assert cause in errors


@pytest.mark.parametrize(
    "option", ["--seconds=0", "--seconds=nan", "--seconds=inf", "--jobs=0", "--positions=1e6", "--seed=-1"]
)
def test_a_bad_option_is_refused(solve, option):
    status, _, errors = solve("", option)
    assert status == 2
    assert "is not a" in errors


def test_a_long_run_shows_progress(solve, monkeypatch):
    monkeypatch.setattr(options, "PROGRESS_SECONDS", 0)
    assert "1 done: 0 winnable, 1 lost, 0 unknown" in solve(ENDGAMES[0]["position"])[2]
