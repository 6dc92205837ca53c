import pytest
from django.template.loader import render_to_string

from drivers.table import Table, post


def test_a_missing_page_is_in_the_sites_look(guest):
    response = guest.get("/no/such/page/")
    assert response.status_code == 404
    assert "There is no such page" in response.text
    assert "site/css/base.css" in response.text


def test_a_guest_who_opens_an_accounts_game_is_offered_the_way_back(guest, member):
    address = Table(member).play("g+").game.get_absolute_url()
    response = guest.get(address)
    assert response.status_code == 404
    assert f'href="/accounts/login/?next={address}"' in response.text


def test_opening_a_buttons_address_is_explained(guest):
    response = guest.get("/games/new/")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert "press the button again" in response.text


def test_a_login_offered_after_a_post_returns_to_a_page(guest, member):
    address = Table(member).play("g+").game.get_absolute_url()
    assert f'href="/accounts/login/?next={address}"' in post(guest, f"{address}share/").text


def test_a_stale_form_says_what_to_do(guest):
    response = guest.post("/preferences/", {"sound": "true"})
    assert response.status_code == 403
    assert "reload the page" in response.text


@pytest.mark.parametrize("status", [400, 403, 404, 405, 429, 500, 503])
def test_error_pages_need_no_request_and_no_database(status):
    page = render_to_string(f"{status}.html")
    assert "Back to the table" in page
    assert '<meta name="robots" content="noindex">' in page
