"""Keeping the line that lost a conflict as a practice game."""

import pytest
from django.urls import reverse

from drivers.stored_games import store_game
from drivers.vectors import winning_moves
from games.models import Game

WIN = winning_moves()


@pytest.fixture
def keep(client, user):
    client.force_login(user)
    game = store_game(user.player_id, [*WIN[:3], "undo", "r"])
    url = reverse("other-line", args=[game.id])
    return lambda seq, commands: client.post(
        url, {"seq": seq, "commands": commands}, headers={"HX-Request": "true"}
    )


def practised():
    return [str(move) for move in Game.objects.get(is_practice=True).line.moves()]


def test_it_goes_on_from_where_the_log_stood_and_is_safe_to_send_twice(keep):
    answers = [keep(4, f"redo {WIN[3]},{WIN[4]} r undo") for _ in range(2)]
    assert practised() == WIN[:5]
    assert {answer["HX-Redirect"] for answer in answers} == {
        Game.objects.get(is_practice=True).get_absolute_url()
    }


@pytest.mark.parametrize(
    ("commands", "moves", "status"),
    [(WIN[3:], WIN, "won"), ([*WIN[3:], "undo"], WIN, "won"), ([WIN[3], "resign"], WIN[:4], "given-up")],
)
def test_a_finished_line_is_kept_whole_and_once(keep, commands, moves, status):
    first, second = (keep(3, " ".join(commands)) for _ in range(2))
    assert first["HX-Redirect"] == second["HX-Redirect"]
    assert (practised(), Game.objects.get(is_practice=True).status) == (moves, status)


@pytest.mark.parametrize(
    ("seq", "commands", "status", "words"),
    [
        (6, "r", 422, "don’t fit"),
        (0, "undo", 422, "nothing to undo"),
        (1, "zz", 400, "zz"),
        ("x", "r", 400, "seq"),
    ],
)
def test_a_line_that_cannot_be_played_is_refused_with_its_cause(keep, seq, commands, status, words):
    answer = keep(seq, commands)
    assert (answer.status_code, words in answer.text) == (status, True)
    assert Game.objects.count() == 1
