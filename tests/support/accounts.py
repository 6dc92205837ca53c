"""Small questions that tests of accounts keep asking."""

import re

from django.contrib.auth import get_user

from drivers.table import PASSWORD, post


def logged_in_as(client):
    """The username, or "" for a guest."""
    return get_user(client).get_username()


def sign_up_with(client, **fields):
    return post(
        client,
        "/accounts/signup/",
        {"username": "player", "password1": PASSWORD, "password2": PASSWORD} | fields,
    )


def try_password(client, password, login="player"):
    return post(client, "/accounts/login/", {"login": login, "password": password})


def link_in(mail):
    """The path of the one link that a mail holds."""
    (path,) = re.findall(r"https?://[^/\s]+(/\S+)", mail.body)
    return path
