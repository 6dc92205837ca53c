from uuid import uuid4

import pytest

from drivers.stored_games import store_game
from games.models import Game
from games.play.batches import Batch, SentCommand
from games.play.commands import submit
from games.play.practice import start_practice
from games.play.storing import GameRef
from games.replay.chart import COLUMNS, MARKS, HomeChart
from games.replay.narration import narrate
from games.replay.timeline import Timeline
from games.rules import Record, RuleSet, deal, line_opening_with, parse_command, parse_moves
from tests.support.replays import lines_along, wandering_log

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.parametrize("seed", range(1, 5))
def test_every_step_agrees_with_the_rules_that_judged_it(seed, rules):
    start = line_opening_with(deal(seed, rules), ())
    commands = [*wandering_log(seed, 120, start), "resign"]
    game = store_game(uuid4(), commands, deal=seed, rules=rules)
    timeline = Timeline.of_game(game)
    lines = list(lines_along(start, commands))
    assert timeline.has_detours
    for number, line in enumerate(lines):
        told = narrate(timeline.start, timeline.steps, number)
        assert (told.position, tuple(told.line)) == (line.position, line.moves())
        assert told.cards_home[number] == line.position.cards_home
        shared = timeline.in_final_line(number)
        assert line.moves()[:shared] == game.record.moves[:shared]
    assert tuple(step.move for step in timeline.line(timeline.kept)[1:]) == game.record.moves


def test_a_practice_game_restarts_at_its_opening():
    game = start_practice(uuid4(), Record(RuleSet.STANDARD, 1, parse_moves("g+ ie")))
    for seq, text in enumerate(["i-", "restart", "r"]):
        game = submit(GameRef(game.player_id, game.id), Batch(seq, (SentCommand(parse_command(text)),)))
    timeline = Timeline.of_game(game)
    assert [step.depth for step in timeline.steps] == [0, 1, 2, 3, 2, 3]
    assert narrate(timeline.start, timeline.steps, 5).position == game.line.position


def test_steps_in_words():
    timeline = Timeline.of_game(store_game(uuid4(), "g+ ie undo:2 redo r undo restart redo resign"))
    told = narrate(timeline.start, timeline.steps, 0)
    assert [told.phrase(number)[:2] for number in range(10)] == [
        ("deal", "The deal"),
        ("home", "2♠ to its up foundation"),
        ("build", "J♣ onto 10♣"),
        ("undo", "Undo 2 moves"),
        ("home", "Redo: 2♠ to its up foundation"),
        ("reshuffle", "Reshuffle"),
        ("undo", "Undo"),
        ("restart", "Restart"),
        ("home", "Redo: 2♠ to its up foundation"),
        ("resign", "Game ended"),
    ]
    assert (
        narrate(timeline.start, timeline.line(timeline.kept), 0).phrase(1).text == "2♠ to its up foundation"
    )


def test_pauses_are_in_tenths_of_a_second_and_capped():
    game = store_game(uuid4(), "g+ ie i- e-", seconds=(1.5, 3600, -2))
    assert [step.pause for step in Timeline.of_game(game).steps] == [0, 0, 15, 50, 0]


def test_giving_up_is_no_detour():
    assert not Timeline.of_game(store_game(uuid4(), "g+ resign")).has_detours


def test_a_command_that_arrives_meanwhile_is_left_out():
    game = store_game(uuid4(), "g+")
    submit(GameRef(game.player_id, game.id), Batch(1, (SentCommand(parse_command("ie")),)))
    assert len(Timeline.of_game(game).steps) == 2
    assert len(Timeline.of_game(Game.objects.get()).steps) == 3


def test_a_long_chart_is_thinned_but_keeps_its_peaks():
    cards_home = [8] * 100_001
    cards_home[54_321] = 104
    chart = HomeChart(cards_home, range(0, 100_000, 2), 0, str)
    points = chart.path.split()
    assert len(points) <= 2 * COLUMNS + 2
    assert "54.32,0" in points
    assert len(chart.marks) == MARKS
    assert [tick.value for tick in chart.step_ticks] == [0, 50_000, 100_000]
