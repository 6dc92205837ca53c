import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from accounts.usernames import username_key
from drivers.table import Table, log_in, sign_up
from tests.support.accounts import logged_in_as

NAMES = [
    "Žofie",
    "Селена",
    "Σελήνη",
    "月の兎",
    "달",
    "चन्द्रमा",
    "พระจันทร์",
    "நிலா",
    "قمر",
    "ماه\u200cرخ",
    "לבנה",
    "a@b.c",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_signs_up_and_logs_in(guest, new_browser, name):
    sign_up(guest, name)
    other = new_browser()
    log_in(other, name)
    assert logged_in_as(other) == name
    assert f"<bdi>{name}</bdi>" in other.get("/accounts/").text


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("Селена", "СЕЛЕНА"),
        ("Žofie", "Z\u030cOFIE"),
        ("luna", "ｌｕｎａ"),
        ("Straße", "STRASSE"),
        ("Işık", "IŞIK"),
        ("luna", "lu\u200dna"),
    ],
)
def test_two_ways_to_type_a_name_are_one_account(guest, new_browser, name, same):
    sign_up(guest, name)
    other = new_browser()
    assert "That username is taken." in sign_up(other, same).text
    log_in(other, same)
    assert logged_in_as(other) == name


@pytest.mark.parametrize(
    "name", ["<b>", "two words", "a\u202eb", "a\0b", "\u3164", "\u0301a", "...", "ﷺ", "㍿" * 50]
)
def test_markup_controls_and_blanks_are_refused(guest, name):
    assert "errorlist" in sign_up(guest, name).text
    assert not User.objects.exists()


def test_a_name_stays_text_even_if_it_got_past_the_form(guest):
    guest.force_login(User.objects.create_superuser('<img src="x">'))
    game = Table(guest).play("g+").game
    missing_game = "/games/00000000-0000-0000-0000-000000000000/"
    admin_pages = ["/admin/accounts/user/", "/admin/games/game/", f"/admin/games/game/{game.pk}/change/"]
    naming = ["/accounts/", "/accounts/password/change/", "/data/delete/", missing_game, *admin_pages]
    for page in ["/", "/games/", "/stats/", *naming]:
        text = guest.get(page, follow=True).text
        assert page not in naming or "&lt;img src=&quot;x&quot;&gt;" in text, page
        assert '<img src="x">' not in text, page


@given(st.text(st.characters(categories=["L", "N"])))
def test_capitals_never_make_another_name(name):
    assert username_key(name.upper()) == username_key(name)
