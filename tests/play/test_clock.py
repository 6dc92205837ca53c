"""What the server believes about time."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.core import signing
from django.db import connection
from django.utils import timezone

from drivers.stored_games import NOON, store_game
from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.management.audit import audit_games
from games.models import Game
from games.play.clock import quickest_win_ms
from games.replay.timeline import Timeline
from games.rules import parse_moves


@pytest.fixture
def wait(monkeypatch):
    """Stops the server's clock at noon. Calling it moves that clock on."""
    now = NOON

    def move_on(**length):
        nonlocal now
        now += timedelta(**length)

    monkeypatch.setattr(timezone, "now", lambda: now)
    return move_on


def elapsed(table):
    assert not any(result.problems for result in audit_games())
    return table.game.elapsed_ms


def test_a_reported_time_starts_at_zero_never_falls_and_must_be_possible(guest, wait):
    table = Table(guest)
    wait(seconds=60)
    for move, reported, believed in [
        ("g+", 9, 0),
        ("ie", 17_000, 17_000),
        ("r", 5, 17_000),
        ("r", 10**25, 60_000),
    ]:
        table.send(move, time=reported)
        assert elapsed(table) == believed


def test_a_command_with_no_time_adds_its_gap_up_to_five_minutes(guest, wait):
    table = Table(guest)
    wait(hours=1)
    table.send_batch("g+ ie", times="0 17000")
    wait(seconds=3)
    assert elapsed(table.play("i-")) == 20_000
    wait(hours=1)
    assert elapsed(table.play("resign")) == 320_000


def test_a_game_resumes_at_the_time_it_was_left(guest, wait):
    table = Table(guest).play("g+")
    wait(seconds=17)
    table.send("ie", time=17_000)
    wait(hours=9)
    page = guest.get("/").text
    assert 'data-elapsed="17000"' in page
    assert ">0:17<" in page


@pytest.mark.parametrize(
    ("url", "fields", "time"),
    [("/games/{}/give-up/", {}, 0), ("/games/new/", {}, 0), ("/games/new/", {"time": 17_000}, 17_000)],
)
def test_giving_up_from_elsewhere_adds_nothing_unplayed(guest, wait, url, fields, time):
    table = Table(guest).play("g+")
    wait(hours=1)
    post(guest, url.format(table.game.id), {"give_up": table.game.id, "seq": 1, **fields})
    assert (table.game.status, elapsed(table)) == ("given-up", time)


def test_a_daily_won_offline_and_sent_the_next_day_keeps_its_time_and_date(guest, wait, monkeypatch):
    monkeypatch.setattr("games.daily.outcomes.daily_deal", lambda day: 1)
    table, win = Table(guest, "/daily/"), winning_moves()
    wait(days=1)
    times = [index * 115_000 // (len(win) - 1) for index in range(len(win))]
    for seq in range(0, len(win), 100):
        part = times[seq : seq + 100]
        ages = [23 * 3_600_000 - time for time in part]
        table.send_batch(
            " ".join(win[seq : seq + 100]), times=" ".join(map(str, part)), ages=" ".join(map(str, ages))
        )
    game = table.game
    assert (game.status, elapsed(table), game.daily_date) == ("won", 115_000, NOON.date())
    assert game.started_at == NOON + timedelta(hours=1)
    assert game.ended_at == game.started_at + timedelta(seconds=115)


def test_nothing_is_dated_before_its_ticket_or_the_command_before(guest, wait):
    ticket = Table(guest)
    wait(seconds=30)
    table = Table(guest, f"/games/{ticket.state['game']}/?ticket={ticket.hidden['ticket']}")
    wait(seconds=30)
    table.send_batch("g+ ie i- e-", ages=f"{10**25} 10000 50000 -")
    assert [(entry.at - NOON).seconds for entry in table.game.log.all()] == [0, 50, 50, 60]


def test_a_ticket_of_release_1_0_0_still_starts_its_game(guest):
    table = Table(guest)
    table.hidden["ticket"] = signing.Signer(salt=f"ticket:{table.state['game']}", sep="~").sign("standard.1.")
    assert table.play("g+").game.deal == 1


def test_the_replay_keeps_the_pace_of_play_and_not_of_arrival(guest, wait):
    table = Table(guest)
    wait(hours=1)
    table.send_batch("g+ ie i-", times="0 1500 1800", ages="0 0 0")
    wait(seconds=2)
    table.play("e-").send("e-", time=4000)
    assert [step.pause for step in Timeline.of_game(table.game).steps] == [0, 0, 15, 3, 20, 2]


@pytest.mark.parametrize(
    ("passed", "reported", "is_record"),
    [(407, 407, True), (406, 407, True), (200, 407, False), (-3193, 407, False), (407, 0, False)],
    ids=["honest", "drift", "cut", "clock set back an hour", "too quick"],
)
def test_only_a_believable_time_is_a_record(guest, wait, passed, reported, is_record):
    first, *rest = winning_moves()
    table = Table(guest).play(first)
    wait(seconds=passed)
    table.send_batch(" ".join(rest), times=f"{reported * 1000} " * len(rest))
    figures = guest.get("/stats.json").json()
    assert (figures["won"], figures["moves"]["best"]) == (1, len(rest) + 1)
    assert (figures["time_ms"] or {}).get("best") == (elapsed(table) if is_record else None)


def test_a_clock_set_back_cuts_a_game_that_reports_no_times_too(guest, wait):
    table = Table(guest).play("g+")
    wait(hours=-1)
    assert not table.play("ie").game.is_timed


def test_keep_going_and_finish_take_no_time():
    by_hand = "ab ba " * 20
    assert quickest_win_ms(parse_moves(by_hand)) == 10_000
    assert quickest_win_ms(parse_moves(by_hand + "ba ba a+ r b- c+")) == 10_000


def test_the_migration_judges_stored_times_as_new_ones_are(user):
    quickest = quickest_win_ms(parse_moves(" ".join(winning_moves())))
    for elapsed_ms in (0, quickest - 1, quickest):
        store_game(user.player_id, winning_moves(), elapsed_ms=elapsed_ms)
    migration = import_module("games.migrations.0010_judge_times_and_entries")
    migration.judge_stored_times(apps, connection.schema_editor())
    assert [game.is_timed for game in Game.objects.order_by("elapsed_ms")] == [False, False, True]
