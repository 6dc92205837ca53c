"""Several commands in one request, and runs."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from drivers.table import Table
from drivers.vectors import winning_moves
from games.management.audit import audit_games
from games.models import Game
from games.play.board import STEP_WINDOW
from games.play.commands import game_finished
from games.rules import Action, Line, Undo, deal, parse_move


def logged(table):
    assert [result.problems for result in audit_games()] == [[]]
    return " ".join(table.game.log.values_list("command", flat=True))


def joined(response):
    return re.search(r'data-joined="(.*?)"', response.text)[1]


def test_a_whole_game_goes_in_a_few_requests_and_finishes_once(guest):
    table, win, finished = Table(guest), winning_moves(), []

    def note(game, **kwargs):
        finished.append(game.status)

    game_finished.connect(note)
    for seq in [*range(0, len(win), 100)] * 2:
        assert table.send_batch(" ".join(win[seq : seq + 100]), seq).status_code == 200
    game_finished.disconnect(note)
    assert (logged(table), table.state["status"], finished) == (" ".join(win), "won", ["won"])


@pytest.mark.parametrize(
    ("commands", "seq", "status", "log"),
    [
        ("g+ ie i-", 0, 200, "g+ ie i-"),
        ("G+", 0, 200, "g+ ie i-"),
        ("ie i-,e- undo:1", 1, 200, "g+ ie i- e- undo"),
        ("g+ r i- e-", 0, 409, "g+ ie i-"),
        ("e-", 4, 409, "g+ ie i-"),
        ("e-", 10**20, 409, "g+ ie i-"),
        ("i- e- ab e-", 2, 422, "g+ ie i- e-"),
        ("resign e-", 3, 422, "g+ ie i- resign"),
    ],
)
def test_what_is_logged_is_skipped_and_the_rest_is_played(guest, commands, seq, status, log):
    table = Table(guest).play("g+ ie i-")
    assert table.send_batch(commands, seq).status_code == status
    assert (logged(table), table.seq) == (log, len(log.split()))


def test_a_new_game_keeps_the_commands_before_an_illegal_one(guest):
    table = Table(guest)
    assert table.send_batch("ab g+").status_code == 422
    assert not Game.objects.exists()
    assert table.send_batch("g+ resign r").status_code == 422
    assert logged(table) == "g+ resign"


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"commands": " "}, "1 to 200 commands, not 0"),
        ({"commands": "r," * 200 + "r"}, "1 to 200 commands, not 201"),
        ({"commands": "g+ zz"}, '"zz" is not a command'),
        ({"commands": "g+,,ie"}, '"" is not a command'),
        ({"commands": "g+", "move": "g+"}, "not both"),
        ({"commands": "g+,ie", "times": "0"}, "times needs one value for each command: 2, not 1"),
        ({"commands": "g+", "times": "1.5"}, 'times must be in whole milliseconds, not "1.5"'),
        ({"commands": "g+", "ages": "-1"}, 'ages must be in whole milliseconds, not "-1"'),
    ],
)
def test_a_batch_that_cannot_be_read_stores_nothing(guest, fields, cause):
    response = Table(guest).send_batch(**fields)
    assert (response.status_code, Game.objects.count()) == (400, 0)
    assert cause in response.text


def test_a_batch_longer_than_the_rate_limit_goes_through_in_parts(guest, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "moves": (2, 0.001)}
    table = Table(guest)
    assert table.send_batch("g+ ie i- e-", 0).status_code == 429
    assert logged(table) == "g+ ie"
    Game.objects.update(moves_refilled_at=table.game.started_at)
    assert table.send_batch("g+ ie i- e-", 0).status_code == 200
    assert logged(table) == "g+ ie i- e-"


def test_the_board_knows_the_runs_until_a_move_replaces_them(guest):
    table = Table(guest)
    assert joined(table.send_batch("g+ ie,i-,e-")) == "2 3"
    assert joined(guest.get(table.game.get_absolute_url())) == "2 3"
    assert 'name="move" value="undo:3"' in guest.get("/").text
    assert joined(table.send("undo:3")) == "2 3"
    assert 'name="commands" value="redo,redo,redo"' in guest.get("/").text
    assert joined(table.send_batch("redo,redo,redo")) == "2 3"
    table.play("undo")
    assert table.game.depth == 3
    assert joined(table.send_batch("undo,i-")) == ""
    assert logged(table) == "g+ ie i- e- undo:3 redo redo redo undo undo i-"


def test_the_runs_in_the_board_do_not_grow_with_the_game(guest):
    table = Table(guest).play("g+ ie i- e- e-")
    for _ in range(2):
        response = table.send_batch(",".join(["ld", "dl"] * 100))
    assert joined(response).split() == [str(step) for step in range(406 - STEP_WINDOW, 405) if step != 205]


@given(st.lists(st.integers(1, 4), min_size=1, max_size=6))
def test_undo_and_redo_step_through_the_same_runs(lengths):
    line, moves = Line(deal(1)), iter(winning_moves())
    for length in lengths:
        for index in range(length):
            line = line.after(parse_move(next(moves)), joined=index > 0)
    for length in reversed(lengths):
        assert line.last_run == length
        line = line.after(Undo(length))
    assert line.last_run == 0
    for length in lengths:
        assert line.next_run == length
        for _ in range(length):
            line = line.after(Action.REDO)
    assert line.next_run == 0
