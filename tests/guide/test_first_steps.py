"""Every lesson can be won, explains its wrong answer, and leads on."""

from html import escape

import pytest

from drivers.table import Table
from games.guide.exercises import lesson_exercise
from games.guide.first_steps import FIRST_STEPS
from games.guide.lessons import LESSONS
from games.models import Game
from games.rules import Build, Home, parse_moves, replay
from tests.guide.test_lessons import reachable

STEPS = {step.key: step for step in FIRST_STEPS}
ALL = [*FIRST_STEPS, *LESSONS]


def test_no_two_lessons_share_a_key():
    assert len({lesson.key for lesson in ALL}) == len(ALL)


@pytest.mark.parametrize("lesson", ALL, ids=lambda lesson: lesson.key)
def test_the_question_stays_in_view_and_both_answers_are_explained(guest, lesson):
    exercise = lesson_exercise(lesson.key)
    table = Table(guest, exercise.url)
    if lesson.mistake:
        assert escape(str(lesson.why_it_loses)) in table.send(lesson.mistake).text
        table.play("undo")
    *moves, last = lesson.solution.split()
    if moves:
        assert escape(exercise.goal) in table.send_batch(" ".join(moves)).text
    assert f'href="{exercise.next_url}">{exercise.next_label}' in table.send(last).text
    assert table.state["status"] == "won"
    assert Table(guest, exercise.url).seq == 0
    assert not Game.objects.exists()


def test_no_win_follows_a_mistake():
    for step in FIRST_STEPS[2:]:
        after = replay(step.position, parse_moves(step.mistake))
        assert any(position.is_won for position in reachable(after)) == (not step.mistake), step.key


@pytest.mark.parametrize("key", ["reshuffle", "play-first", "plan"])
def test_the_reshuffle_is_needed(key):
    assert not any(position.is_won for position in reachable(STEPS[key].position, (Build, Home)))


def test_the_first_lesson_shows_a_table_as_it_is_dealt():
    position = FIRST_STEPS[0].position
    assert str(position).startswith("standard 3 AAAA KKKK")
    assert {len(pile) for pile in position.piles} == {6}


def test_a_hint_follows_a_learner_who_takes_the_cards_in_another_order(guest):
    table = Table(guest, "/learn/both-ways/").play("f-")
    hint = guest.post(table.action, table.hidden | {"hint": ""}, headers={"HX-Request": "true"}).json()
    assert hint["move"] == "e+"
    assert table.play("e+ f- e+").state["status"] == "won"


def test_the_lessons_resume_and_the_home_counts_them(guest):
    def resumed():
        return Table(guest, "/learn/")

    assert "Start the lessons" in guest.get("/practice/").text
    resumed().play("e+")
    second = resumed()
    assert guest.post(second.action, second.hidden | {"skip": ""}).url == "/learn/build/"
    assert resumed().action == "/learn/build/commands/"
    begun = Table(guest, "/learn/run/").play("ef")
    assert resumed().state["position"] == begun.state["position"]
    assert f"1 of {len(ALL)}" in guest.get("/practice/").text
