from zoneinfo import ZoneInfo

import pytest

from accounts.models import Player
from accounts.preferences import Preferences
from accounts.visitors import PREFERENCES_COOKIE
from drivers.table import Table, log_in, post, sign_up

ALL_CHANGED = Preferences(
    layout="rows",
    four_colours=True,
    aids=False,
    clock=False,
    sound=True,
    light=True,
    pointers=False,
    rules="classic",
    level="hard",
    time_zone="America/Argentina/Buenos_Aires",
)


def save(client, **changes):
    return post(client, "/preferences/", changes, headers={"HX-Request": "true"})


def visitor_of(client):
    return client.get("/preferences/").context["visitor"]


def test_a_guest_keeps_every_preference_with_no_row_stored(guest):
    assert save(guest, **ALL_CHANGED.to_stored()).status_code == 204
    assert visitor_of(guest).preferences == ALL_CHANGED
    assert not Player.objects.exists()


def test_the_board_follows_them(guest):
    save(guest, layout="rows", four_colours="true", rules="classic")
    page = guest.get("/").text
    assert 'data-layout="rows"' in page
    assert 'class="four-colours"' in page
    assert Table(guest, "/").state["position"].startswith("classic")


def test_one_change_leaves_the_others(member):
    save(member, sound="true")
    save(member, aids="false")
    assert visitor_of(member).preferences == Preferences(sound=True, aids=False)


def test_they_follow_a_new_account_to_another_device(guest, new_browser):
    save(guest, **ALL_CHANGED.to_stored())
    sign_up(guest)
    phone = new_browser()
    log_in(phone)
    assert visitor_of(phone).preferences == ALL_CHANGED
    save(phone, layout="crescent")
    assert visitor_of(guest).preferences.layout == "crescent"


def test_at_login_the_accounts_choices_win_and_the_guests_fill_the_gaps(guest, member):
    save(member, level="hard")
    save(guest, level="medium", sound="true")
    log_in(guest)
    assert visitor_of(guest).preferences == Preferences(level="hard", sound=True)


@pytest.mark.parametrize(
    ("name", "value", "label"),
    [
        ("layout", "spiral", "Layout"),
        ("layout", "", "Layout"),
        ("sound", "maybe", "Sound"),
        ("level", "\0", "Level"),
        ("time_zone", "Moon/Tycho", "Time zone"),
        ("time_zone", "../UTC", "Time zone"),
    ],
)
def test_a_bad_value_is_named_and_nothing_is_saved(guest, name, value, label):
    response = save(guest, clock="false", **{name: value})
    assert (response.status_code, response.text.split(":")[0]) == (400, label)
    assert visitor_of(guest).preferences == Preferences()


def test_a_damaged_cookie_means_the_defaults(guest):
    guest.cookies[PREFERENCES_COOKIE] = "rules=none"
    assert visitor_of(guest).preferences == Preferences()


def test_what_an_older_version_stored_is_passed_over():
    assert Preferences.from_stored({"gone": True, "sound": "loud", "aids": False}) == Preferences(aids=False)


@pytest.mark.parametrize(
    ("chosen", "device", "used"),
    [
        ("", "", "UTC"),
        ("", "Asia/Tokyo", "Asia/Tokyo"),
        ("", "Moon/Tycho", "UTC"),
        ("Europe/Prague", "Asia/Tokyo", "Europe/Prague"),
    ],
)
def test_the_time_zone_is_the_chosen_one_else_the_devices(guest, chosen, device, used):
    guest.cookies["time_zone"] = device
    save(guest, time_zone=chosen)
    assert visitor_of(guest).time_zone == ZoneInfo(used)


def test_a_chosen_zone_that_the_list_leaves_out_survives_the_form(guest):
    save(guest, time_zone="US/Hawaii")
    assert '<option value="US/Hawaii" selected>' in guest.get("/preferences/").text
