"""Each piece of advice has a position that shows what it claims."""

import re

import pytest

from drivers.table import Table
from games.guide.lessons import load_lessons
from games.rules import (
    Build,
    Direction,
    Home,
    Reshuffle,
    foundation_moves,
    legal_moves,
    parse_move,
    parse_moves,
    play,
    replay,
)

LESSONS = {lesson.key: lesson for lesson in load_lessons()}
each_lesson = pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)


def reachable(start, kinds=object):
    """Every position that moves of these kinds lead to, by plain exhaustive search."""
    seen, waiting = {start}, [start]
    while waiting:
        position = waiting.pop()
        found = {play(position, move) for move in legal_moves(position) if isinstance(move, kinds)} - seen
        seen |= found
        waiting += found
    return seen


def choice(key):
    """The position, the right first move and the wrong one."""
    lesson = LESSONS[key]
    return lesson.position, parse_moves(lesson.solution)[0], parse_move(lesson.mistake)


@each_lesson
def test_the_solution_wins(lesson):
    assert replay(lesson.position, parse_moves(lesson.solution)).is_won


@each_lesson
def test_no_win_follows_the_mistake(lesson):
    after = play(lesson.position, parse_move(lesson.mistake))
    assert not any(position.is_won for position in reachable(after))


@each_lesson
def test_the_words_name_only_cards_in_the_picture(lesson):
    words = f"{lesson.question} {lesson.why_it_wins} {lesson.why_it_loses}"
    named = set(re.findall(r"(?:10|\w)[♠♥♦♣]", words))
    assert named
    assert named <= {card.label for pile in lesson.position.piles for card in pile}


@each_lesson
def test_the_pages_button_opens_that_position_to_be_won(guest, lesson):
    section = guest.get("/strategy/").text.split(f'id="{lesson.key}"')[1].split("</section>")[0]
    table = Table(guest, re.search(r'<a class="button primary" href="([^"]+)"', section)[1])
    assert table.state["position"] == str(lesson.position)
    assert table.play(lesson.solution).state["status"] == "won"
    assert guest.get("/stats.json").json()["played"] == 0


def test_reshuffling_early_loses_where_playing_on_first_wins():
    _, right, wrong = choice("play-on")
    assert (type(right), wrong) == (Home, Reshuffle())
    assert Reshuffle() in parse_moves(LESSONS["play-on"].solution)


def test_the_prepared_reshuffle_wins_though_no_card_could_go_home_before_it():
    position, right, wrong = choice("prepare")
    assert (type(right), wrong) == (Build, Reshuffle())
    assert {each.cards_home for each in reachable(position, (Build, Home))} == {position.cards_home}


def test_the_same_two_cards_win_one_way_round_and_lose_by_emptying_a_pile():
    position, right, wrong = choice("last-card")
    assert right == Build(wrong.target, wrong.source)
    assert len(position.piles[wrong.source]) == 1


def test_the_card_that_must_wait_is_built_on():
    _, right, wrong = choice("wait")
    assert isinstance(wrong, Home)
    assert right.target == wrong.source


def test_the_mistake_of_not_looking_ahead_does_free_a_needed_card():
    position, _, wrong = choice("look-ahead")
    assert not foundation_moves(position)
    assert foundation_moves(play(position, wrong))


def test_the_card_wins_on_one_foundation_and_loses_on_the_other():
    _, right, wrong = choice("foundation")
    assert right.source == wrong.source
    assert {right.direction, wrong.direction} == set(Direction)
