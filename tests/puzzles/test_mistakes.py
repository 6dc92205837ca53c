"""A player's mistakes come back as exercises."""

import pytest
from django.utils import timezone

from drivers.coaching import announce_worker, work
from drivers.stored_games import store_game
from drivers.table import Table
from games.coach.knowledge import store_chances
from games.models import Attempt, Slip
from games.puzzles.shipped import shipped_puzzles
from games.rules import deal, foundation_moves, parse_moves, read_position, replay


@pytest.fixture
def slip(user):
    game = store_game(user.player_id, "r resign")
    found = {"played": "r", "better": "ie i-", "kind": "early-reshuffle"}
    estimates = {"before": 0.6, "after": 0.2, "better_chances": 0.7}
    return Slip.objects.create(game=game, move=1, position=str(deal(1)), **found, **estimates)


def is_offered(client):
    return client.get("/puzzles/mistakes/").url != "/practice/"


def table(client):
    return Table(client, client.get("/puzzles/mistakes/").url)


def checked(client, board):
    work("hints")
    return client.post(board.action, board.hidden | {"check": ""}, headers={"HX-Request": "true"}).text


def test_a_mistake_waits_behind_its_own_door_and_once_solved_stays_away(member, guest, slip):
    assert Table(member, "/puzzles/").state["position"] != slip.position
    assert 'href="/puzzles/mistakes/"' in member.get("/practice/").text
    assert not is_offered(guest)
    before = member.get("/stats.json").json()

    board = table(member).play("ie")
    assert "cards are home" not in board.send("i-").text
    assert board.state["status"] == "won"
    assert not is_offered(member)
    assert member.get("/stats.json").json() == before


def test_a_missed_mistake_resumes_and_once_solved_returns_after_some_days(member, slip):
    answer = table(member).send("r").text
    assert "wins 20% of games from there, and 70% after the best move" in answer
    assert "loses" not in answer
    table(member).play("undo ie i-")
    assert not is_offered(member)

    Attempt.objects.update(due_at=timezone.now())
    again = table(member)
    assert (again.state["position"], again.seq) == (slip.position, 0)
    again.play("ie i-")
    assert not is_offered(member)


def test_a_skipped_mistake_stays_away(member, slip):
    board = table(member).play("r")
    member.post(board.action, board.hidden | {"skip": ""})
    Attempt.objects.update(due_at=timezone.now())
    assert not is_offered(member)


def test_with_no_worker_another_move_is_no_failure(member, slip):
    board = table(member)
    answer = board.send("g+").text
    assert "could not be judged" in answer
    assert 'value="undo">Try again' in answer
    board.play("undo ie i-")
    assert Attempt.objects.values_list("result", "due_at").get() == ("solved", None)


@pytest.mark.parametrize(("chances", "result"), [(0.5, "solved"), (0.3, "failed")])
def test_another_move_is_judged_by_its_chances(member, slip, chances, result):
    store_chances(replay(deal(1), parse_moves("g+")), chances)
    table(member).play("g+")
    assert Attempt.objects.get().result == result


@pytest.mark.django_db(transaction=True)
def test_a_worker_proves_that_three_reshuffles_lose(member, slip):
    announce_worker("hints")
    Slip.objects.update(played="g+")
    board = table(member)
    assert "Checking your move" in board.send_batch("r r r").text
    assert "The win is gone." in checked(member, board)
    assert Attempt.objects.get().result == "failed"


@pytest.mark.django_db(transaction=True)
def test_a_move_that_lost_the_game_is_told_by_its_proof_and_any_move_that_can_win_solves_it(member, slip):
    ending = shipped_puzzles()["33aa482859"]
    start = read_position(ending.position)
    harmless = next(move for move in foundation_moves(start) if start.piles[move.source][-1].code == "7D")
    found = {"position": ending.position, "played": ending.obvious, "better": ending.line.split()[0]}
    Slip.objects.update(**found, before=0, after=0, better_chances=0)
    announce_worker("hints")
    board = table(member)
    answer = board.send(ending.obvious).text
    assert "That move loses." in answer
    assert "model player" not in answer
    assert "Solved" in checked(member, board.play(f"undo {harmless}"))
