from html import unescape

import pytest

from drivers.stored_games import long_line
from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.models import Game
from games.rules import MAX_RECORD_MOVES
from tests.support.replays import position_after


def practise(client, moves, **fields):
    return post(client, "/games/practice/", {"rules": "standard", "deal": 1, "moves": moves, **fields})


@pytest.mark.parametrize("moves", ["", "g+ r"])
def test_practice_starts_at_the_position(guest, moves):
    table = Table(guest, practise(guest, moves).url)
    assert table.state["position"] == position_after(moves)
    assert table.game.is_practice
    assert table.send("undo").status_code == 422


def test_a_practice_win_counts_nowhere(guest):
    *opening, last = winning_moves()
    assert Table(guest, practise(guest, " ".join(opening)).url).play([last]).state["status"] == "won"
    figures = guest.get("/stats.json").json()
    assert (figures["played"], figures["in_progress"]) == (0, 0)


def test_practice_is_a_hint_in_an_unfinished_game_once_from_its_first_move(guest):
    table = Table(guest).play("g+ ie")
    practice = Table(guest, practise(guest, "g+").url)
    assert table.game.hints == 0
    practice.play("r undo ie")
    assert (table.game.hints, table.game.position) == (1, position_after("g+ ie"))


@pytest.mark.parametrize(("commands", "is_repeat"), [("", False), ("resign", False), ("r undo", True)])
def test_practice_makes_a_later_game_a_repeat_only_once_it_has_a_move(guest, commands, is_repeat):
    Table(guest, practise(guest, "g+").url).play(commands)
    assert Table(guest).play("g+").game.is_repeat == is_repeat


def test_a_hint_in_practice_is_a_look_ahead_too(guest):
    table, url = Table(guest).play("g+"), practise(guest, "").url
    assert post(guest, f"{url}hint/", {"seq": 0}).status_code == 302
    assert table.game.hints == 1


def test_refused_lines_use_up_the_rate_limit_too(guest, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "records": (1, 0.001)}
    assert [practise(guest, "ab").status_code for _ in range(2)] == [422, 429]


def test_practice_starts_from_the_longest_line(guest):
    assert practise(guest, " ".join(long_line(MAX_RECORD_MOVES))).status_code == 302
    assert Game.objects.get().opening == MAX_RECORD_MOVES


@pytest.mark.parametrize(
    ("moves", "fields", "status", "cause"),
    [
        ("g+ zz", {}, 400, 'moves: "zz" is not a move.'),
        ("", {"deal": "0"}, 400, 'deal: "0" is not a deal number'),
        ("", {"rules": "wild"}, 400, "rules: "),
        ("r " * (MAX_RECORD_MOVES + 1), {}, 400, "at most 100,000 moves"),
        ("g+ ab", {}, 422, "Move 2 (ab)"),
        (" ".join(winning_moves()), {}, 422, "already won"),
    ],
    ids=["move", "deal", "rules", "too long", "illegal", "won"],
)
def test_a_refusal_names_its_cause(guest, moves, fields, status, cause):
    response = practise(guest, moves, **fields)
    assert response.status_code == status
    assert cause in unescape(response.text)
    assert not Game.objects.exists()
