"""The board at any zoom and font size, in any colours, translated, and for either hand."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageStat
from playwright.sync_api import expect

from drivers.board import Board
from tests.support.board_games import logged, open_stored
from tests.support.colours import style, too_faint
from tests.support.hit_test import WINDOWS, covered


def font_size(locator):
    return float(style(locator.first, "fontSize").removesuffix("px"))


def choose(page, label):
    page.goto("/preferences/")
    page.get_by_label(re.compile(rf"^\s*{label}")).check()
    page.get_by_role("button", name="Save preferences").click()
    expect(page.get_by_text("Your preferences are saved.")).to_be_visible()


def test_what_is_seen_is_what_is_hit_up_to_400_percent(new_page):
    page = new_page(reduced_motion="reduce")
    board = open_stored(page)
    zoomed = [(1366 // zoom, 650 // zoom) for zoom in (2, 3, 4)]
    assert covered(page, windows=zoomed) == []
    board.resize(1366 // 4, 650 // 4).play("ie").tap('[data-action="undo"]').settle()
    assert logged() == ["g+", "ie", "undo"]


def test_text_follows_the_browsers_font_size(page):
    # Wide enough to keep the same arrangement at both sizes.
    page.set_viewport_size({"width": 2000, "height": 900})
    open_stored(page, "r")
    texts = [page.locator(each) for each in (".status", ".facts", "#clock", ".tool", ".site-nav a")]
    before = [font_size(text) for text in texts]
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    expect(page.locator("html")).to_have_css("font-size", "24px")
    assert [font_size(text) for text in texts] == pytest.approx([size * 1.5 for size in before])
    assert covered(page, windows=WINDOWS[1::2]) == []


def test_on_a_4k_screen_the_controls_grow_with_the_cards(new_page):
    page = open_stored(new_page(reduced_motion="reduce", viewport={"width": 1920, "height": 1080})).page

    def sizes():
        parts = [page.locator(each).first for each in (".pile .card", ".tool", ".tool .icon", ".site-nav a")]
        texts = [page.locator(each) for each in (".status", ".facts", ".tool")]
        return [part.bounding_box()["height"] for part in parts] + [font_size(text) for text in texts]

    full_hd = sizes()
    assert covered(page, windows=[(3840, 2160), (3840, 2160, "rows")]) == []
    assert sizes() == pytest.approx([size * 2 for size in full_hd], rel=0.05)


def test_large_print_enlarges_every_rank_at_once_and_is_kept(new_page):
    page = new_page(viewport={"width": 1024, "height": 768}, reduced_motion="reduce")
    board, ranks = open_stored(page), page.locator("[data-rank]")
    assert font_size(ranks) == 19
    with page.expect_response("**/preferences/"):
        board.press("menu").page.get_by_role("switch", name="Large print").check()
    assert font_size(ranks) >= 29
    page.reload()
    assert min(ranks.evaluate_all("(all) => all.map((b) => parseFloat(getComputedStyle(b).fontSize))")) >= 29
    assert covered(page, windows=WINDOWS[::2]) == []


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_under_forced_colours_suits_marks_and_focus_stay_clear(new_page, scheme):
    page = new_page(forced_colors="active", color_scheme=scheme, reduced_motion="reduce")
    board = open_stored(page)
    board.spot("i").focus()
    page.keyboard.press("Enter")
    target = board.spot("e").locator(".card").last
    rings = [style(board.spot("i"), "outlineColor"), style(target, "outlineColor")]
    assert [style(each, "outlineStyle") for each in (board.spot("i"), target)] == ["solid", "dashed"]
    assert too_faint(page, rings, ["Canvas"], 3) == {}
    inks = [style(page.locator(f".card.{suit}").first, "color") for suit in ("hearts", "spades")]
    assert inks[0] != inks[1]
    assert too_faint(page, inks, [style(target, "backgroundColor")], 4.5) == {}


def mean_colour(element):
    return ImageStat.Stat(Image.open(BytesIO(element.screenshot())).convert("RGB")).mean


def test_a_darkening_browser_or_extension_leaves_the_cards_alone(new_page):
    page = new_page(color_scheme="dark", reduced_motion="reduce")
    choose(page, "Light")
    pile = open_stored(page).spot("a")
    # The pictures on the cards arrive after the page has loaded.
    page.wait_for_load_state("networkidle")
    before = mean_colour(pile)
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    # Two drawings of one picture may differ at its edges; darkening would take off over a hundred.
    assert mean_colour(pile) == pytest.approx(before, abs=2)
    expect(page.locator("meta[name=darkreader-lock]")).to_have_count(1)


def test_a_translator_may_rewrite_the_words_and_no_card(page):
    translatable = "(all) => [...new Set(all.map((each) => each.translate))]"
    Board(page).open().play("g+ ie r").settle()
    assert page.locator(":is(.pile, .foundation) > .card").evaluate_all(translatable) == [False]
    assert page.locator(".status, .tool").evaluate_all(translatable) == [True]
    page.goto("/strategy/")
    assert page.locator(".card, .card-name").evaluate_all(translatable) == [False]


def test_the_controls_are_mirrored_for_a_left_hand(phone):
    def places():
        board = open_stored(phone, touch=True)
        return [board.centre(f'[data-action="{name}"]')[0] for name in ("undo", "hint", "reshuffle", "menu")]

    right_handed = places()
    choose(phone, "Left-handed")
    assert places() == pytest.approx([390 - x for x in right_handed], abs=1)
