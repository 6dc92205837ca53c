"""The ways that solitaire programs miscount games and time, played through the site's own routes."""

from datetime import UTC, datetime, timedelta

import pytest

from drivers.table import Table, log_in, post
from games.models import Game
from games.play.practice import start_practice
from games.play.seen import note_win_shown
from games.rules import Record, RuleSet, parse_moves
from tests.support.histories import LOSS, UNFINISHED, WIN, set_clock, store_game, store_win

NOON = datetime(2024, 6, 15, 12, tzinfo=UTC)


def figures(client, *names, **selection):
    document = client.get("/stats.json", selection).json()
    return tuple(document[name] for name in names)


def counts(client):
    return figures(client, "played", "won", "given_up", "in_progress")


def test_with_nothing_played_there_is_no_rate(guest):
    names = ("played", "win_rate", "current_streak", "best_streak", "wins_by_reshuffles")
    assert figures(guest, *names) == (0, None, 0, 0, [0, 0, 0, 0])


def test_deals_only_looked_at_are_not_games(guest):
    for url in ("/", "/deal/2/", "/daily/"):
        Table(guest, url)
    post(guest, "/games/new/")
    assert counts(guest) == (0, 0, 0, 0)


def test_a_win_counts_once_whatever_follows_its_last_move(guest):
    table = Table(guest).play(WIN)
    assert table.send(WIN[-1], seq=table.seq - 1).status_code == 200
    for command in ("undo", "restart", "redo", "resign"):
        assert table.send(command).status_code == 422
    post(guest, "/games/new/", {"give_up": table.state["game"]})
    assert counts(guest) == (1, 1, 0, 0)
    assert figures(guest, "current_streak", "clean_wins") == (1, 1)


def test_leaving_or_reading_other_pages_loses_nothing(guest, user):
    table = Table(guest).play("g+ ie")
    for url in ("/rules/", "/about/", "/stats/", "/daily/", "/deal/2/", "/data/delete/"):
        assert guest.get(url).status_code == 200
    log_in(guest)
    assert counts(guest) == (0, 0, 0, 1)
    assert Table(guest, "/").state == table.state


def test_unfinished_games_lower_only_the_rate_of_all_started(member, user):
    for commands in (WIN, LOSS, UNFINISHED, UNFINISHED):
        store_game(user.player_id, commands)
    assert figures(member, "win_rate", "win_rate_of_started") == (0.5, 0.25)


def test_the_clock_starts_with_the_first_move_and_stops_overnight(guest, monkeypatch):
    set_clock(monkeypatch, NOON)
    table = Table(guest)
    for move, seconds in zip(WIN, (1000, 1007, 40_000), strict=False):
        set_clock(monkeypatch, NOON + timedelta(seconds=seconds))
        table.play([move])
    assert figures(guest, "total_time_ms") == (7_000 + 300_000,)


@pytest.mark.parametrize(
    ("zone", "day", "won_today"),
    [("UTC", "2024-06-14", 0), ("Asia/Tokyo", "2024-06-15", 1), ("America/Chicago", "2024-06-14", 0)],
)
def test_days_are_the_players_own(member, user, monkeypatch, zone, day, won_today):
    store_game(user.player_id, WIN, start=NOON - timedelta(hours=13))
    member.cookies["time_zone"] = zone
    set_clock(monkeypatch, NOON)
    assert figures(member, "days") == ({day: {"games": 1, "won": 1}},)
    assert figures(member, "won", period="today") == (won_today,)


@pytest.mark.parametrize(
    ("zone", "midnight", "days"),
    [
        ("UTC", "2024-06-15T00:00Z", ["2024-06-14", "2024-06-15"]),
        ("Asia/Kathmandu", "2024-06-14T18:15Z", ["2024-06-14", "2024-06-15"]),
        # One goes from 23:59 to 01:00, and the other has its midnight twice.
        ("America/Santiago", "2024-09-08T04:00Z", ["2024-09-07", "2024-09-08"]),
        ("America/Havana", "2024-11-03T04:00Z", ["2024-11-02", "2024-11-03"]),
    ],
)
def test_a_day_flips_at_midnight_exactly(member, user, monkeypatch, zone, midnight, days):
    midnight = datetime.fromisoformat(midnight)
    for microseconds in (-1_000_000, -1, 0, 1, 100_000):
        store_game(user.player_id, LOSS, start=midnight + timedelta(microseconds=microseconds), gaps=0)
    member.cookies["time_zone"] = zone
    set_clock(monkeypatch, midnight + timedelta(hours=6))
    (played,) = figures(member, "days")
    assert {day: each["games"] for day, each in played.items()} == {days[0]: 2, days[1]: 3}
    assert figures(member, "played", period="today") == (3,)


def test_games_that_end_within_one_second_keep_their_order(member, user):
    for commands, microseconds in [(WIN, 120_000), (LOSS, 100_000), (WIN, 0), (WIN, 100_001)]:
        store_game(user.player_id, commands, start=NOON + timedelta(microseconds=microseconds), gaps=0)
    assert figures(member, "current_streak", "best_streak") == (2, 2)


def test_streaks_follow_the_order_in_which_games_ended(member, user):
    store_game(user.player_id, LOSS, start=NOON, gaps=9000)
    store_game(user.player_id, WIN, start=NOON + timedelta(minutes=10))
    store_game(user.player_id, UNFINISHED, start=NOON + timedelta(minutes=20))
    store_game(user.player_id, WIN, start=NOON + timedelta(minutes=30))
    assert figures(member, "current_streak", "best_streak") == (0, 2)


def test_a_repeat_counts_in_the_rate_but_sets_no_record(member, user):
    first = store_game(user.player_id, WIN, gaps=3)
    store_game(user.player_id, WIN, gaps=1)
    note_win_shown(user.player_id, Record(RuleSet.STANDARD, 2, ()))
    store_win(user.player_id, 2, gaps=0.1)
    won, clean, time, first_tries = figures(member, "won", "clean_wins", "time_ms", "without_repeats")
    assert (won, clean, first_tries["played"]) == (3, 1, 1)
    assert (time["best"], time["replay"]) == (first.elapsed_ms, f"/games/{first.id}/replay/")


@pytest.mark.parametrize(("before", "hints"), [("r undo", 0), ("r restart", 0), ("", 1)])
def test_a_win_with_help_is_not_clean(member, user, before, hints):
    store_game(user.player_id, [*before.split(), *WIN], hints=hints)
    assert figures(member, "won", "clean_wins") == (1, 0)


def test_an_undone_reshuffle_is_counted_apart(member, user):
    store_game(user.player_id, ["r", "r", "undo:2", *WIN])
    by_reshuffles, reshuffles, moves = figures(member, "wins_by_reshuffles", "reshuffles", "moves")
    assert (by_reshuffles.index(1), reshuffles["undone"], moves["best"]) == (WIN.count("r"), 2, len(WIN))


def test_practice_counts_nowhere(member, user):
    untouched = member.get("/stats.json").json()
    game = start_practice(user.player_id, Record(RuleSet.STANDARD, 1, parse_moves(" ".join(WIN[:-1]))))
    Table(member, game.get_absolute_url()).play(WIN[-1:])
    assert Game.objects.get().status == "won"
    assert member.get("/stats.json").json() == untouched
