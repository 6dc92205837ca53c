"""Chances along a line, its slips, and `crescent analyse`."""

import json
import subprocess
import sys

import pytest

from crescent_site.cli import main
from drivers.coaching import WIN, position_after
from drivers.greedy import greedy_game
from drivers.stored_games import long_line
from drivers.vectors import WINS
from games.coach.analysis import curve, slips
from games.coach.analysis.better_lines import better_line
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.chances import Trials
from games.coach.analysis.lines import positions_of
from games.coach.analysis.slip_kinds import SlipKind, find_harm, slip_kind
from games.coach.analysis.slips import Judge
from games.coach.messages.mistakes import kind_words
from games.guide.lessons import load_lessons
from games.rules import (
    Record,
    RuleSet,
    connects,
    deal,
    legal_moves,
    parse_move,
    parse_moves,
    parse_position,
    play,
    positions_along,
    replay,
)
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


def test_a_line_of_any_length_takes_a_bounded_number_of_games():
    idle = positions_of(Record(RuleSet.STANDARD, 1, parse_moves(" ".join(long_line(2000)))))
    chart = curve.Curve(idle, Trials())
    assert len(chart.shares()) == 2001
    assert len(chart.samples) <= curve.FIRST_POINTS


def judged(number, length, excused=()):
    """The end of a greedy player's game, from a position late enough to be quick."""
    moves = greedy_game(deal(number), number)
    record = Record(RuleSet.STANDARD, None, tuple(moves[length:]), replay(deal(number), moves[:length]))
    bounds = Bounds(positions_of(record))
    return Judge(bounds, excused, positions=0).assessment(), bounds.played


def test_an_estimated_slip_is_a_fall_in_the_chart_with_a_line_that_wins(monkeypatch):
    monkeypatch.setattr(slips, "WORK_WITH_A_SLIP", 0)
    found, played = judged(1261, 61)
    (slip,) = found.slips
    assert (slip.move, slip.is_fatal) == (2, False)
    assert found.chances[1:3] == [slip.before, slip.after]
    assert min(slip.before, slip.better_chances) > slip.after + 0.3
    assert slip.winning_line[: len(slip.better)] == slip.better
    assert replay(played.positions[1], slip.winning_line).is_won
    assert 2 not in [slip.move for slip in judged(1261, 61, excused={2})[0].slips]


@pytest.mark.parametrize("rules", RuleSet)
def test_a_better_line_still_wins_and_its_harm_names_cards_that_are_there(rules):
    win = next(win for win in WINS if win["rules"] == rules)
    line, effects = parse_moves(win["moves"]), set()
    for index, position in list(enumerate(positions_along(deal(win["deal"], rules), line)))[:-1:6]:
        for move in legal_moves(position):
            if better := better_line(position, move, line[index:]):
                assert better.play[0] != move
                assert replay(position, better.win).is_won
                harm = find_harm(position, move, better.win)
                assert all(position.piles[pile][height] == card for pile, height, card in harm.cards)
                if harm.taker:
                    assert connects(harm.cards[0].card, harm.taker.card, rules)
                effects.add(harm.effect)
        assert better_line(position, line[index], line[index:]) is None
    assert len(effects) >= 4


@pytest.mark.parametrize("key", LESSONS)
def test_each_lessons_mistake_is_sent_to_that_lesson(key):
    lesson = LESSONS[key]
    kind = slip_kind(lesson.position, parse_move(lesson.mistake), parse_moves(lesson.solution))
    assert kind_words(kind).advice == key


def test_sending_a_card_home_in_place_of_its_buried_twin_is_the_wrong_twin():
    position = parse_position("standard 0 9KKK QAAA TSJS/TS/QS/KS/JS/AS2S3S4S5S6S7S8S9S" + "/-" * 10)
    assert slip_kind(position, parse_move("b+"), parse_moves("ac a+")) is SlipKind.WRONG_TWIN


def test_every_kind_of_mistake_has_advice():
    assert {kind_words(kind).advice for kind in SlipKind} <= set(LESSONS)
