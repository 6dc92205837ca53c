"""Chances along a line, its slips, and `crescent analyse`."""

import json
import subprocess
import sys

import pytest

from crescent_site.cli import main
from drivers.coaching import WIN, easy_entry, position_after
from drivers.stored_games import long_line
from games.coach.analysis import curve
from games.coach.analysis.chances import chances_of
from games.coach.analysis.lines import positions_of
from games.coach.analysis.slip_kinds import SlipKind, slip_kind
from games.coach.analysis.slips import assess
from games.guide.lessons import load_lessons
from games.rules import Record, RuleSet, parse_move, parse_moves, parse_position, play, replay
from games.solver import Verdict, solve

LESSONS = {lesson.key: lesson for lesson in load_lessons()}


def from_position(position, moves):
    return f"Crescent 1\nPosition: {position}\nMoves: {moves}\n"


def analyse(text, tmp_path, capsys):
    (tmp_path / "game.txt").write_text(text)
    assert main(["analyse", str(tmp_path / "game.txt")]) == 0
    return json.loads(capsys.readouterr().out)


def test_a_losing_move_is_a_slip_with_a_better_play_and_a_trapped_card(tmp_path, capsys):
    lesson = LESSONS["wait"]
    record = from_position(lesson.position, lesson.mistake)
    answer = analyse(record, tmp_path, capsys)
    (slip,) = answer["slips"]
    assert (slip["move"], slip["kind"], answer["lost_at"]) == (1, "home-too-soon", 1)
    assert answer["chances"] == [slip["before"], slip["after"]]
    assert slip["before"] > 0.3 > slip["after"] == 0
    assert solve(replay(lesson.position, parse_moves(slip["better"]))).verdict is Verdict.WINNABLE
    assert answer["trapped"] == ["KS"]

    command = [sys.executable, "-m", "crescent_site", "analyse", "-"]
    again = subprocess.run(command, input=record, capture_output=True, text=True, check=True)
    assert json.loads(again.stdout) == answer


def test_a_win_ends_certain_and_is_never_lost(tmp_path, capsys):
    answer = analyse(from_position(position_after(WIN[:-12]), " ".join(WIN[-12:])), tmp_path, capsys)
    assert (len(answer["chances"]), answer["chances"][-1]) == (13, 1)
    assert (answer["lost_at"], answer["trapped"], answer["last_winnable"]) == (None, [], 12)


def test_a_position_lost_from_the_start_blames_no_move(tmp_path, capsys):
    lesson = LESSONS["wait"]
    answer = analyse(from_position(play(lesson.position, parse_move(lesson.mistake)), ""), tmp_path, capsys)
    assert (answer["chances"], answer["slips"], answer["lost_at"]) == ([0], [], 0)


def test_an_illegal_move_is_refused_by_its_number(tmp_path, capsys):
    (tmp_path / "game.txt").write_text("Crescent 1\nDeal: 1\nMoves: g+ ab")
    assert main(["analyse", str(tmp_path / "game.txt")]) == 2
    assert "Move 2 (ab)" in capsys.readouterr().err


def test_the_curve_is_near_a_closer_measurement():
    entry = easy_entry()
    played = positions_of(Record(entry.rules, entry.deal, entry.line[:30]))
    shares = curve.Curve(played.positions).shares()
    for index in (0, 15, 30):
        assert shares[index] == pytest.approx(chances_of(played.positions[index], seed=10**6).share, abs=0.15)


def test_a_line_of_any_length_takes_a_bounded_number_of_games(monkeypatch):
    games = []
    monkeypatch.setattr(curve, "MOST_POSITIONS", 10)
    monkeypatch.setattr(curve, "chances_of", lambda at, n, **kw: games.append(n) or chances_of(at, 1, **kw))
    idle = Record(RuleSet.STANDARD, 1, parse_moves(" ".join(long_line(2000))))
    assert len(assess(positions_of(idle)).chances) == 2001
    games.clear()
    shares = curve.Curve([position_after(WIN[:played]) for played in range(len(WIN) + 1)]).shares()
    assert (len(shares), shares[-1]) == (len(WIN) + 1, 1)
    assert len(games) <= 2 * 11
    assert sum(games) <= curve.FIRST_GAMES + curve.MORE_GAMES + len(games)


@pytest.mark.parametrize("key", LESSONS)
def test_each_lessons_mistake_is_sent_to_that_lesson(key):
    lesson = LESSONS[key]
    kind = slip_kind(lesson.position, parse_move(lesson.mistake), parse_moves(lesson.solution)[:1])
    assert kind.advice == key


def test_sending_a_card_home_in_place_of_its_buried_twin_is_the_wrong_twin():
    position = parse_position("standard 0 9KKK QAAA TSJS/TS/QS/KS/JS/AS2S3S4S5S6S7S8S9S" + "/-" * 10)
    assert slip_kind(position, parse_move("b+"), parse_moves("ac a+")) is SlipKind.WRONG_TWIN


def test_every_kind_of_mistake_has_advice():
    assert {kind.advice for kind in SlipKind} <= set(LESSONS)
