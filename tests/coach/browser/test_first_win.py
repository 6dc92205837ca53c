"""A new visitor on a phone wins by greedy play and the main buttons alone."""

from random import Random

import pytest
from playwright.sync_api import expect

from drivers.board import DOUBLE_TAP_MS
from drivers.coaching import wait_until_ready
from drivers.greedy import greedy_turn
from drivers.servers import Worker
from games.coach.analysis.traps import has_trap
from games.models import Game
from games.play import dealing
from games.rules import finishing_line, is_dead_end, parse_position, replay
from tests.support.coached_board import CoachedBoard

pytestmark = pytest.mark.process

GENTLE, EASY = 1_000_000_863, 280_142
"""Greedy play traps a card in the first, and loses the second late."""


def play_to_a_win(board, *, is_warned):
    """Returns the help that it took. A warning is heeded once: a greedy player soon runs out of ideas."""
    page, chooser, help_taken = board.page, Random(0), []
    position = parse_position(board.position)
    while not position.is_won:
        if finishing_line(position):
            board.settle()
            page.locator('[data-action="finish"]').tap()
        elif turn := greedy_turn(position, chooser):
            board.play(map(str, turn))
            position = replay(position, turn)
            if not (is_warned and has_trap(position) and not is_dead_end(position)):
                continue
            is_warned = False
            help_taken.append("warning")
            page.locator("[data-warning] .primary").tap()
        else:
            help_taken.append("rescue" if is_dead_end(position) else "hint")
            board.settle()
            if is_dead_end(position):
                page.locator('[data-action="rescue"]').tap()
                page.get_by_role("button", name="Show a better move").tap()
            else:
                board.press("hint")
            page.wait_for_timeout(DOUBLE_TAP_MS)
            board.coach.locator("#hint-play, #hint-back.primary").first.tap()
        expect(page.locator("[data-position]")).not_to_have_attribute("data-position", str(position))
        position = parse_position(board.settle().position)
    expect(page.get_by_role("heading", name="You won!")).to_be_visible()
    return help_taken


def test_on_a_gentle_deal_and_then_on_an_easy_one(phone, monkeypatch):
    best_of = dealing._best_of

    def preferring_ours(*arguments):
        """Of the deals that this visitor could get, those that need help and are soon over."""
        deals = best_of(*arguments)
        return [number for number in deals if number in (GENTLE, EASY)] or deals

    monkeypatch.setattr(dealing, "_best_of", preferring_ours)
    # Drawing each card's flight takes longer than all the rest.
    phone.emulate_media(reduced_motion="reduce")
    with Worker("hints"):
        board = CoachedBoard(phone, touch=True).open("/")
        expect(phone.get_by_text("Gentle deal").first).to_be_visible()
        wait_until_ready("hints")
        assert play_to_a_win(board, is_warned=True) == ["warning"]

        phone.goto("/")
        board.press("new")
        phone.locator("#new-game").get_by_text("Easy", exact=True).tap()
        with phone.expect_navigation():
            phone.get_by_role("button", name="Deal", exact=True).tap()
        assert "rescue" in play_to_a_win(board, is_warned=False)
    assert list(Game.objects.order_by("started_at").values_list("level", "status")) == [
        ("gentle", "won"),
        ("easy", "won"),
    ]
