"""With a service worker, the game opens and goes on with no connection."""

import pytest
from playwright.sync_api import expect

from drivers.board import COMMANDS, Board
from drivers.table import PASSWORD
from drivers.vectors import winning_moves
from drivers.waiting import wait_for
from games.models import Game, Status
from games.offline import manifest
from games.player_data.deletion import delete_player
from tests.support.board_games import logged, open_stored
from tests.support.devices import launch, log_in, until_cached, until_sent

WIN = winning_moves()
KEPT = """async () => {
    const texts = [JSON.stringify(localStorage)];
    for (const name of await caches.keys()) {
        texts.push(...(await (await caches.open(name)).keys()).map(({ url }) => url));
    }
    return texts.join();
}"""


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow", reduced_motion="reduce")


def test_a_journey_with_no_signal(page):
    page.add_init_script("navigator.storage.persist = async () => (window.askedToKeep = true)")
    board = open_stored(page, WIN[:-4])
    first = board.state("game")
    until_cached(page)
    board.play(WIN[-4:-3]).settle()
    assert not page.evaluate("window.askedToKeep")
    page.context.set_offline(True)

    shown = board.play(WIN[-3:-2]).shown_piles
    page.wait_for_function("() => window.askedToKeep")
    page.reload()
    assert board.shown_piles == shown
    assert launch(page, "/").shown_piles == shown
    board.press("hint").expect_notice("need a connection")
    board.play(WIN[-2:])
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()

    with page.expect_navigation():
        page.get_by_role("button", name="Next deal").click()
    second = board.play("r").state("game")
    # The page loads it lazily.
    page.evaluate("import('/static/games/offline/forms.js').then(() => {})")
    board.press("new")
    with page.expect_navigation():
        page.locator("#new-game [name=give_up]").click()
    assert board.state("game") not in (first, second)
    daily = launch(page, "/daily/").play("r").state("game")
    assert launch(page, "/").state("game") == daily

    page.goto("/games/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    expect(page.get_by_role("link", name="Today’s daily")).to_have_css("text-decoration-line", "none")
    page.context.set_offline(False)
    expect(page.locator(".game-row")).to_have_count(3)
    games = {str(game.id): (game.status, bool(game.daily_date)) for game in Game.objects.all()}
    assert games == {
        first: (Status.WON, False),
        second: (Status.GIVEN_UP, False),
        daily: (Status.PLAYING, True),
    }


def test_a_new_visitor_keeps_their_deal_and_switches_behind_a_failing_proxy(page, proxy):
    piles = Board(page).open("/").shown_piles
    page.wait_for_function("() => navigator.serviceWorker.controller && localStorage.manifest")
    proxy.state = "bad gateway"
    board = launch(page, "/").press("menu")
    assert board.shown_piles == piles
    page.locator("#switches [name=one_tap]").check()
    page.reload()
    expect(page.locator("#game[data-one-tap] #switches [name=one_tap]")).to_be_checked()

    proxy.state = "up"
    page.goto("/rules/")
    until_sent(page)
    page.goto("/preferences/")
    expect(page.locator("main [type=checkbox][name=one_tap]")).to_be_checked()
    page.locator("main [name=theme][value=contrast]").evaluate("(input) => input.click()")
    save = page.locator("main form:has([name=theme]) button.primary")
    page.context.set_offline(True)
    save.click()
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    page.context.set_offline(False)
    page.wait_for_url("/preferences/")
    page.locator("main [name=theme][value=contrast]").evaluate("(input) => input.click()")
    with page.expect_navigation():
        save.click()
    page.context.set_offline(True)
    launch(page, "/")
    expect(page.locator("html")).to_have_attribute("data-theme", "contrast")


def test_the_offline_page_leads_on_once_the_site_is_back(page, proxy):
    """The browser is online throughout, so no event tells the page."""
    Board(page).open("/")
    until_cached(page)
    proxy.state = "bad gateway"
    page.goto("/rules/")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()
    with page.expect_navigation():
        proxy.state = "up"
    expect(page.locator("h1")).to_have_text("How to play Crescent")


def test_a_daily_opens_on_its_day_and_says_when_that_has_passed(page):
    page.clock.install()
    today = Board(page).open("/daily/").play("r").settle().state("game")
    until_cached(page)
    tomorrow = page.evaluate("JSON.parse(localStorage.games).find((g) => g.day && g.status === 'new')")
    page.context.set_offline(True)
    assert launch(page, tomorrow["page"]).state("game") == today

    page.clock.fast_forward("24:00:00")
    expect(page.get_by_text("This daily’s day has passed.")).to_be_visible()
    assert launch(page, "/daily/").state("game") == tomorrow["id"]
    page.clock.fast_forward("24:00:00")
    expect(page.get_by_role("heading", name="No connection")).to_be_visible()


def test_only_a_request_tells_whether_the_site_is_there(page):
    """A computer with no network says that it is offline, though the site may run on it."""
    page.add_init_script("Object.defineProperty(navigator, 'onLine', {value: false})")
    board = Board(page).open().press("hint")
    expect(page.locator("#coach [data-hint]")).to_be_visible()
    board.play("g+").settle()
    page.context.set_offline(True)
    board.press("hint")
    expect(page.locator("#coach")).to_have_text("Hints need a connection.")


def test_a_hint_that_waits_for_a_move_says_so_when_the_move_fails(page):
    board, held = Board(page).open(), []
    page.route(COMMANDS, lambda route: held.append(route))
    board.play("g+").press("hint")
    wait_for(lambda: page.title() and held, "the move to leave")
    held[0].abort()
    board.expect_notice("Hints need a connection.")


def test_a_new_release_replaces_the_cache_and_loses_no_move(page, monkeypatch):
    board = Board(page).open().play(WIN[:1]).settle()
    until_cached(page)
    old = page.evaluate("caches.keys()")
    page.route("**/commands/", lambda route: route.abort())
    shown = board.play(WIN[1:3]).shown_piles

    monkeypatch.setattr(manifest, "release", lambda: "the next")
    page.reload()
    until_cached(page)
    assert set(old).isdisjoint(page.evaluate("caches.keys()"))
    page.context.set_offline(True)
    assert launch(page, "/").shown_piles == shown
    page.unroute("**/commands/")
    page.context.set_offline(False)
    until_sent(page)
    assert logged() == WIN[:3]


def delete_account(page):
    page.goto("/data/delete/")
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.locator("main button.danger").click()


def delete_elsewhere(page):
    page.context.route(COMMANDS, lambda route: route.abort())
    Board(page).play(WIN[1:2])
    expect(page.locator("#connection")).to_contain_text("1 move to save")
    page.goto("about:blank")
    player = Game.objects.get().player_id
    delete_player(player)
    page.goto("/rules/")
    page.wait_for_function("(player) => !localStorage.manifest.includes(player)", arg=player.hex)


@pytest.mark.parametrize("leave", [delete_account, delete_elsewhere])
def test_the_device_keeps_nothing_of_a_deleted_account(page, user, leave):
    log_in(page, then="/deal/1/")
    game = Board(page).play(WIN[:1]).settle().state("game")
    until_cached(page)
    assert game in page.evaluate(KEPT)
    leave(page)
    wait_for(lambda: game not in page.evaluate(KEPT), "the device to forget the game")
    assert user.player_id.hex not in page.evaluate(KEPT)
    assert "forget" not in page.evaluate("document.cookie")
