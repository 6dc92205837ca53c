"""A browser throws away the first click's answer, or keeps only its cookies."""

from copy import deepcopy

import pytest

from accounts.models import User
from drivers.table import PASSWORD, Table
from tests.support.accounts import logged_in_as, sign_up_with

SIGN_UP = {"username": "luna", "email": "luna@example.org", "password1": PASSWORD, "password2": PASSWORD}


def double_click(browser, url, fields, *, keeps_cookies):
    browser.get(url)
    before = deepcopy(browser.cookies)
    form = fields | {"csrfmiddlewaretoken": before["csrftoken"].value}
    browser.post(url, form)
    if not keeps_cookies:
        browser.cookies = before
    return browser.post(url, form)


@pytest.mark.parametrize("keeps_cookies", [False, True])
def test_signing_up_logging_out_and_logging_in(guest, keeps_cookies):
    Table(guest).play("g+")
    for url, fields, name in [
        ("/accounts/signup/", SIGN_UP, "luna"),
        ("/accounts/logout/", {}, ""),
        ("/accounts/login/", {"login": "Luna", "password": PASSWORD}, "luna"),
    ]:
        assert double_click(guest, url, fields, keeps_cookies=keeps_cookies).url == "/"
        assert logged_in_as(guest) == name
        assert guest.get("/stats.json").json()["started"] == bool(name)
    assert User.objects.count() == 1


def test_a_name_just_taken_in_another_browser_stays_taken(guest, new_browser):
    sign_up_with(new_browser())
    assert "That username is taken." in sign_up_with(guest).text
    assert logged_in_as(guest) == ""
