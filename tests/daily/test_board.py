from datetime import date, timedelta
from uuid import UUID

import pytest
from django.contrib.sessions.models import Session

from accounts.models import Player
from drivers.table import Table, post
from games.catalogue import daily_deal
from games.daily.outcomes import daily_game
from games.models import Game
from games.play.tickets import board_url
from games.rules import deal
from tests.support.histories import daily_win, set_clock

pytestmark = pytest.mark.usefixtures("now")

TODAY = date(2026, 6, 15)


@pytest.mark.parametrize(("zone", "day"), [("Europe/London", TODAY), ("Pacific/Auckland", date(2026, 6, 16))])
def test_the_deal_is_that_of_the_players_own_date(guest, zone, day):
    guest.cookies["time_zone"] = zone
    table = Table(guest, "/daily/")
    assert table.state["position"] == str(deal(daily_deal(day)))
    assert table.play("r").game.daily_date == day


def test_the_rules_are_standard_whatever_the_player_prefers(guest):
    post(guest, "/preferences/", {"rules": "classic"})
    assert Table(guest, "/").state["position"].startswith("classic")
    assert Table(guest, "/daily/").state["position"].startswith("standard")


def test_looking_stores_nothing(guest):
    for url in ("/daily/", "/daily/2026-06-01/", "/daily/calendar/", "/daily/2026-06-15/result/"):
        assert guest.get(url).status_code == 200
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_the_days_game_is_resumed_and_midnight_brings_another(guest, monkeypatch, now):
    state = Table(guest, "/daily/").play("r").state
    assert Table(guest, "/daily/").state == Table(guest, "/daily/?again=1").state == state
    set_clock(monkeypatch, now + timedelta(hours=10))
    assert Table(guest, "/daily/").seq == 0
    assert Table(guest, f"/daily/{TODAY}/").state == state


def test_a_day_given_up_can_be_tried_again_as_a_repeat(guest):
    Table(guest, "/daily/").play("r resign")
    assert Table(guest, "/daily/").state["status"] == "given-up"
    again = Table(guest, f"/daily/{TODAY}/?again=1").play("r")
    assert (again.game.is_repeat, again.game.daily_date) == (True, TODAY)
    assert Table(guest, "/daily/").state == again.state


def test_a_won_game_stays_and_leads_to_its_result_and_the_calendar(guest):
    won = Table(guest, "/daily/").play(daily_win(TODAY))
    assert Table(guest, "/daily/?again=1").state == won.state
    page = guest.get("/daily/").text
    assert f'href="/daily/{TODAY}/result/"' in page
    assert 'href="/daily/calendar/' in page


@pytest.mark.parametrize("day", ["2026-06-16", "9999-12-31", "0001-01-01", "2024-12-31", "2026-02-30"])
@pytest.mark.parametrize("page", ["", "result/"])
def test_other_days_have_no_deal(guest, day, page):
    response = guest.get(f"/daily/{day}/{page}")
    assert response.status_code == 404
    assert "data-position" not in response.text


@pytest.mark.parametrize("earlier", ["", "r resign"], ids=["first try", "another try"])
def test_two_tabs_opened_before_a_move_are_one_game(guest, earlier):
    Table(guest, "/daily/").play(earlier)
    first, second = (Table(guest, f"/daily/{TODAY}/?again=1") for _ in range(2))
    first.play(daily_win(TODAY)[:2])
    assert second.send("r").status_code == 409
    assert second.state == first.state
    assert Game.objects.count() == 1 + bool(earlier)


def test_a_copied_address_does_not_take_the_players_daily_away(guest, new_browser):
    table = Table(guest, "/daily/")
    Table(new_browser(), f"/games/{table.state['game']}/?ticket={table.hidden['ticket']}").play("r")
    assert Table(guest, "/daily/").play("r").game.daily_date == TODAY


@pytest.mark.parametrize(("hours", "is_daily"), [(0, False), (11, True)], ids=["today", "tomorrow"])
def test_tomorrows_deal_on_a_device_is_the_daily_only_once_its_day_has_come(
    guest, monkeypatch, now, hours, is_daily
):
    tomorrow = TODAY + timedelta(days=1)
    table = Table(guest, board_url(daily_game(UUID(Table(guest).hidden["player"]), tomorrow)))
    set_clock(monkeypatch, now + timedelta(hours=hours))
    table.send_batch(" ".join(daily_win(tomorrow)[:100]))
    table.send_batch(" ".join(daily_win(tomorrow)[100:]))
    game = table.game
    assert (game.status, game.won_on_the_day, game.daily_date == tomorrow) == ("won", is_daily, is_daily)
    set_clock(monkeypatch, now + timedelta(hours=12))
    assert (Table(guest, "/daily/").state == table.state) == is_daily


def test_a_game_in_progress_says_when_its_day_has_passed(guest, monkeypatch, now):
    table = Table(guest, "/daily/")
    assert "Past day" not in table.send("r").text
    set_clock(monkeypatch, now + timedelta(hours=10))
    assert "Past day" in table.send("r").text
