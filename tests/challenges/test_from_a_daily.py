"""A challenge made from a daily deal is the friend's daily too."""

from datetime import UTC, date, datetime

import pytest

from drivers.table import Table, post, sign_up
from games.models import Challenge, Game
from games.stats.outcomes import Streaks
from tests.support.histories import LOSS, daily_win, set_clock, store_game

TODAY = date(2026, 6, 15)


@pytest.fixture
def challenge(db, monkeypatch, user):
    set_clock(monkeypatch, datetime(2026, 6, 15, 14, tzinfo=UTC))
    return lambda: Challenge.objects.create(game=store_game(user.player_id, LOSS, daily=TODAY))


@pytest.mark.parametrize("zone", ["Europe/London", "Etc/GMT+12"], ids=["same day", "still the day before"])
def test_a_win_earns_the_streak(guest, challenge, monkeypatch, zone):
    link = challenge().get_absolute_url()
    set_clock(monkeypatch, datetime(2026, 6, 15, 11, tzinfo=UTC))
    guest.cookies["time_zone"] = zone
    table, moves = Table(guest, post(guest, link).url), daily_win(TODAY)
    for part in (moves[:100], moves[100:]):
        table.send_batch(" ".join(part))
    assert guest.get("/daily/calendar/").context["calendar"].streaks == Streaks(1, 1)
    assert Table(guest, f"/daily/{TODAY}/").state == table.state
    assert not table.game.is_repeat


@pytest.mark.parametrize("played", ["r", "r resign"])
def test_a_daily_already_begun_answers_every_challenge_from_it(guest, member, challenge, played):
    table = Table(guest, "/daily/").play(played)
    assert ("already played" in guest.get(challenge().get_absolute_url()).text) == table.game.is_over
    for link in (challenge().get_absolute_url() for _ in range(2)):
        assert post(guest, link).url == (link if table.game.is_over else table.game.get_absolute_url())
    if not table.game.is_over:
        assert "To beat: 8 cards home" in table.send("r").text
        table.play("resign")
    assert "comparison" in guest.get(link).context
    assert f'href="{link}"' in guest.get("/games/").text
    assert "has finished your challenge" in member.get("/").text
    assert Game.objects.owned_by(table.game.player_id).count() == 1


def test_the_daily_answers_it_after_signing_up_too(guest, challenge):
    link = challenge().get_absolute_url()
    post(guest, link)
    sign_up(guest, "selene")
    Table(guest, "/daily/").play("r resign")
    assert "comparison" in guest.get(link).context
