"""Signing up, logging in and logging out."""

import pytest

from accounts.adapter import AccountAdapter
from accounts.models import Player, User
from drivers.table import PASSWORD, Table, log_in, log_out, post, sign_up
from tests.support.accounts import logged_in_as, sign_up_with, try_password

ELSEWHERE = [
    "https://elsewhere.example/",
    "//elsewhere.example/",
    "///elsewhere.example/",
    "/\\elsewhere.example/",
    "/\t/elsewhere.example/",
    "http:elsewhere.example",
    "javascript:alert(1)",
    "stats",
    "/\r\nSet-Cookie: a=b",
    "/" + "a" * 20_000,
]


def test_sign_up_needs_no_email(guest):
    assert sign_up(guest).url == "/"
    assert logged_in_as(guest) == "player"
    assert User.objects.get().email == ""


def test_an_email_address_logs_in_too(guest, new_browser):
    sign_up_with(guest, email="Luna@example.org")
    other = new_browser()
    try_password(other, PASSWORD, login="luna@EXAMPLE.org")
    assert logged_in_as(other) == "player"


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"username": ""}, "required"),
        ({"username": "a" * 151}, "at most 150"),
        ({"email": "luna"}, "valid email"),
        ({"email": "a" * 250 + "@example.org"}, "at most 254"),
        ({"password2": "something else"}, "same password"),
        ({"password1": "moon", "password2": "moon"}, "too short"),
        ({"password1": "password1", "password2": "password1"}, "too common"),
    ],
)
def test_a_refused_sign_up_says_why_and_stores_nothing(guest, fields, complaint):
    assert complaint in sign_up_with(guest, **fields).text
    assert not Player.objects.exists()


def test_an_address_belongs_to_one_account(guest, new_browser):
    sign_up_with(guest, email="luna@example.org")
    response = sign_up_with(new_browser(), username="other", email="LUNA@example.org")
    assert "Another account has this email address." in response.text


@pytest.mark.django_db(transaction=True)
def test_losing_the_race_for_a_name_is_a_form_error(guest, user, monkeypatch):
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, username, **options: username)
    user.set_password("known-only-to-the-winner")
    user.save()
    assert "That username is taken." in sign_up(guest, "PLAYER").text
    assert Player.objects.count() == 1


@pytest.mark.parametrize("login", ["player", "nobody"])
def test_a_failed_login_does_not_say_whether_the_name_exists(guest, user, login):
    assert "That username and password do not match." in try_password(guest, "wrong", login).text
    assert logged_in_as(guest) == ""


def test_a_switched_off_account_is_told_so(guest, user):
    User.objects.update(is_active=False)
    assert "switched off" in guest.get(log_in(guest).url).text
    assert logged_in_as(guest) == ""


def test_login_returns_to_the_page_that_asked(guest, user):
    login_page = guest.get("/accounts/", follow=True)
    assert 'name="next" value="/accounts/"' in login_page.text
    fields = {"login": "player", "password": PASSWORD, "next": "/deal/7/?rules=classic"}
    assert post(guest, "/accounts/login/", fields).url == "/deal/7/?rules=classic"


@pytest.mark.parametrize("address", ELSEWHERE, ids=range(len(ELSEWHERE)))
def test_next_never_leaves_the_site(guest, settings, address):
    settings.ALLOWED_HOSTS = ["*"]
    assert sign_up_with(guest, next=address).url == "/"
    assert guest.get("/accounts/login/", {"next": address}).url == "/"
    assert post(guest, "/preferences/", {"next": address}).url == "/preferences/"
    assert post(guest, "/accounts/logout/", {"next": address}).url == "/"
    fields = {"login": "player", "password": PASSWORD, "next": address}
    assert post(guest, "/accounts/login/", fields).url == "/"


def test_a_link_cannot_log_anyone_out(member):
    assert "Log out?" in member.get("/accounts/logout/").text
    assert member.post("/accounts/logout/").status_code == 403
    assert logged_in_as(member) == "player"


def test_after_logout_the_browser_shows_nothing_of_the_account(guest):
    game = Table(guest).play("g+").game
    post(guest, "/preferences/", {"four_colours": "true"})
    sign_up(guest, "Selene")
    assert "Selene" in guest.get("/games/").text
    log_out(guest)

    for page in ("/", "/games/", "/stats/", "/preferences/", "/data/everything.json", "/accounts/"):
        text = guest.get(page, follow=True).getvalue().decode()
        assert "Selene" not in text
        assert str(game.id) not in text
        assert 'class="four-colours"' not in text
    assert guest.get(game.get_absolute_url()).status_code == 404
    assert guest.get("/stats.json").json()["in_progress"] == 0


def test_a_board_left_open_cannot_move_after_logout(member):
    table = Table(member).play("g+")
    log_out(member)
    assert table.send("ie").headers["HX-Refresh"] == "true"
    assert table.game.seq == 1


def test_looking_at_the_account_pages_stores_nothing(guest):
    for page in ("/accounts/login/", "/accounts/signup/", "/preferences/"):
        assert guest.get(page).status_code == 200
    assert "sessionid" not in guest.cookies
    assert not Player.objects.exists()
