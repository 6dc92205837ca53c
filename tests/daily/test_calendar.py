import re
from datetime import UTC, date, datetime, time

import pytest
from django.utils import translation

from games.catalogue import daily_deal
from games.daily.calendar import DailyCalendar, Moon
from games.stats.outcomes import Streaks
from tests.support.histories import LOSS, UNFINISHED, daily_win, store_game

pytestmark = pytest.mark.usefixtures("now")


def play(user, day, commands=None, *, on=None, at=time(9)):
    """The daily deal of that day of June, won unless `commands` say otherwise."""
    daily = date(2026, 6, day)
    start = datetime.combine(date(2026, 6, on or day), at, UTC)
    store_game(user.player_id, commands or daily_win(daily), daily=daily, start=start)


def streaks(client):
    return client.get("/daily/calendar/").context["calendar"].streaks


@pytest.mark.parametrize(
    ("days", "expected"),
    [
        ([], Streaks(0, 0)),
        ([13, 14, 15], Streaks(3, 3)),
        ([13, 14], Streaks(2, 2)),
        ([12, 13], Streaks(0, 2)),
        ([1, 2, 3, 15], Streaks(1, 3)),
    ],
)
def test_a_streak_lasts_until_a_whole_day_is_missed(member, user, days, expected):
    for day in days:
        play(user, day)
    assert streaks(member) == expected


def test_a_day_won_later_mends_no_streak(member, user):
    play(user, 13)
    play(user, 14, on=15)
    play(user, 15)
    assert streaks(member) == Streaks(1, 1)


def test_a_game_finished_after_midnight_is_won_later(member, user):
    play(user, 14, at=time(23, 59, 30))
    assert streaks(member) == Streaks(0, 0)
    member.cookies["time_zone"] = "America/New_York"
    assert streaks(member) == Streaks(0, 0)


def test_the_same_deal_played_by_number_is_no_daily(member, user):
    day = date(2026, 6, 15)
    store_game(user.player_id, daily_win(day), deal=daily_deal(day))
    assert streaks(member) == Streaks(0, 0)


def test_each_past_day_says_how_it_went_and_no_future_day_is_a_link(member, user):
    play(user, 1, LOSS)
    play(user, 1, at=time(10))
    play(user, 2, on=3)
    play(user, 3, UNFINISHED)
    play(user, 4, LOSS)
    links = re.findall(
        r'href="/daily/2026-06-([^"]+)"[^>]*aria-label=".*?: (.*?)"', member.get("/daily/calendar/").text
    )
    assert links[:5] == [
        ("01/result/", "Won on the day"),
        ("02/result/", "Won later"),
        ("03/", "In progress"),
        ("04/result/", "Lost"),
        ("05/", "Not played"),
    ]
    assert len(links) == 15


@pytest.mark.parametrize(
    ("month", "links"), [("2025-01", ["2025-02"]), ("2026-01", ["2025-12", "2026-02"]), ("", ["2026-05"])]
)
def test_months_run_from_the_first_daily_to_today(guest, month, links):
    assert re.findall(r'href="\?month=(.*?)"', guest.get("/daily/calendar/", {"month": month}).text) == links


@pytest.mark.parametrize(
    ("month", "status"),
    [("2026-07", 404), ("0001-01", 404), ("9999-12", 404), ("2026-13", 400), ("June", 400), ("\0", 400)],
)
def test_other_months_are_refused(guest, month, status):
    assert guest.get("/daily/calendar/", {"month": month}).status_code == status


def test_each_day_won_fills_the_months_moon(member, user):
    play(user, 1)
    play(user, 2, on=3)
    play(user, 4, LOSS)
    assert "June: 2 of 30 days won" in member.get("/daily/calendar/").text
    assert "May: 0 of 31 days won" in member.get("/daily/calendar/?month=2026-05").text


@pytest.mark.parametrize(
    ("won", "edge"), [(0, "A10.00 10 0 0 0"), (1, "A7.00 10 0 0 0"), (30, "A10.00 10 0 0 1")]
)
def test_the_moon_shows_the_first_win_and_is_full_with_the_last(won, edge):
    assert Moon(won, 30).path.endswith(f"{edge} 0-10")


@pytest.mark.parametrize(("language", "first"), [("en-us", 7), ("de", 8)])
def test_the_week_starts_as_the_language_does(language, first):
    june = date(2026, 6, 1)
    with translation.override(language):
        assert DailyCalendar(june, june, {}).weeks[1][0].day.day == first
