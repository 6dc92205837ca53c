"""A player's slips come back as puzzles."""

import pytest
from django.utils import timezone

from drivers.stored_games import store_game
from drivers.table import Table
from games.models import Attempt, Slip
from games.puzzles.shipped import shipped_puzzles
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
    answer = table.send("i-").text
    assert "70%" in answer
    assert "cards are home" not in answer
    assert table.state["status"] == "won"
    assert not is_offered(member, slip)
    assert DUE not in member.get("/").text
    assert member.get("/stats.json").json() == before


@pytest.mark.parametrize(("move", "then"), [("r", "undo ie i-"), ("g+", "")])
def test_a_slip_that_was_missed_or_left_open_returns_after_some_days(member, slip, move, then):
    Table(member, "/puzzles/").play(f"{move} {then}")
    assert not is_offered(member, slip)

    Attempt.objects.update(due_at=timezone.now())
    again = Table(member, "/puzzles/")
    assert (again.state["position"], again.seq) == (slip.position, 0)
    again.play("ie i-")
    assert not is_offered(member, slip)


def test_the_same_slip_is_met_with_an_estimate_and_is_not_said_to_lose(member, slip):
    answer = Table(member, "/puzzles/").send("r").text
    assert "It cut your estimated chances from 60% to 20%." in answer
    assert "loses" not in answer


def test_another_play_is_no_failure_and_the_player_may_go_back(member, slip):
    table = Table(member, "/puzzles/")
    answer = table.send("g+").text
    assert "yours may be as good" in answer
    assert 'value="undo">Go back' in answer
    assert Attempt.objects.get().result == ""
    table.play("undo ie i-")
    assert Attempt.objects.values_list("result", "due_at").get() == ("solved", None)


def test_any_win_solves_it_and_a_proven_loss_is_told_by_its_proof(member, slip):
    ending = shipped_puzzles()["d07e09c7c0"]
    Slip.objects.update(position=ending.position, better="in")
    table = Table(member, "/puzzles/")
    answer = table.send("r").text
    assert "Reshuffle loses." in answer
    assert "can never move" in answer
    assert "estimated" not in answer

    *moves, last = ending.line.split()
    answer = table.play(["undo", *moves]).send(last).text
    assert "with a play of your own" in answer
    assert "estimated" not in answer
