"""Changing and resetting a password, and the mail that goes with an account."""

import socket
from unittest.mock import patch

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from drivers.table import PASSWORD, log_in, post
from tests.support.accounts import link_in, logged_in_as, sign_up_with, try_password

ADDRESS = "luna@example.org"
NEW_PASSWORD = "waning-crescent-3"
NEW_TWICE = {"password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
RESET = "/accounts/password/reset/"


@pytest.fixture
def mail_server_down(settings):
    """A port of our own on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = reserved.getsockname()
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.MAIL_CONFIGURED = True
        yield


def test_a_new_password_logs_the_other_devices_out(member, guest):
    log_in(guest)
    response = post(member, "/accounts/password/change/", {"oldpassword": PASSWORD} | NEW_TWICE, follow=True)
    assert "Your password is changed." in response.text
    assert (logged_in_as(member), logged_in_as(guest)) == ("player", "")
    assert try_password(guest, PASSWORD).status_code == 200
    assert try_password(guest, NEW_PASSWORD).status_code == 302


def test_a_change_needs_the_current_password(member, user):
    response = post(member, "/accounts/password/change/", {"oldpassword": "wrong"} | NEW_TWICE)
    assert "That is not your current password." in response.text
    user.refresh_from_db()
    assert user.check_password(PASSWORD)


def test_a_reset_link_sets_a_password_once(guest, new_browser, outbox):
    sign_up_with(guest, email=ADDRESS)
    post(guest, link_in(outbox[-1]))
    forgetful = new_browser()
    assert "Check your email" in post(forgetful, RESET, {"email": ADDRESS}, follow=True).text
    assert (outbox[-1].to, outbox[-1].subject) == ([ADDRESS], "Crescent Solitaire: Reset your password")

    link = link_in(outbox[-1])
    assert post(forgetful, forgetful.get(link).url, NEW_TWICE).url == "/"
    assert (logged_in_as(forgetful), logged_in_as(guest)) == ("player", "")
    assert "That link no longer works" in new_browser().get(link, follow=True).text


def test_a_reset_does_not_say_whether_an_address_is_known(guest, outbox):
    assert post(guest, RESET, {"email": ADDRESS}).url == RESET + "done/"
    assert "http" not in outbox[0].body


@pytest.mark.parametrize("key", ["1-made-up", "zzzzzzzzzzzzz-set-password", "z" * 40 + "-x"])
def test_a_made_up_reset_link_is_explained(guest, user, key):
    assert "That link no longer works" in guest.get(f"{RESET}key/{key}/", follow=True).text


def test_without_a_mail_server_the_page_names_the_operators_command(guest, new_browser, mailoutbox):
    welcome = guest.get(sign_up_with(guest, email=ADDRESS).url)
    assert "sent" not in " ".join(map(str, welcome.context["messages"]))
    forgetful = new_browser()
    assert RESET in forgetful.get("/accounts/login/").text
    for response in (forgetful.get(RESET), post(forgetful, RESET, {"email": ADDRESS})):
        assert "crescent changepassword NAME" in response.text
        assert 'name="email"' not in response.text
    assert mailoutbox == []


def lock_out(browser, login="player"):
    for _ in range(5):
        try_password(browser, "wrong", login)
    assert "Too many wrong passwords" in try_password(browser, PASSWORD, login).text


@pytest.mark.parametrize("name", ["player", "PLAYER", "ｐlayer"])
def test_the_operators_command_finds_the_name_in_any_form_and_ends_a_lock_out(guest, user, name):
    lock_out(guest)
    with patch("getpass.getpass", return_value=NEW_PASSWORD):
        call_command("changepassword", name)
    assert try_password(guest, NEW_PASSWORD).status_code == 302


def test_a_reset_ends_a_lock_out(user, guest, new_browser, outbox):
    EmailAddress.objects.create(user=user, email=ADDRESS, verified=True)
    for login in ("Player", ADDRESS):
        lock_out(guest, login)
    post(guest, RESET, {"email": ADDRESS})
    post(guest, guest.get(link_in(outbox[-1])).url, NEW_TWICE)
    for login in ("Player", ADDRESS):
        assert try_password(new_browser(), NEW_PASSWORD, login).status_code == 302


def test_an_address_is_confirmed_by_its_link(guest, outbox):
    sign_up_with(guest, email=ADDRESS)
    link = link_in(outbox[0])
    assert "Confirm your address" in guest.get(link).text
    assert not EmailAddress.objects.get().verified
    assert "Confirmed" in post(guest, link, follow=True).text


def test_an_address_added_later_can_reset_the_password(member, guest, outbox):
    post(member, "/accounts/email/", {"email": ADDRESS, "action_add": ""})
    assert "cannot reset a forgotten password" in member.get("/accounts/").text
    post(member, link_in(outbox[-1]))
    assert "cannot reset a forgotten password" not in member.get("/accounts/").text
    post(guest, RESET, {"email": ADDRESS})
    assert link_in(outbox[-1]).startswith(RESET)


def test_a_removed_address_is_gone(guest, new_browser, outbox):
    sign_up_with(guest, email=ADDRESS)
    post(guest, "/accounts/email/", {"email": ADDRESS, "action_remove": ""})
    assert "cannot reset a forgotten password" in guest.get("/accounts/").text
    assert try_password(new_browser(), PASSWORD, login=ADDRESS).status_code == 200


def test_a_mail_server_that_is_down_stops_no_sign_up(guest, new_browser, mail_server_down):
    sign_up_with(guest, email=ADDRESS)
    assert logged_in_as(guest) == "player"
    response = post(new_browser(), RESET, {"email": ADDRESS}, follow=True)
    assert "The email could not be sent." in response.text
    assert "Check your email" not in response.text
