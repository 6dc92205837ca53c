"""Every lesson can be won, explains its wrong answer, and leads on."""

from html import escape

import pytest

from drivers.table import Table
from games.guide.exercises import lesson_exercises
from games.guide.first_steps import load_first_steps
from games.guide.lessons import load_lessons
from games.models import Game
from games.rules import Build, Home, parse_moves, replay
from tests.guide.test_lessons import reachable

STEPS = {step.key: step for step in load_first_steps()}
ALL = [*load_first_steps(), *load_lessons()]


def test_no_two_lessons_share_a_key():
    assert len(lesson_exercises()) == len(ALL)


@pytest.mark.parametrize("lesson", ALL, ids=lambda lesson: lesson.key)
def test_the_question_stays_in_view_and_both_answers_are_explained(guest, lesson):
    exercise = lesson_exercises()[lesson.key]
    table = Table(guest, exercise.url)
    if lesson.mistake:
        assert escape(lesson.why_it_loses) in table.send(lesson.mistake).text
        table.play("undo")
    *moves, last = lesson.solution.split()
    if moves:
        assert escape(exercise.goal) in table.send_batch(" ".join(moves)).text
    assert f'href="{exercise.next_url}">{exercise.next_label}' in table.send(last).text
    assert table.state["status"] == "won"
    assert Table(guest, exercise.url).seq == 0
    assert not Game.objects.exists()


def test_no_win_follows_a_mistake():
    for step in STEPS.values():
        after = replay(step.position, parse_moves(step.mistake))
        assert any(position.is_won for position in reachable(after)) == (not step.mistake), step.key


@pytest.mark.parametrize("key", ["reshuffle", "play-first", "plan"])
def test_the_reshuffle_is_needed(key):
    assert not any(position.is_won for position in reachable(STEPS[key].position, (Build, Home)))
