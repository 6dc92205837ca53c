import pytest
from django.contrib import admin
from django.urls import reverse

from accounts.models import Player, User
from drivers.table import PASSWORD, Table, log_in, post
from games.models import Game, LogEntry
from tests.support.accounts import logged_in_as, try_password

GAMES = "/admin/games/game/"
LISTS = [f"/admin/{model._meta.app_label}/{model._meta.model_name}/" for model in admin.site._registry]


@pytest.fixture
def keeper(new_browser):
    client = new_browser()
    client.force_login(User.objects.create_superuser("keeper", password=PASSWORD))
    return client


@pytest.fixture
def game(member):
    return Table(member).play("g+ ie undo").game


def listed(client, page, **query):
    return list(client.get(page, query).context["cl"].result_list)


def test_only_staff_get_in(guest, member, keeper):
    assert member.get("/admin/", follow=True).status_code == 403
    assert guest.get("/admin/", follow=True).redirect_chain[-1][0].startswith("/accounts/login/")
    log_in(guest, "keeper")
    assert guest.get("/admin/").status_code == 200


@pytest.mark.parametrize("search", ["", "player", "月", "\0", "9" * 40])
def test_every_list_opens_and_searches(keeper, game, search):
    for page in LISTS:
        assert keeper.get(page, {"q": search}, follow=True).status_code == 200, page


def test_a_game_is_found_by_username_player_or_id(keeper, game, guest):
    other = Table(guest).play("r").game
    assert set(listed(keeper, GAMES)) == {game, other}
    for search in ("PLAYER", game.player_id, game.pk):
        assert listed(keeper, GAMES, q=search) == [game]


def test_a_game_shows_its_record_and_leads_to_its_log(keeper, game):
    page = keeper.get(f"{GAMES}{game.pk}/change/").text
    assert "Moves: g+" in page
    assert f"/admin/games/logentry/?q={game.pk}" in page
    entries = listed(keeper, "/admin/games/logentry/", q=game.pk)
    assert [entry.command for entry in entries] == ["g+", "ie", "undo"]
    assert keeper.get(f"/admin/games/logentry/{entries[0].pk}/change/").status_code == 200


def test_games_cannot_be_changed_there(keeper, game):
    for action in (f"{game.pk}/change/", f"{game.pk}/delete/", "add/"):
        assert post(keeper, GAMES + action, {"status": "won", "post": "yes"}).status_code == 403


def test_the_list_of_games_makes_no_query_for_each_row(keeper, member, django_assert_max_num_queries):
    for number in range(1, 11):
        Table(member, f"/deal/{number}/").play("r")
    with django_assert_max_num_queries(6):
        assert len(listed(keeper, GAMES)) == 10


def test_staff_add_a_user_who_can_play(keeper, guest):
    fields = {"username": "चन्द्रमा", "usable_password": "true", "password1": PASSWORD, "password2": PASSWORD}
    post(keeper, "/admin/accounts/user/add/", fields)
    log_in(guest, "चन्द्रमा")
    assert Table(guest).play("g+").game.player.user.username == "चन्द्रमा"


def test_staff_rename_a_user_but_not_to_a_taken_name(keeper, user, guest):
    page = reverse("admin:accounts_user_change", args=[user.pk])
    assert "That username is taken." in post(keeper, page, {"username": "KEEPER", "is_active": "on"}).text
    post(keeper, page, {"username": "Селена", "is_active": "on"})
    log_in(guest, "селена")
    assert logged_in_as(guest) == "Селена"


def test_staff_set_a_forgotten_password(keeper, user, guest):
    fields = {"usable_password": "true", "password1": "new-moon-rising", "password2": "new-moon-rising"}
    post(keeper, f"/admin/accounts/user/{user.pk}/password/", fields)
    assert try_password(guest, "new-moon-rising").status_code == 302


def test_deleting_a_user_warns_of_their_games_and_takes_them(keeper, user, game):
    page = reverse("admin:accounts_user_delete", args=[user.pk])
    assert "Every game of theirs" in keeper.get(page).text
    post(keeper, page, {"post": "yes"})
    assert not Player.objects.filter(pk=user.player_id).exists()
    assert (Game.objects.count(), LogEntry.objects.count()) == (0, 0)
