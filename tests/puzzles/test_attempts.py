"""Solving, failing and being rated, through the routes."""

import json
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from drivers.coaching import announce_worker, work
from drivers.table import PASSWORD, Table, log_in, post, sign_up
from games.management.cleanup import clean_up
from games.models import Attempt, Game, Job, PlayerRating, PuzzleRating
from games.puzzles.ratings import NEW_PLAYER, SETTLED_DEVIATION
from games.puzzles.shipped import shipped_puzzles
from games.rules import foundation_moves, read_position

HTMX = {"HX-Request": "true"}
PUZZLE, OTHER = shipped_puzzles()["d07e09c7c0"], shipped_puzzles()["4df3de9f01"]


def table(client, puzzle=PUZZLE, query=""):
    return Table(client, f"/puzzles/{puzzle.id}/{query}")


def ask(client, board, question):
    return client.post(board.action, board.hidden | {question: ""}, headers=HTMX)


def offered(client, query=""):
    return shipped_puzzles()[Table(client, f"/puzzles/{query}").action.split("/")[2]]


def standing(client):
    figures = client.get("/stats.json").json()
    return figures["rating"], figures["puzzles"]["solved"], figures["puzzles"]["failed"]


def test_any_win_solves_it_raises_the_rating_and_is_no_game(guest):
    another_win = "ni n+ n+ n+ n+ i+ i+ r p- p- f+ f+"
    assert another_win != PUZZLE.line
    assert table(guest).play(another_win).state["status"] == "won"
    rating, *counts = standing(guest)
    assert (rating > NEW_PLAYER, counts) == (True, [1, 0])
    assert not Game.objects.exists()
    assert Table(guest, "/").state["position"].startswith("standard 3 AAAA")

    assert table(guest).state["status"] == "won"
    assert table(guest, query="?ticket=1").play(PUZZLE.line).state["status"] == "won"
    assert standing(guest) == (rating, 1, 0)


def test_a_losing_move_gets_its_reason_and_a_retry_and_counts_once_from_two_tabs(guest):
    tab, stale = table(guest), table(guest)
    answer = tab.send("r").text
    assert "That move loses." in answer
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
    assert "After a hint, this puzzle is not rated." in guest.get(f"/puzzles/{PUZZLE.id}/").text
    assert ask(guest, tab, "hint").json()["move"] == "ni"
    assert tab.play(PUZZLE.line).state["status"] == "won"
    assert standing(guest) == (NEW_PLAYER, 0, 0)


def test_refusals_store_nothing_and_the_routes_of_games_do_not_reach_a_puzzle(guest):
    tab = table(guest)
    assert [tab.send(move).status_code for move in ("a+", "resign", "zz")] == [422, 422, 400]
    assert not Attempt.objects.exists()
    tab.play("r")
    for route in ("commands", "hint"):
        fields = tab.hidden | {"seq": 1, "move": "n+"}
        assert guest.post(f"/games/{tab.state['game']}/{route}/", fields).status_code == 404
    assert guest.get("/puzzles/nothing/").status_code == 404
    assert guest.get("/puzzles/?theme=luck").status_code == 400


def test_the_next_puzzle_is_near_the_rating_and_new_and_short_at_first(guest):
    first = offered(guest)
    assert offered(guest) == first
    assert first.is_short
    assert abs(first.rating - NEW_PLAYER) < 50
    table(guest, first).play(first.line)
    assert offered(guest) != first
    assert abs(offered(guest).rating - standing(guest)[0]) < 100
    assert "home-too-soon" in offered(guest, "?theme=home-too-soon").themes
    assert "early-reshuffle" in offered(guest, "?theme=spoiled-reshuffle").themes


def test_an_unfinished_puzzle_resumes_until_it_is_skipped_and_then_stays_away(guest):
    board = table(guest).play("r")
    assert Table(guest, "/puzzles/").state["position"] == board.state["position"]
    assert "Resume your puzzle" in guest.get("/practice/").text
    assert offered(guest, "?theme=wrong-twin") != PUZZLE

    skipped = [PUZZLE]
    for _ in range(3):
        assert ask(guest, table(guest, skipped[-1]), "skip").url == "/puzzles/"
        assert offered(guest) not in skipped
        skipped.append(offered(guest))
    assert standing(guest)[1:] == (0, 1)


def test_a_puzzle_ends_once_the_win_is_plain_and_moves_on_their_way_are_not_refused(guest):
    board = table(guest)
    assert "every card can go home" in board.send("ni").text
    assert board.state["status"] == "won"
    assert [board.send(move).status_code for move in ("n+", "undo")] == [200, 422]


