import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from drivers.stored_games import long_line, store_game
from drivers.table import Table, post
from games.models import Game
from games.replay.page import LISTED_STEPS
from games.replay.sharing import share
from tests.support.replays import href, position_after, shown_position

DETOUR = "g+ r r undo:2 ie i-"


@pytest.fixture
def url(user):
    return f"/games/{store_game(user.player_id, DETOUR).id}/replay/"


@pytest.mark.parametrize(
    ("query", "moves"),
    [
        ("", ""),
        ("?move=2", "g+ ie"),
        ("?view=final&move=3", "g+ ie i-"),
        ("?view=all&move=3", "g+ r r"),
        ("?view=all&move=4", "g+"),
    ],
)
def test_a_link_opens_any_move(member, url, query, moves):
    response = member.get(url + query)
    assert shown_position(response) == position_after(moves)
    assert f'name="moves" value="{moves}"' in response.text


def test_plain_links_step_through_a_view(member, url):
    response = member.get(url + "?view=all&move=2")
    goals = [href(response, f'data-go="{name}"') for name in ("first", "previous", "next", "last")]
    assert goals == [f"?view=all&move={number}" for number in (0, 1, 3, 6)]


def test_changing_the_view_keeps_the_place(member, url):
    assert href(member.get(url + "?move=2"), 'data-view="all"') == "?view=all&move=5"
    assert href(member.get(url + "?view=all&move=3"), 'data-view="final"') == "?move=1"


def test_a_game_restarted_and_left_opens_on_what_was_played(member, user):
    game = store_game(user.player_id, "g+ ie restart resign")
    assert href(member.get(f"/games/{game.id}/replay/"), 'data-go="last"') == "?view=best&move=2"


@pytest.mark.parametrize(("view", "undone"), [("final", []), ("all", ["2", "3"])])
def test_moves_that_were_taken_back_are_marked(member, url, view, undone):
    assert re.findall(r'data-step="(\d+)"[^>]* data-undone', member.get(f"{url}?view={view}").text) == undone


def test_a_practice_game_opens_where_its_player_took_over(guest):
    board = post(guest, "/games/practice/", {"rules": "standard", "deal": 1, "moves": "g+ ie"}).url
    Table(guest, board).play("i-")
    assert shown_position(guest.get(f"{board}replay/")) == position_after("g+ ie")
    assert shown_position(guest.get(f"{board}replay/?move=0")) == position_after("")


def test_a_move_past_the_end_shows_the_end_and_says_so(member, url):
    response = member.get(url + "?move=" + "9" * 40)
    assert shown_position(response) == position_after("g+ ie i-")
    assert "here is its end" in response.text


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("move=-1", "move: Ensure"),
        ("move=%00", "move: Enter"),
        ("view=x", "view: Choose"),
        ("mark=zz", "mark: "),
    ],
)
def test_a_bad_parameter_is_named_above_the_replay(member, url, query, cause):
    response = member.get(f"{url}?{query}")
    assert response.status_code == 400
    assert cause in response.text
    assert shown_position(response) == position_after("")


def test_only_a_legal_move_is_marked(member, url):
    assert 'data-mark="from"' in member.get(url + "?move=1&mark=ie").text
    assert 'data-mark="from"' not in member.get(url + "?move=1&mark=ab").text


def test_a_replay_is_private(guest, url):
    assert guest.get(url).status_code == 404
    assert guest.get(url.replace("replay/", "record.txt")).status_code == 404


def test_replaying_an_unfinished_game_does_not_change_it(guest):
    table = Table(guest).play(DETOUR)
    before = list(Game.objects.values())
    for query in ("", "?move=1", "?view=all&move=3"):
        assert guest.get(f"/games/{table.game.id}/replay/{query}").status_code == 200
    assert list(Game.objects.values()) == before


def test_a_long_game_lists_only_the_moves_nearby(member, user):
    line = long_line(1500)
    response = member.get(f"/games/{store_game(user.player_id, line).id}/replay/?move=1000")
    assert shown_position(response) == position_after(line[:1000])
    assert response.text.count("data-kind=") == LISTED_STEPS
    assert href(response, 'data-step="1000"[^>]* aria-current') == "?move=1000"


@pytest.mark.parametrize("page", ["/games/{id}/replay/", "/games/{id}/record.txt", "/shared/{token}/"])
def test_queries_do_not_grow_with_the_game(member, user, page):
    counts = set()
    for length in (6, 600):
        game = store_game(user.player_id, [*long_line(length), "undo"])
        url = page.format(id=game.id, token=share(game).token)
        with CaptureQueriesContext(connection) as queries:
            assert member.get(url).status_code == 200
        counts.add(len(queries))
    assert len(counts) == 1
