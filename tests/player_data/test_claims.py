"""A guest's games move to an account exactly once."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from accounts.models import Player, User
from accounts.players import claim_guest, guest_claimed
from accounts.visitors import GUEST_COOKIE
from crescent_site.storage import keys
from drivers.table import Table, log_in, sign_up
from drivers.vectors import winning_moves
from games.models import Game
from tests.support.accounts import try_password


@pytest.fixture
def copy_of(new_browser):
    """Another browser that holds the same guest token."""

    def copy(client):
        other = new_browser()
        other.cookies[GUEST_COOKIE] = client.cookies[GUEST_COOKIE].value
        return other

    return copy


def test_sign_up_brings_finished_and_unfinished_games(guest):
    Table(guest).play(winning_moves())
    unfinished = Table(guest, "/deal/2/").play("r")
    sign_up(guest)

    figures = guest.get("/stats.json").json()
    assert (figures["won"], figures["in_progress"], figures["win_rate"]) == (1, 1, 1)
    resumed = Table(guest, "/")
    assert resumed.state == unfinished.state
    assert resumed.play("undo").seq == 2


def test_login_adds_to_the_games_that_the_account_has(guest, member, user):
    own = Table(member).play("g+").game
    brought = Table(guest).play("r").game
    log_in(guest)
    games = Game.objects.owned_by(user.player_id).order_by("started_at")
    assert list(games.values_list("pk", "is_repeat")) == [(own.pk, False), (brought.pk, True)]


def test_another_device_resumes_the_game(guest, new_browser):
    table = Table(guest).play("g+ ie")
    sign_up(guest)
    phone = new_browser()
    log_in(phone)
    assert Table(phone, "/").state == table.state


def test_a_wrong_password_claims_nothing(guest, user):
    table = Table(guest).play("g+")
    try_password(guest, "wrong")
    assert table.game.player_id != user.player_id
    assert table.play("ie").seq == 2


def test_the_retired_token_opens_nothing(guest, copy_of):
    game = Table(guest).play("g+").game
    stale = copy_of(guest)
    token = stale.cookies[GUEST_COOKIE].value
    open_game, open_deal = Table(stale, game.get_absolute_url()), Table(stale, "/deal/2/")
    sign_up(guest)

    assert guest.cookies[GUEST_COOKIE].value == ""
    assert open_game.send("ie").status_code >= 400
    assert open_deal.send("r").status_code >= 400
    assert list(Game.objects.values_list("seq", flat=True)) == [1]
    assert stale.get(game.get_absolute_url()).status_code == 404
    assert stale.cookies[GUEST_COOKIE].value.split(":")[0] != token.split(":")[0]


def test_a_second_account_gets_nothing_from_the_same_token(guest, copy_of):
    table = Table(guest).play("g+")
    stale = copy_of(guest)
    sign_up(guest, "first")
    sign_up(stale, "second")
    assert table.game.player.user.username == "first"


def test_a_token_that_the_site_did_not_sign_claims_nothing(guest, new_browser):
    keys.accept_current_key()
    table = Table(guest).play("g+")
    owner = table.game.player_id
    other = new_browser()
    other.cookies[GUEST_COOKIE] = owner.hex
    sign_up(other)
    assert table.game.player_id == owner


def test_a_claim_that_fails_leaves_the_guest_whole(guest, user):
    table = Table(guest).play("g+")
    owner = table.game.player_id

    def fail(**arguments):
        raise RuntimeError

    guest_claimed.connect(fail)
    try:
        with pytest.raises(RuntimeError):
            claim_guest(owner, user)
    finally:
        guest_claimed.disconnect(fail)
    assert table.game.player_id == owner
    assert Player.objects.get(pk=owner).retired_at is None


@pytest.mark.django_db(transaction=True)
def test_of_logins_at_the_same_moment_one_gets_all_the_games(guest):
    for number in (1, 2, 3):
        guest_id = Table(guest, f"/deal/{number}/").play("r").game.player_id
    users = [User.objects.create_user(f"player{number}") for number in range(4)]
    together, winners = Barrier(len(users)), []

    def note(player_id, **arguments):
        winners.append(player_id)

    def claim(user):
        together.wait()
        try:
            claim_guest(guest_id, user)
        finally:
            connection.close()

    guest_claimed.connect(note)
    try:
        with ThreadPoolExecutor(len(users)) as pool:
            list(pool.map(claim, users))
    finally:
        guest_claimed.disconnect(note)
    (winner,) = winners
    assert Game.objects.owned_by(winner).count() == 3
