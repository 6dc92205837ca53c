import re

import pytest
from playwright.sync_api import expect

from drivers.stored_games import long_line, store_game
from drivers.vectors import winning_moves
from games.models import Game
from games.rules import RuleSet, deal, line_opening_with
from tests.support.axe import violations
from tests.support.replay_driver import Viewer, log_in
from tests.support.replays import lines_along, position_after, wandering_log

WIN = winning_moves()
DETOUR = "g+ r r undo:2 ie i-"

SEEK_EVERYWHERE = """(numbers) => numbers.map((number) => {
    const slider = document.querySelector("[type=range]");
    slider.value = number;
    slider.dispatchEvent(new Event("input"));
    return document.querySelector(".replay").dataset.position;
})"""


@pytest.fixture
def watch(page, member, user, live_server):
    def open_replay(commands, query="", on=page, **options):
        game = store_game(user.player_id, commands, **options)
        return Viewer(log_in(on, member, live_server)).open(f"/games/{game.id}/replay/{query}")

    return open_replay


def test_buttons_keys_slider_list_and_chart_all_seek(page, watch):
    viewer = watch(WIN)
    assert violations(page) == []
    viewer.go("next")
    viewer.expect_position(position_after("g+"))
    expect(page.locator("[data-announcer]")).to_have_text(
        "1: 2 of spades to its up foundation. 9 cards home."
    )

    for key, number in [("ArrowRight", 2), ("Shift+ArrowRight", 12), ("ArrowLeft", 11), ("End", len(WIN))]:
        page.keyboard.press(key)
        viewer.expect_position(position_after(WIN[:number]))
    expect(page.get_by_role("button", name="Explore from here")).to_be_disabled()

    viewer.slider.fill("70")
    page.keyboard.press("ArrowRight")
    viewer.expect_step(71)
    page.locator('.move-list [data-step="69"]').click()
    viewer.expect_position(position_after(WIN[:69]))
    page.locator(".home-chart-mark").first.click()
    viewer.expect_step(WIN.index("r") + 1)
    page.locator(".chart-plot").click()
    viewer.expect_step(len(WIN) // 2)

    expect(page).to_have_url(re.compile(rf"\?move={len(WIN) // 2}$"))
    page.reload()
    viewer.ready().expect_position(position_after(WIN[: len(WIN) // 2]))


def test_every_step_of_a_wandering_game_matches_the_server(page, watch):
    start = line_opening_with(deal(3, RuleSet.CLASSIC), ())
    commands = [*winning_moves(3, "classic")[:100]]
    *_, line = lines_along(start, commands)
    commands += [*wandering_log(1, 150, line), "resign"]
    expected = [str(line.position) for line in lines_along(start, commands)]
    viewer = watch(commands, "?view=all", deal=3, rules="classic")
    numbers = [number * 37 % len(expected) for number in range(len(expected))]
    assert page.evaluate(SEEK_EVERYWHERE, numbers) == [expected[number] for number in numbers]
    viewer.expect_position(expected[numbers[-1]])


def stop_the_clock(page):
    page.clock.install(time=0)
    page.clock.pause_at(60)


def test_play_keeps_the_chosen_speed_and_stops_at_the_end(page, watch):
    stop_the_clock(page)
    viewer = watch(WIN[:8])
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    viewer.expect_step(2)
    page.get_by_role("button", name="Pause").click()
    page.clock.run_for(5000)
    viewer.expect_step(2)

    page.get_by_label("Speed").select_option("4")
    page.get_by_role("button", name="Play", exact=True).click()
    page.clock.run_for(1000)
    viewer.expect_step(7)
    page.clock.run_for(1000)
    viewer.expect_position(position_after(WIN[:8]))
    page.get_by_role("button", name="Play", exact=True).click()
    viewer.expect_step(0)


def test_the_players_own_pace_cuts_a_long_think_short(page, watch):
    stop_the_clock(page)
    viewer = watch(WIN[:4], seconds=(3, 600, 1))
    page.get_by_label("Speed").select_option(label="As played")
    page.get_by_role("button", name="Play", exact=True).click()
    for milliseconds, number in [(2900, 1), (200, 2), (4800, 2), (200, 3)]:
        page.clock.run_for(milliseconds)
        viewer.expect_step(number)


def test_playing_on_from_inside_an_undone_branch(page, watch):
    viewer = watch(DETOUR)
    viewer.go("next")
    page.get_by_role("link", name="With undos").click()
    page.wait_for_url(re.compile(r"\?view=all&move=1$"))
    viewer.ready().slider.fill("3")
    expect(page.locator(".move-list [data-undone]")).to_have_text([re.compile("Reshuffle")] * 2)
    assert violations(page) == []
    expect(page.get_by_role("link", name="Last try")).to_have_attribute("href", re.compile(r"\?move=1$"))
    page.get_by_role("button", name="Explore from here").click()
    page.get_by_role("button", name="Explore anyway").click()
    page.get_by_role("button", name="Play on as practice").click()
    page.wait_for_url(re.compile(r"/games/[^/]+/$"))
    assert Game.objects.get(is_practice=True).position == position_after("g+ r r")


def test_a_long_list_holds_few_rows_and_scrolls_to_any(page, watch):
    line = long_line(2000)
    viewer = watch(line, "?move=1500")
    expect(page.locator(".move-list [aria-current]")).to_be_in_viewport()
    page.locator(".move-list").evaluate("(list) => list.scrollTo(0, list.scrollHeight)")
    page.locator('.move-list [data-step="2000"]').click()
    viewer.expect_position(position_after(line))
    assert page.locator(".move-list li").count() < 60


def test_a_review_colours_the_final_line_but_not_its_detours(page, watch):
    viewer = watch(DETOUR, "?view=all")
    page.locator(".replay-review").evaluate(
        "(panel, html) => { panel.innerHTML = html; }",
        """<span hidden data-stretch="winnable" data-from="0" data-to="1"></span>
        <span hidden data-stretch="lost" data-from="2" data-to="3"></span>
        <span hidden data-turning-point="2"></span>
        <a href="?move=2" data-seek="2">There</a>""",
    )
    expect(page.locator("[data-stretches] rect")).to_have_count(3)
    verdicts = page.locator(".move-list a").evaluate_all("(rows) => rows.map((row) => row.dataset.verdict)")
    assert verdicts == ["winnable", "winnable", None, None, "winnable", "lost", "lost"]
    expect(page.locator(".move-list [data-turning]")).to_have_attribute("data-step", "5")
    page.get_by_role("link", name="There").click()
    viewer.expect_step(5)


def test_a_phone_shows_board_and_controls_together(phone, watch):
    viewer = watch([*WIN[:20], "undo"], on=phone)
    for part in (".stage", "#transport"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    assert phone.evaluate("document.documentElement.scrollWidth") == 390
    assert violations(phone) == []
    more = phone.get_by_role("link", name="Moves and chart")
    expect(more).to_be_in_viewport(ratio=0.9)
    more.tap()
    expect(phone.locator(".move-list")).to_be_in_viewport(ratio=0.99)
    phone.locator('.move-list [data-step="3"]').tap()
    viewer.expect_position(position_after(WIN[:3]))
    expect(phone.locator(".stage")).to_be_in_viewport(ratio=0.99)


def test_it_steps_without_javascript(new_page, member, user, live_server):
    page = log_in(new_page(java_script_enabled=False), member, live_server)
    page.goto(f"/games/{store_game(user.player_id, WIN).id}/replay/")
    shown = page.locator(".replay")
    page.get_by_role("link", name="Step forward").click()
    expect(shown).to_have_attribute("data-position", position_after("g+"))
    page.get_by_role("slider").fill("50")
    page.get_by_role("button", name="Go").click()
    expect(shown).to_have_attribute("data-position", position_after(WIN[:50]))
    expect(page.locator(".move-list [aria-current]")).to_be_in_viewport()
    page.locator(".home-chart-link").last.click()
    expect(shown).to_have_attribute("data-position", position_after(WIN))
