import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from games.models import Review, Slip
from games.stats.page.terms import Term
from tests.support.axe import violations
from tests.support.histories import LOSS, UNFINISHED, WIN, store_game
from tests.support.replay_driver import log_in

EVERY_PART = "/stats/?part=all"
SIDEWAYS_OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"


@pytest.fixture
def visit(member, live_server):
    def open_on(page, url="/stats/"):
        log_in(page, member, live_server).goto(url)
        return page

    return open_on


@pytest.fixture
def six_games(user, transactional_db):
    """Three given up and three won, ten days apart, so that every chart has something to draw."""
    start = timezone.now() - timedelta(days=51)
    for index, commands in enumerate([LOSS, WIN, LOSS, LOSS, WIN, WIN]):
        game = store_game(
            user.player_id,
            commands,
            deal=1 if commands is WIN else 2,
            start=start + timedelta(days=10 * index),
            level=("easy", "hard")[index % 2],
        )
        if commands is LOSS:
            Review.objects.create(game=game, finished_at=game.ended_at, stage=0, mistake="reshuffle")
            move = {"move": 1, "position": str(game.start_position), "played": "r", "kind": "early-reshuffle"}
            Slip.objects.create(game=game, **move, before=0.9, after=0.2, better_chances=0.9)


def open_fold(page, name):
    # A part that arrives above the fold would move it from under the click.
    expect(page.locator(".htmx-request")).to_have_count(0)
    page.locator("summary", has_text=name).click()
    return page


def points_of(page, term):
    return page.get_by_role("group", name=term.title, exact=True).get_by_role("img")


def shown_tip(page):
    return page.locator(".chart-tip:visible")


def test_the_figures_fill_the_first_screen_and_a_value_shows_on_hover(page, visit, six_games):
    visit(page).set_viewport_size({"width": 1280, "height": 640})
    expect(page.locator(".overview")).to_be_in_viewport(ratio=1)
    points = points_of(page, Term.WIN_RATE_TREND)
    expect(shown_tip(page)).to_have_count(0)
    points.nth(3).hover()
    expect(shown_tip(page)).to_have_text(re.compile(r"Games 1 to 4.*25%.*1 of 4", re.DOTALL))
    page.mouse.move(0, 0)
    expect(shown_tip(page)).to_have_count(0)


def test_a_chart_is_one_tab_stop_whose_values_the_arrows_walk(page, visit, six_games):
    visit(page, EVERY_PART).get_by_role("button", name=Term.WIN_RATE_TREND.title).focus()
    for key, text in [
        ("Tab", "0 of 1"),
        ("ArrowRight", "1 of 2"),
        ("End", "3 of 6"),
        ("ArrowLeft", "2 of 5"),
    ]:
        page.keyboard.press(key)
        expect(shown_tip(page)).to_contain_text(text)
    page.keyboard.press("Escape")
    expect(shown_tip(page)).to_have_count(0)
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name=Term.CARDS_HOME_TREND.title)).to_be_focused()


def test_a_tap_shows_each_value_within_a_phones_screen(phone, visit, six_games):
    visit(phone, EVERY_PART)
    groups = phone.locator("[data-chart-points]").all()
    assert len(groups) == 6
    for group in groups:
        points = group.locator("[tabindex]")
        for point in (points.first, points.last):
            point.tap()
            expect(point.locator(".chart-tip")).to_be_visible()
            box = shown_tip(phone).bounding_box()
            assert 0 <= box["x"] <= 390 - box["width"]
    assert phone.evaluate(SIDEWAYS_OVERFLOW) == 0


def test_screen_readers_get_each_chart_as_a_table(page, visit, six_games):
    rows = visit(page, EVERY_PART).get_by_role("table", name=Term.LEVELS.title).get_by_role("row")
    expect(rows).to_contain_text(["Level", "Easy33% (1 of 3", "Hard67% (2 of 3"])


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_definition_is_one_click_away(request, visit, six_games, device):
    page = visit(request.getfixturevalue(device))
    for name in ("Records", "Calendar"):
        open_fold(page, name)
    for term in (Term.WIN_RATE, Term.TOTAL_TIME, Term.RESHUFFLES_USED, Term.DAYS):
        definition = page.get_by_text(term.definition)
        expect(definition).to_be_hidden()
        page.get_by_role("button", name=term.title, exact=True).click()
        expect(definition).to_be_in_viewport(ratio=0.99)
        page.keyboard.press("Escape")
        expect(definition).to_be_hidden()


def test_filters_apply_at_once_and_survive_a_reload(page, visit, six_games):
    expect(open_fold(visit(page), "Records").get_by_text("3 of 6 won", exact=True).first).to_be_visible()
    page.get_by_label("Period").select_option("month")
    expect(page.locator("#records").get_by_text("2 of 3 won").first).to_be_visible()
    expect(page.locator(".own-figures").get_by_text("2 of 3 won")).to_be_visible()
    expect(page.locator("#stats-status")).to_have_text("Figures for 3 games.")
    page.reload()
    expect(page.get_by_label("Period")).to_have_value("month")
    page.get_by_label("Rules", exact=True).select_option("classic")
    page.get_by_role("link", name="Show all games").click()
    expect(page.locator(".own-figures").get_by_text("3 of 6 won")).to_be_visible()


def test_filters_and_definitions_work_without_javascript(new_page, visit, six_games):
    page = visit(new_page(java_script_enabled=False))
    page.get_by_label("Level", exact=True).first.select_option("hard")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.locator(".own-figures").get_by_text("2 of 3 won")).to_be_visible()
    open_fold(page, "Records").locator("#records").get_by_role("link", name="Show this part").click()
    expect(page.get_by_label("Level", exact=True)).to_have_value("hard")
    page.get_by_role("button", name=Term.CLEAN_WINS.title).click()
    expect(page.get_by_text(Term.CLEAN_WINS.definition)).to_be_visible()


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_full_page_is_accessible(request, visit, six_games, device):
    page = visit(request.getfixturevalue(device))
    for name in ("Records", "Reviews", "Calendar"):
        open_fold(page, name)
    expect(page.get_by_text("Show this part")).to_have_count(0)
    assert violations(page) == []
    assert page.evaluate(SIDEWAYS_OVERFLOW) == 0


def test_the_first_games_leave_an_accessible_page(phone, visit, user):
    expect(visit(phone).get_by_role("link", name="Play a deal")).to_be_in_viewport()
    assert violations(phone) == []
    for commands in (UNFINISHED, WIN):
        store_game(user.player_id, commands)
        phone.reload()
        assert violations(phone) == []
        assert phone.evaluate(SIDEWAYS_OVERFLOW) == 0
