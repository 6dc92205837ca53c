import json

from playwright.sync_api import expect

from accounts.models import User
from drivers.board import Board
from drivers.table import PASSWORD
from games.models import Game
from tests.support.axe import violations
from tests.support.histories import LOSS, store_game
from tests.support.replay_driver import log_in


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return started.value.path().read_text(encoding="utf-8-sig")


def test_a_guest_downloads_their_game_then_erases_it(page):
    Board(page).open().play("g+ r").settle()
    page.goto("/stats/")
    page.get_by_role("link", name="Download or delete your data").click()
    assert str(Game.objects.get().id) in download(page, "Download CSV")
    (game,) = json.loads(download(page, "Download JSON"))["games"]
    assert [entry["command"] for entry in game["log"]] == ["g+", "r"]
    assert violations(page) == []

    page.get_by_role("link", name="Erase games").click()
    page.get_by_label("Erase all my games for good").check()
    assert violations(page) == []
    page.get_by_role("button", name="Erase my games").click()
    expect(page.get_by_text("Your games are erased.")).to_be_visible()
    assert not Game.objects.exists()


def test_an_account_is_deleted_with_its_password(phone, member, user, live_server):
    store_game(user.player_id, LOSS)
    log_in(phone, member, live_server).goto("/data/delete/")
    password, button = phone.get_by_label("Password"), phone.get_by_role("button", name="Delete my account")
    password.fill("a wrong guess")
    button.tap()
    expect(phone.get_by_text("Incorrect password")).to_be_visible()
    assert violations(phone) == []
    password.fill(PASSWORD)
    button.tap()
    expect(phone.get_by_text("Your account and its games are deleted.")).to_be_visible()
    assert (User.objects.count(), Game.objects.count()) == (0, 0)