def test_a_reopened_puzzle_shows_its_own_change_and_the_home_shows_the_course(guest):
    table(guest).play("ni")
    high = standing(guest)[0]
    table(guest, OTHER).play("r")
    low = standing(guest)[0]
    page = guest.get(f"/puzzles/{PUZZLE.id}/").text
    assert f"your rating by +{high - NEW_PLAYER}." in page
    assert f"Your rating: {low}" in page

    home = guest.get("/practice/").text
    assert f"from {NEW_PLAYER} to {low}." in home
    heights = [float(point.split(",")[1]) for point in re.search('points="(.*?)"', home)[1].split()]
    assert heights[1] == 0 < heights[0] < heights[2] == 100
    assert re.search(r"When to reshuffle <small>1 of 1,\d+<", home)


def test_only_a_settled_player_moves_a_puzzles_rating(guest):
    for tries in range(30):
        puzzle = offered(guest)
        rating = PlayerRating.objects.first()
        is_settled = bool(rating and rating.deviation <= SETTLED_DEVIATION)
        table(guest, puzzle).send_batch(f"{puzzle.obvious} undo {puzzle.line}" if tries % 2 else puzzle.line)
        assert PuzzleRating.objects.exists() == is_settled
        if is_settled:
            break
    assert 10 <= tries < 25
    assert (PuzzleRating.objects.get().value > puzzle.rating) == bool(tries % 2)


def test_hints_lead_on_to_the_win_after_a_harmless_move_with_no_worker(guest):
    puzzle = shipped_puzzles()["33aa482859"]
    start = read_position(puzzle.position)
    harmless = next(move for move in foundation_moves(start) if start.piles[move.source][-1].code == "7D")
    board, seen = table(guest, puzzle).play(str(harmless)), set()
    while board.state["status"] != "won":
        assert board.state["position"] not in seen
        seen.add(board.state["position"])
        board.play(ask(guest, board, "hint").json()["move"])
    assert seen


@pytest.mark.django_db(transaction=True)
def test_a_loss_that_only_a_search_proves_is_caught_and_until_then_a_hint_costs_nothing(guest):
    board = table(guest, shipped_puzzles()["30d6437c2d"]).play("co c+ o+ o+ r")
    assert "No answer is known" in ask(guest, board, "hint").json()["words"]
    announce_worker("hints")
    assert ask(guest, board, "hint").json()["pending"]
    assert "data-check" in ask(guest, board, "check").text
    assert (Attempt.objects.get().result, Job.objects.get().player_id) == ("", Player.objects.get().pk)

    work("hints")
    answer = ask(guest, board, "check").text
    assert "data-check" not in answer
    assert standing(guest)[1:] == (0, 1)
    board.play(re.search(r'value="(undo[:\d]*)">Try again', answer)[1])
    assert ask(guest, board, "hint").json()["move"]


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
    table(guest).play("r")
    long_ago = timezone.now() - timedelta(days=settings.GUEST_RETENTION_DAYS + 1)
    Player.objects.update(created_at=long_ago)
    assert clean_up()["guests"] == 0
    Attempt.objects.update(played_at=long_ago)
    assert clean_up()["guests"] == 1


def test_a_hint_says_when_the_win_is_gone_and_a_solved_puzzle_is_not_called_a_game(guest):
    board = table(guest).play("r")
    hint = post(guest, f"/puzzles/{PUZZLE.id}/commands/", {"hint": "1"}, headers=HTMX).json()
    assert hint["words"] == "There is no win from here. Take back 1 move."
    assert "You have solved it." in board.play(f"undo {PUZZLE.line}").send("restart").text


@pytest.mark.parametrize(
    ("path", "commands", "is_solved"),
    [
        (f"puzzles/{PUZZLE.id}", PUZZLE.line, True),
        (f"puzzles/{PUZZLE.id}", "ni n+ undo n+", False),
        ("learn/home", "e+", True),
        ("learn/both-ways", "f- f- e+ undo e+", False),
    ],
)
def test_an_attempt_stored_by_release_1_1_opens_where_it_stood(member, user, path, commands, is_solved):
    """Puzzles then went on to the last card, and the first two lessons had other tables."""
    kind = "puzzle" if path.startswith("puzzles") else "lesson"
    stored = {"key": path.split("/")[1], "commands": commands, "is_solved": is_solved}
    Attempt.objects.create(player_id=user.player_id, kind=kind, round=0, counts=True, **stored)
    board = Table(member, f"/{path}/?ticket=0")
    assert (board.seq, board.state["status"] == "won") == (len(commands.split()), is_solved)
    if not is_solved:
        assert board.play("n+" if kind == "puzzle" else "e+").state["status"] == "won"
