from types import SimpleNamespace

import pytest
from allauth.core.internal import ratelimit

from drivers.table import PASSWORD, log_in, post, sign_up
from tests.support.accounts import logged_in_as, try_password

LOCKED = "Too many wrong passwords."


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """allauth's clock stands still, so that a slow machine cannot outlast a limit."""
    clock = SimpleNamespace(now=ratelimit.time.time(), monotonic=ratelimit.time.monotonic)
    clock.time = lambda: clock.now
    monkeypatch.setattr(ratelimit, "time", clock)
    monkeypatch.setattr("crescent_site.cache.time", clock)
    return clock


def test_five_wrong_passwords_lock_a_name_for_five_minutes(new_browser, user, clock):
    for number, spelling in enumerate(["player", "PLAYER", "ｐｌａｙｅｒ", "pla\u200dyer", "Player"]):
        response = try_password(new_browser(REMOTE_ADDR=f"192.0.2.{number}"), "wrong", spelling)
        assert LOCKED not in response.text
    browser = new_browser()
    assert LOCKED in log_in(browser).text
    clock.now += 301
    log_in(browser)
    assert logged_in_as(browser) == "player"


def test_setting_the_clock_back_does_not_prolong_a_lock_out(new_browser, user, clock):
    clock.now += 86_400
    for _ in range(5):
        try_password(new_browser(), "wrong", "player")
    assert LOCKED in log_in(new_browser()).text
    clock.now -= 86_400 - 301
    assert log_in(new_browser()).status_code == 302


def test_a_name_stays_locked_under_every_host_name_of_the_site(guest, new_browser, user):
    for _ in range(5):
        try_password(guest, "wrong", "player")
    for host in ("localhost", "localhost:8001", "127.0.0.1"):
        assert LOCKED in log_in(new_browser(HTTP_HOST=host)).text


def test_one_locked_name_leaves_the_neighbours_alone(guest, user):
    for _ in range(6):
        response = try_password(guest, "wrong", "someone")
    assert LOCKED in response.text
    assert log_in(guest).status_code == 302


def test_one_address_cannot_try_name_after_name(guest, new_browser, user):
    for number in range(30):
        try_password(guest, "wrong", f"name{number}")
    assert LOCKED in log_in(guest).text
    assert log_in(new_browser(REMOTE_ADDR="192.0.2.1")).status_code == 302


def test_sign_ups_are_limited_for_each_address(guest, new_browser):
    assert {post(guest, "/accounts/signup/").status_code for _ in range(60)} == {200}
    refused = sign_up(guest)
    assert (refused.status_code, refused["Retry-After"]) == (429, "60")
    assert "Too many tries" in refused.text
    assert sign_up(new_browser(REMOTE_ADDR="192.0.2.1")).status_code == 302


def test_reset_mails_are_limited_for_each_mailbox(guest, outbox):
    statuses = [
        post(guest, "/accounts/password/reset/", {"email": "luna@example.org"}).status_code for _ in range(6)
    ]
    assert (statuses[-1], len(outbox)) == (429, 5)


def test_the_admin_has_no_login_of_its_own_to_get_round_the_limit(guest, django_user_model):
    django_user_model.objects.create_superuser("keeper", password=PASSWORD)
    response = post(guest, "/admin/login/", {"username": "keeper", "password": PASSWORD})
    assert response.url.startswith("/accounts/login/")
    assert logged_in_as(guest) == ""
