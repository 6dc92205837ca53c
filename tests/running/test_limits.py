"""The limits as they are shipped: stated in the manual, and well clear of a fast player."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.limits import RateLimitError, spend_from
from accounts.models import Allowance
from drivers.table import Table
from games.models import Game
from tests.running.manual import MANUAL


def accepted_in_a_row(name, per_second, most):
    now = refilled_at = timezone.now()
    for done in range(most):
        try:
            refilled_at = spend_from(name, refilled_at, now + timedelta(seconds=done / per_second))
        except RateLimitError:
            return done
    return most


@pytest.mark.parametrize(("name", "per_second"), [("moves", 20), ("hints", 4), ("new games", 0.9)])
def test_a_very_fast_player_is_never_refused_but_a_flood_is(name, per_second):
    assert accepted_in_a_row(name, per_second, 20_000) == 20_000
    assert 100 <= accepted_in_a_row(name, 1000, 20_000) < 2000


def test_the_manual_states_every_limit(settings):
    for name, (burst, rate) in settings.RATE_LIMITS.items():
        assert f"| {burst:,} | {rate:g} | `CRESCENT_LIMIT_{name.upper().replace(' ', '_')}` |" in MANUAL
    for rate in settings.ACCOUNT_RATE_LIMITS.values():
        assert f"| `{rate}`" in MANUAL
    assert f"| a request | {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB |" in MANUAL
    assert f"| a game | {settings.MAX_COMMANDS_PER_GAME:,} commands |" in MANUAL


def test_a_game_takes_a_hundred_thousand_commands_and_can_then_be_given_up(guest):
    table = Table(guest).play("g+")
    Game.objects.update(seq=99_999)
    assert table.send("ie", seq=99_999).status_code == 200
    refused = table.send("i-")
    assert (refused.status_code, "limit of moves (100,000)" in refused.text) == (422, True)
    assert table.play("resign").state["status"] == "given-up"


def test_setting_the_clock_back_refuses_no_move(guest):
    table = Table(guest).play("g+")
    an_hour_ahead = timezone.now() + timedelta(hours=1)
    Game.objects.update(moves_refilled_at=an_hour_ahead, last_played_at=an_hour_ahead)
    Allowance.objects.update(refilled_at=an_hour_ahead)
    table.play("ie i-")
    Table(guest, "/deal/2/").play("r")
