import pytest

from accounts.models import Player
from drivers.stored_games import store_game
from drivers.table import Table, post
from drivers.vectors import winning_moves
from games.models import SeenWin, ShareLink
from games.replay.sharing import share
from tests.support.replays import position_after, shown_position


@pytest.fixture
def game(user):
    user.username = "selene"
    user.save()
    return store_game(user.player_id, winning_moves())


def test_a_link_shows_the_replay_and_nothing_of_its_owner(member, guest, game):
    post(member, f"/games/{game.id}/share/")
    url = ShareLink.objects.get().get_absolute_url()
    assert url in member.get(f"/games/{game.id}/replay/").text
    page, record = guest.get(url + "?move=1"), guest.get(url + "record.txt")
    assert shown_position(page) == position_after("g+")
    assert '<meta name="robots" content="noindex">' in page.text
    assert record.text.startswith("Crescent 1\n")
    assert record["X-Robots-Tag"] == "noindex"
    for secret in (str(game.id), game.id.hex, str(game.player_id), game.player_id.hex, "selene"):
        assert secret not in f"{page.text}{page.headers}{record.text}{record.headers}"
    assert post(guest, url, {"move": "undo", "seq": game.seq}).url == url
    assert game.log.count() == game.seq


def test_sharing_twice_gives_one_link(member, game):
    panels = [post(member, f"/games/{game.id}/share/", headers={"HX-Request": "true"}) for _ in range(2)]
    assert all(ShareLink.objects.get().token in panel.text for panel in panels)


def test_a_revoked_link_never_comes_back(member, guest, game):
    old = share(game).get_absolute_url()
    post(member, f"/games/{game.id}/share/revoke/")
    post(member, f"/games/{game.id}/share/")
    assert guest.get(old).status_code == guest.get(old + "record.txt").status_code == 404
    assert guest.get(ShareLink.objects.get().get_absolute_url()).status_code == 200


def test_only_the_owner_shares_and_revokes(guest, game):
    assert post(guest, f"/games/{game.id}/share/").status_code == 404
    assert not ShareLink.objects.exists()
    share(game)
    assert post(guest, f"/games/{game.id}/share/revoke/").status_code == 404
    assert ShareLink.objects.exists()


def test_a_link_goes_with_its_account(guest, game, user):
    url = share(game).get_absolute_url()
    user.delete()
    assert guest.get(url).status_code == 404


def test_a_newcomer_who_watches_a_win_is_not_stored(guest, game):
    assert guest.get(share(game).get_absolute_url()).status_code == 200
    assert (Player.objects.count(), SeenWin.objects.count()) == (1, 0)


def test_opening_a_won_link_costs_nothing_until_the_player_agrees(guest, game):
    table, link = Table(guest).play("g+"), share(game).get_absolute_url() + "?move=9"
    asked = guest.get(link)
    assert "Watching the win counts as a hint in your game." in asked.text
    assert "replay-data" not in asked.text
    assert (table.game.hints, SeenWin.objects.count()) == (0, 0)
    for _ in range(2):
        assert "replay-data" in post(guest, link, follow=True).text
    assert (table.game.hints, SeenWin.objects.get().player_id) == (1, table.game.player_id)


def test_a_player_who_has_finished_the_deal_is_not_asked(guest, game):
    Table(guest).play("g+ resign")
    assert "replay-data" in guest.get(share(game).get_absolute_url()).text


def test_a_player_who_downloads_a_win_has_been_shown_it_once(guest, game):
    table = Table(guest).play("g+")
    for _ in range(2):
        guest.get(share(game).get_absolute_url() + "record.txt")
    assert (table.game.hints, SeenWin.objects.get().player_id) == (1, table.game.player_id)


def test_neither_ones_own_win_nor_anothers_loss_is_a_shown_win(member, guest, game):
    member.get(share(game).get_absolute_url())
    Table(guest).play("g+")
    guest.get(share(store_game(game.player_id, "g+ resign")).get_absolute_url())
    assert not SeenWin.objects.exists()
