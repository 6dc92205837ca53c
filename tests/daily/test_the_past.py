"""Neither travel nor a later try rewrites a day."""

import re
from datetime import UTC, date, datetime, time, timedelta
from html import unescape
from importlib import import_module
from uuid import uuid4

import pytest
from django.apps import apps
from django.db import connection

from drivers.table import Table, post
from games.catalogue import daily_deal
from games.models import Game
from games.stats.outcomes import Streaks
from tests.support.histories import daily_win, set_clock, store_game

pytestmark = pytest.mark.usefixtures("now")

TODAY = date(2026, 6, 15)


def link(page, words):
    return unescape(re.search(rf'href="([^"]+)"[^>]*>\s*{words}', page.text)[1])


@pytest.mark.parametrize(
    ("won_in", "day", "seen_from"),
    [
        ("Europe/London", TODAY, "Australia/Sydney"),
        ("Australia/Sydney", TODAY + timedelta(1), "Europe/London"),
    ],
)
def test_a_streak_travels(guest, won_in, day, seen_from):
    guest.cookies["time_zone"] = won_in
    Table(guest, "/daily/").play(daily_win(day))
    guest.cookies["time_zone"] = seen_from
    assert guest.get("/daily/calendar/").context["calendar"].streaks == Streaks(1, 1)
    assert "You won" in guest.get(f"/daily/{day}/result/").text


def test_after_a_journey_west_the_results_calendar_opens(guest, monkeypatch):
    set_clock(monkeypatch, datetime(2026, 6, 30, 20, tzinfo=UTC))
    guest.cookies["time_zone"] = "Australia/Sydney"
    Table(guest, "/daily/").play("r resign")
    guest.cookies["time_zone"] = "Europe/London"
    assert 'href="/daily/calendar/?month=2026-07"' in guest.get("/daily/2026-07-01/result/").text
    assert 'href="/daily/2026-07-01/result/"' in guest.get("/daily/calendar/?month=2026-07").text
    assert Table(guest, "/daily/2026-07-01/?again=1").play("r").game.daily_date == date(2026, 7, 1)


def test_only_a_better_try_replaces_the_result(member, user):
    def result_after(commands):
        store_game(user.player_id, commands, daily=TODAY)
        return member.get(f"/daily/{TODAY}/result/").context["result"].game

    line = daily_win(TODAY)
    first = result_after([*line[:30], "resign"])
    assert result_after("r resign") == result_after("r") == first
    assert result_after([*line[:60], "resign"]).cards_home > first.cards_home


def test_after_practice_another_try_is_still_the_days(member, user):
    store_game(user.player_id, "r resign", daily=TODAY)
    practice = post(member, "/games/practice/", {"rules": "standard", "deal": daily_deal(TODAY), "moves": ""})
    Table(member, practice.url).play("r resign")
    again = Table(member, link(member.get(practice.url), "Play this deal again")).play(daily_win(TODAY))
    assert again.game.won_on_the_day


def test_a_win_in_practice_earns_no_streak(member, user):
    store_game(user.player_id, "r resign", daily=TODAY)
    moves = daily_win(TODAY)
    form = {"rules": "standard", "deal": daily_deal(TODAY), "moves": " ".join(moves[:-1])}
    Table(member, post(member, "/games/practice/", form).url).play(moves[-1])
    assert member.get("/daily/calendar/").context["calendar"].days_won == 0
    assert Table(member, "/daily/").state["status"] == "given-up"


def test_play_again_deals_afresh_though_the_day_was_won_later(member, user):
    lost = store_game(user.player_id, "r resign", daily=TODAY)
    won = store_game(user.player_id, daily_win(TODAY), daily=TODAY)
    again = Table(member, link(member.get("/games/?outcome=given-up"), "Play this deal again"))
    assert again.seq == 0
    assert again.play("r").game not in (lost, won)


def test_the_migration_judges_old_wins(user):
    def won(player_id, hours_after_utc_midnight, *, hours_taken=0):
        ended = datetime.combine(TODAY, time(), UTC) + timedelta(hours=hours_after_utc_midnight)
        game = store_game(player_id, "r", daily=TODAY, start=ended - timedelta(hours=hours_taken))
        Game.objects.filter(pk=game.pk).update(status="won", ended_at=ended)
        return game.pk

    user.preferences = {"time_zone": "Australia/Sydney"}
    user.save()
    expected = {
        won(user.player_id, 13): True,
        won(user.player_id, 15): False,
        won(uuid4(), 35): True,
        won(uuid4(), 37): False,
        won(uuid4(), 20, hours_taken=25): False,
    }

    import_module("games.migrations.0005_won_on_the_day").judge_stored_wins(apps, connection.schema_editor())

    assert dict(Game.objects.values_list("pk", "won_on_the_day")) == expected
