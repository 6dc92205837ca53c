from datetime import date, timedelta
from uuid import uuid4

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from drivers.table import Table, log_in
from games.daily import totals
from games.daily.totals import standing, totals_of_day
from games.ui.wording import clock
from tests.support.histories import LOSS, UNFINISHED, daily_win, store_game

TODAY = date(2026, 6, 15)
YESTERDAY = date(2026, 6, 14)
URL = f"/daily/{TODAY}/result/"

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("now")]


def shared_lines(client):
    return client.get(URL).context["result"].share_text.splitlines()


def test_a_win_is_shared_with_its_figures_streak_and_link(member, user, now):
    store_game(user.player_id, daily_win(YESTERDAY), daily=YESTERDAY, start=now - timedelta(days=1))
    moves = daily_win(TODAY)
    store_game(user.player_id, moves, daily=TODAY)
    title, phases, outcome, _, streak, link = shared_lines(member)
    assert title == "Crescent daily, 15 Jun 2026"
    assert (phases.count("→"), phases.count("🌕"), phases[-5:]) == (moves.count("r"), 1, "🌕 104")
    assert outcome.startswith(f"Won in {clock((len(moves) - 1) * 1000)}, {len(moves)} moves")
    assert (streak, link) == ("2 days in a row", "http://testserver/daily/2026-06-15/")


def test_the_shared_result_owns_up_to_help(member, user):
    store_game(user.player_id, LOSS, daily=TODAY)
    assert shared_lines(member)[2:4] == ["8 of 104 cards home in 0:01", "No hints, no undos"]
    store_game(
        user.player_id, ["r", "undo", *daily_win(TODAY)[:40], "restart", "resign"], daily=TODAY, hints=2
    )
    assert shared_lines(member)[3] == "Not a first try, 2 hints, 1 undo, 1 restart"


def test_there_is_nothing_to_share_before_the_end(member, user):
    assert shared_lines(member) == []
    store_game(user.player_id, UNFINISHED, daily=TODAY)
    assert shared_lines(member) == []


def test_each_player_counts_once_by_their_first_try():
    moves, persistent = daily_win(TODAY), uuid4()
    store_game(persistent, LOSS, daily=TODAY)
    store_game(persistent, moves, daily=TODAY, gaps=0.1)
    for seconds in (1, 2, 9):
        store_game(uuid4(), moves, daily=TODAY, gaps=seconds)
    store_game(uuid4(), UNFINISHED, daily=TODAY)
    store_game(uuid4(), LOSS, daily=YESTERDAY)
    counted = totals_of_day(TODAY)
    assert (counted.players, counted.still_playing, counted.wins.value) == (5, 1, 0.75)
    assert (counted.median_time_ms, counted.median_moves) == ((len(moves) - 1) * 2000, len(moves))
    assert counted.finishers_by_cards_home == {8: 1, 104: 3}


def test_a_guest_who_logs_in_is_one_player(guest, user, now):
    store_game(user.player_id, LOSS, daily=TODAY, start=now - timedelta(hours=1))
    Table(guest, "/daily/").play("r resign")
    assert totals_of_day(TODAY).players == 2
    log_in(guest)
    assert totals_of_day(TODAY).players == 1


def test_the_page_marks_the_player_and_names_no_one_else(guest, django_user_model):
    rival = django_user_model.objects.create_user("rival")
    game = store_game(rival.player_id, daily_win(TODAY), daily=TODAY)
    Table(guest, "/daily/").play("r resign")
    page = guest.get(URL).text
    assert "1 of 2 who finished" in page
    assert "8 to 23 cards home (you)" in page
    assert not any(str(secret) in page for secret in ("rival", game.id, rival.player_id))


def test_a_first_try_is_ranked_among_the_others_who_finished(member, user):
    moves = daily_win(TODAY)
    for commands in (LOSS, LOSS, LOSS, moves, UNFINISHED):
        store_game(uuid4(), commands, daily=TODAY)
    assert "You got further" not in member.get(URL).text
    store_game(user.player_id, [*moves[:-1], "resign"], daily=TODAY)
    assert "You got further than 75% of the others" in member.get(URL).text
    store_game(user.player_id, moves, daily=TODAY)
    assert "You got further" not in member.get(URL).text


def test_a_win_is_ranked_by_its_time_among_those_that_can_be_believed():
    def won(seconds_a_move):
        return store_game(uuid4(), daily_win(TODAY), daily=TODAY, gaps=seconds_a_move)

    def words(game):
        return standing(game, totals_of_day(TODAY))

    own = won(2)
    assert words(own) == "You are the only one so far to win it at the first try."
    instant, _, _, _, slowest = map(won, (0, 1, 3, 4, 5))
    assert words(own) == "Faster than 75% of the other winners."
    assert words(instant) == words(slowest) == "100% of players won it at the first try."


def test_queries_do_not_grow_with_the_crowd(member, user, django_assert_num_queries):
    store_game(user.player_id, LOSS, daily=TODAY)
    with CaptureQueriesContext(connection) as alone:
        member.get(URL)
    queries = len(alone)
    for _ in range(20):
        store_game(uuid4(), LOSS, daily=TODAY)
    with django_assert_num_queries(queries):
        assert "0 of 21 who finished" in member.get(URL).text


def test_many_players_are_not_counted_for_every_visitor(monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(totals, "PLAYERS_TO_CACHE", 2)
    for players in (1, 2):
        store_game(uuid4(), LOSS, daily=TODAY)
        assert totals_of_day(TODAY).players == players
    store_game(uuid4(), LOSS, daily=TODAY)
    with django_assert_num_queries(1):
        assert totals_of_day(TODAY).players == 2


def test_a_win_says_at_once_how_it_compares_and_fills_the_moon(member, user):
    store_game(uuid4(), daily_win(TODAY), daily=TODAY, gaps=5)
    store_game(user.player_id, daily_win(TODAY), daily=TODAY)
    page = member.get("/daily/").text
    assert "The fastest win so far." in page
    assert "June: 1 of 30 days won" in page
