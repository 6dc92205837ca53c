"""A player's slips come back as puzzles."""

import pytest
from django.utils import timezone

from drivers.stored_games import store_game
from drivers.table import Table
from games.models import Attempt, Slip
from games.rules import deal

DUE = "One mistake is due for practice."


@pytest.fixture
def slip(user):
    game = store_game(user.player_id, "r resign")
    found = {"played": "r", "better": "ie i-", "kind": "early-reshuffle"}
    estimates = {"before": 0.6, "after": 0.2, "better_chances": 0.7}
    return Slip.objects.create(game=game, move=1, position=str(deal(1)), **found, **estimates)


def is_offered(client, slip, query=""):
    return Table(client, f"/puzzles/{query}").state["position"] == slip.position


def test_a_slip_comes_first_with_its_answer_hidden_and_once_solved_stays_away(member, guest, slip):
    assert DUE in member.get("/").text
    assert is_offered(member, slip, "?theme=early-reshuffle")
    assert not is_offered(member, slip, "?theme=wrong-twin")
    assert not is_offered(guest, slip)
    assert "70%" not in member.get("/puzzles/").text
    before = member.get("/stats.json").json()

    table = Table(member, "/puzzles/").play("ie")
    assert "70%" in table.send("i-").text
    assert table.state["status"] == "won"
    assert not is_offered(member, slip)
    assert DUE not in member.get("/").text
    assert member.get("/stats.json").json() == before


@pytest.mark.parametrize(("move", "words"), [("r", "The same slip."), ("g+", "may be sound too")])
def test_a_missed_slip_returns_after_some_days(member, slip, move, words):
    table = Table(member, "/puzzles/")
    assert words in table.send(move).text
    table.play("undo ie i-")
    assert not is_offered(member, slip)

    Attempt.objects.update(due_at=timezone.now())
    again = Table(member, "/puzzles/")
    assert (again.state["position"], again.seq) == (slip.position, 0)
    again.play("ie i-")
    assert not is_offered(member, slip)
