"""Accounts and preferences as a player meets them."""

import pytest
from playwright.sync_api import expect

from drivers.board import Board
from drivers.table import PASSWORD


def submit(page, button):
    with page.expect_navigation():
        page.get_by_role("button", name=button).click()


def log_in(page, username, at="/accounts/login/"):
    page.goto(at)
    page.get_by_label("Username or email").fill(username)
    page.get_by_label("Password").fill(PASSWORD)
    submit(page, "Log in")


def test_the_back_button_shows_nothing_after_logout(page, django_user_model):
    django_user_model.objects.create_user("Селена", password=PASSWORD)
    board = Board(page).open("/deal/1/")
    board.play("g+")
    board.settle()
    log_in(page, "селена")
    page.goto("/games/")
    expect(page.locator("main")).to_contain_text("In progress")
    page.get_by_role("link", name="Account").click()
    expect(page.get_by_role("heading", name="Селена")).to_be_visible()
    submit(page, "Log out")

    for _ in range(2):
        page.go_back()
        expect(page.locator(".nav-account")).to_have_text("Log in")
        expect(page.locator("body")).not_to_contain_text("Селена")
    assert page.url.endswith("/games/")
    expect(page.locator("main a[href*='/replay/']")).to_have_count(0)


@pytest.mark.parametrize("scripts", [True, False])
def test_the_preferences_page_changes_the_board(new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto("/preferences/")
    page.get_by_label("Two rows").check()
    page.get_by_label("Show the clock").uncheck()
    submit(page, "Save preferences")
    expect(page.get_by_role("status")).to_have_text("Your preferences are saved.")
    page.goto("/")
    expect(page.locator("#game")).to_have_attribute("data-layout", "rows")
    expect(page.locator("#clock")).to_be_hidden()


def test_the_device_tells_the_site_its_time_zone(new_page):
    page = new_page(timezone_id="Pacific/Auckland")
    page.goto("/rules/")
    page.goto("/preferences/")
    expect(page.locator("main")).to_contain_text("(Pacific/Auckland)")


def test_the_admin_works_under_the_content_security_policy(page, django_user_model):
    keeper = django_user_model.objects.create_superuser("keeper", password=PASSWORD)
    board = Board(page).open("/deal/1/")
    board.play("g+")
    board.settle()
    log_in(page, "keeper", at="/admin/")
    page.goto("/admin/games/game/")
    page.get_by_role("link", name="Deal 1 (standard)").click()
    expect(page.locator("pre")).to_contain_text("Moves: g+")
    page.goto(f"/admin/accounts/user/{keeper.pk}/change/")
    page.get_by_label("Email address").fill("keeper@example.org")
    submit(page, "Save and continue editing")
    expect(page.locator(".messagelist")).to_contain_text("was changed successfully")
