"""A browser that is too old for the board's scripts and layout plays through the plain forms."""

import re

from playwright.sync_api import expect

from drivers.board import Board
from games.models import Game
from tests.support.board_games import logged

WITHOUT_NEW_FEATURES = """
delete CSS.registerProperty; delete HTMLElement.prototype.showPopover; delete window.HTMLDialogElement"""
TOO_NEW = re.compile(
    r"(?<=@)(?:layer|container|property)|color-mix|sqrt|"
    r"(?<=\d)(?:dvh|svh|cq[wh])|popover-open|has(?=\()"
)
COVERED = """(ranks) => ranks.filter((rank) => {
    rank.scrollIntoView({block: "center"});
    const {x, y, width, height} = rank.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return height < 15 || !rank.parentElement.contains(hit);
}).map((rank) => rank.parentElement.dataset.card)"""


def as_an_old_browser_reads_it(route):
    """What it does not know, it drops: here, by a name that no browser knows."""
    sheet = route.fetch()
    route.fulfill(response=sheet, body=TOO_NEW.sub("unknown", sheet.text()))


def test_an_old_browser_gets_a_plain_board_that_plays(browser, live_server, transactional_db):
    # Not the usual page, which fails on a refused script: here the page refuses them itself.
    with browser.new_context(base_url=live_server.url, viewport={"width": 360, "height": 640}) as context:
        context.add_init_script(WITHOUT_NEW_FEATURES)
        context.route("**/*.css", as_an_old_browser_reads_it)
        page = context.new_page()
        board = Board(page).open()
        expect(page.get_by_text("This browser is too old")).to_be_visible()
        assert page.evaluate("typeof htmx") == "undefined"
        expect(page.locator("[data-rank]")).to_have_count(96)
        assert page.locator("[data-rank]").evaluate_all(COVERED) == []
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        expect(page.locator('#menu a[href="/stats/"]')).to_be_visible()
        expect(page.locator("[data-card=JD]").first).to_have_css("color", "rgb(184, 29, 45)")
        expect(page.locator(".js-only:visible, dialog:visible")).to_have_count(0)

        for target in (board.spot("g"), board.spot("S+"), page.locator('[data-action="reshuffle"]')):
            with page.expect_navigation():
                target.click()
        assert logged() == ["g+", "r"]

        page.locator('[data-action="resign"]').click()
        with page.expect_navigation():
            page.locator("#give-up [value=resign]").click()
        assert Game.objects.get().status == "given-up"
        expect(page.locator("#ending")).to_be_visible()
