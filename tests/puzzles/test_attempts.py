"""Solving, failing and being rated, through the routes and with no worker."""

import json
from datetime import timedelta

from django.utils import timezone

from accounts.models import Player
from drivers.table import PASSWORD, Table, log_in, post, sign_up
from games.management.cleanup import clean_up
from games.models import Attempt, Game, PlayerRating, PuzzleRating
from games.puzzles.ratings import NEW_PLAYER
from games.puzzles.shipped import id_of, shipped_puzzles

HTMX = {"HX-Request": "true"}
PUZZLE, OTHER = shipped_puzzles()["d07e09c7c0"], shipped_puzzles()["4df3de9f01"]


def table(client, puzzle=PUZZLE, query=""):
    return Table(client, f"/puzzles/{puzzle.id}/{query}")


def standing(client):
    figures = client.get("/stats.json").json()
    return figures["rating"], figures["puzzles"]["solved"], figures["puzzles"]["failed"]


def test_any_win_solves_it_raises_the_rating_and_is_no_game(guest):
    another_win = "ni n+ n+ n+ n+ i+ i+ r p- p- f+ f+"
    assert another_win != PUZZLE.line
    assert table(guest).play(another_win).state["status"] == "won"
    rating, *counts = standing(guest)
    assert (rating > NEW_PLAYER, counts) == (True, [1, 0])
    assert PuzzleRating.objects.get().value < PUZZLE.rating
    assert not Game.objects.exists()
    assert Table(guest, "/").state["position"].startswith("standard 3 AAAA")

    assert table(guest).state["status"] == "won"
    assert table(guest, query="?ticket=1").play(PUZZLE.line).state["status"] == "won"
    assert standing(guest) == (rating, 1, 0)


def test_a_losing_move_gets_its_reason_and_a_retry_and_counts_once_from_two_tabs(guest):
    tab, stale = table(guest), table(guest)
    answer = tab.send("r").text
    assert "Reshuffle loses." in answer
    assert "can never move" in answer
    assert 'value="undo">Try again' in answer
    rating, *counts = standing(guest)
    assert (rating < NEW_PLAYER, counts) == (True, [0, 1])

    assert tab.send("r", seq=0).status_code == 200
    assert stale.send_batch(PUZZLE.line).status_code == 409
    assert "Try again" not in tab.send("undo").text
    assert tab.play(PUZZLE.line).state["status"] == "won"
    assert standing(guest) == (rating, 0, 1)
    assert guest.get("/stats.json").json()["puzzles"]["weakest_theme"] == "early-reshuffle"


def test_a_loss_taken_back_within_one_batch_still_fails(guest):
    assert table(guest).send_batch(f"r undo {PUZZLE.line}").status_code == 200
    assert standing(guest)[1:] == (0, 1)


def test_a_hint_names_the_move_and_leaves_the_try_unrated(guest):
    tab = table(guest)
    assert guest.post(tab.action, tab.hidden | {"hint": ""}, headers=HTMX).json()["move"] == "ni"
    assert tab.play(PUZZLE.line).state["status"] == "won"
    assert standing(guest) == (NEW_PLAYER, 0, 0)


def test_refusals_store_nothing_and_the_routes_of_games_do_not_reach_a_puzzle(guest):
    tab = table(guest)
    assert [tab.send(move).status_code for move in ("a+", "resign", "zz")] == [422, 422, 400]
    assert not Attempt.objects.exists()
    tab.play("ni")
    for route in ("commands", "hint"):
        fields = tab.hidden | {"seq": 1, "move": "n+"}
        assert guest.post(f"/games/{tab.state['game']}/{route}/", fields).status_code == 404
    assert guest.get("/puzzles/nothing/").status_code == 404
    assert guest.get("/puzzles/?theme=luck").status_code == 400


def test_the_next_puzzle_is_near_the_rating_and_new(guest):
    def offered(query=""):
        return shipped_puzzles()[id_of(Table(guest, f"/puzzles/{query}").state["position"])]

    first = offered()
    assert offered() == first != offered(f"?skip={first.id}")
    assert f'href="/puzzles/?skip={first.id}"' in guest.get("/puzzles/").text
    assert abs(first.rating - NEW_PLAYER) < 50
    table(guest, first).play(first.line)
    assert offered() != first
    assert abs(offered().rating - standing(guest)[0]) < 100
    assert "home-too-soon" in offered("?theme=home-too-soon").themes
    assert "early-reshuffle" in offered("?theme=spoiled-reshuffle").themes


def test_a_guests_puzzles_follow_into_an_account_the_export_and_the_deletion(guest, new_browser):
    table(guest).play(PUZZLE.line)
    first = standing(guest)
    assert 'href="/data/delete/"' in guest.get("/data/").text
    sign_up(guest)
    assert standing(guest) == first

    phone = new_browser()
    table(phone).play("r")
    table(phone, OTHER).play(OTHER.line)
    log_in(phone)
    rating, *counts = standing(phone)
    assert (rating > first[0], counts) == (True, [2, 0])

    exported = json.loads(phone.get("/data/everything.json").getvalue())
    assert round(exported["puzzle_rating"]["value"]) == rating
    assert [each["commands"] for each in exported["attempts"]] == [PUZZLE.line, "r", OTHER.line]
    post(phone, "/data/delete/", {"password": PASSWORD})
    assert (Attempt.objects.count(), PlayerRating.objects.count()) == (0, 0)


def test_a_guest_is_kept_while_it_solves_puzzles(guest, settings):
    table(guest).play("ni")
    long_ago = timezone.now() - timedelta(days=settings.GUEST_RETENTION_DAYS + 1)
    Player.objects.update(created_at=long_ago)
    assert clean_up()["guests"] == 0
    Attempt.objects.update(played_at=long_ago)
    assert clean_up()["guests"] == 1


def test_a_hint_says_when_the_win_is_gone_and_a_solved_puzzle_is_not_called_a_game(guest):
    board = table(guest).play("r")
    hint = post(guest, f"/puzzles/{PUZZLE.id}/commands/", {"hint": "1"}, headers=HTMX).json()
    assert hint["words"] == "There is no win from here. Take back one move, and ask again."
    assert "You have solved it." in board.play(f"undo {PUZZLE.line}").send("restart").text
