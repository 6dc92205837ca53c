from uuid import uuid4

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import Allowance, Player, User
from drivers.table import PASSWORD, Table, post, sign_up
from games.models import Game, HintEntry, LogEntry, Review, SeenWin, ShareLink
from games.play.seen import note_win_shown
from games.player_data import deletion
from games.rules import Record, RuleSet
from tests.support.histories import LOSS, store_game

URL = "/data/delete/"


def test_an_account_goes_with_all_that_is_its_own(member, user, monkeypatch):
    monkeypatch.setattr(deletion, "GAMES_PER_TRANSACTION", 2)
    others = store_game(uuid4(), LOSS)
    for _ in range(5):
        game = store_game(user.player_id, LOSS)
    HintEntry.objects.create(game=game, seq=0, kind="hint")
    Review.objects.create(game=game)
    link = ShareLink.objects.create(game=game)
    EmailAddress.objects.create(user=user, email="player@example.com")
    note_win_shown(user.player_id, Record(RuleSet.STANDARD, 1, ()))
    other_device = Client()
    other_device.force_login(user)

    response = post(member, URL, {"password": PASSWORD}, follow=True)

    assert "Your account and its games are deleted." in response.text
    assert not any(model.objects.exists() for model in (User, EmailAddress, HintEntry, Review, SeenWin))
    assert (Game.objects.get(), Player.objects.get().pk) == (others, others.player_id)
    assert LogEntry.objects.count() == len(LOSS)
    assert Client().get(link.get_absolute_url()).status_code == 404
    for client in (member, other_device):
        assert not client.get("/stats/").wsgi_request.user.is_authenticated


@pytest.mark.parametrize("data", [{}, {"password": "wrong"}, {"confirm": "on"}, {"password": "\0"}])
def test_without_the_password_nothing_is_deleted(member, user, data):
    store_game(user.player_id, LOSS)
    assert post(member, URL, data).context["form"].errors["password"]
    assert Game.objects.exists()


def test_the_page_only_asks(member, user):
    store_game(user.player_id, LOSS)
    assert "1 game." in member.get(URL, {"password": PASSWORD}).text
    assert member.post(URL, {"password": PASSWORD}).status_code == 403
    assert Game.objects.exists()


def test_guessing_the_password_is_limited(member):
    answers = [post(member, URL, {"password": f"guess {number}"}).text for number in range(40)]
    assert "Too many" in answers[-1]
    post(member, URL, {"password": PASSWORD})
    assert User.objects.exists()


def test_a_guest_erases_their_games_after_confirming_and_can_play_on(guest):
    open_tab = Table(guest).play("g+")
    assert "Nothing has been erased" in post(guest, URL).text
    assert Game.objects.exists()

    post(guest, URL, {"confirm": "on"}, follow=True)
    assert open_tab.send("ie").status_code == 404
    assert not Game.objects.exists()
    assert not Table(guest).play("g+").game.is_repeat


def test_a_guest_with_nothing_stored_can_confirm_too(guest):
    assert post(guest, URL, {"confirm": "on"}).status_code == 302
    assert not Player.objects.exists()


def test_allowances_from_the_time_as_a_guest_go_with_the_account(guest):
    guest_id = Table(guest).play("g+").game.player_id
    spent = Allowance.objects.get(key=f"new games:{guest_id}").refilled_at
    sign_up(guest)
    assert Allowance.objects.get(key__startswith="new games:").refilled_at == spent
    post(guest, "/data/delete/", {"password": PASSWORD})
    assert not Allowance.objects.filter(key__startswith="new games:").exists()
