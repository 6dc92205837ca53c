from playwright.sync_api import expect

from drivers.board import Board
from drivers.stored_games import store_game
from drivers.vectors import winning_moves
from tests.support.axe import violations
from tests.support.replay_driver import log_in


def test_a_challenge_between_two_browsers(page, phone, member, user, live_server):
    log_in(page, member, live_server).goto(store_game(user.player_id, winning_moves()).get_absolute_url())
    page.get_by_role("link", name="Challenge a friend").click()
    page.get_by_label("Your name").fill("Luna")
    page.get_by_role("button", name="Make the link").click()

    phone.goto(page.locator("#share-text").inner_text())
    expect(phone.get_by_role("heading", name="Luna challenges you")).to_be_visible()
    phone.get_by_label("Your name").fill("Sol")
    phone.get_by_role("button", name="Play this deal").tap()
    phone.wait_for_url("**/games/**")
    board = Board(phone).open(phone.url)
    board.play("g+ ie i-")
    expect(phone.locator("#target")).to_contain_text("To beat: a win in")
    board.press("menu")
    board.press("resign")
    phone.locator("#give-up").get_by_role("button", name="End game").tap()
    phone.get_by_role("link", name="Compare your results").tap()

    expect(phone.get_by_role("heading", name="Your friend won it, and you did not.")).to_be_visible()
    expect(phone.locator("#comparison .chart-line")).to_have_count(2)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert violations(phone) == []
    page.reload()
    expect(page.get_by_role("row", name="Cards home 104 10")).to_be_visible()
