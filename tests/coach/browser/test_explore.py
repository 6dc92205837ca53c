"""Explore on a phone, with a real worker."""

import pytest
from playwright.sync_api import expect

from drivers.coaching import BLUNDERS, WIN, position_after, wait_until_ready
from drivers.servers import Worker
from games.coach.analysis.slip_kinds import SlipKind
from games.models import Game, Review, Slip
from tests.support.axe import violations
from tests.support.coached_board import CoachedBoard
from tests.support.replay_driver import Viewer

pytestmark = pytest.mark.process


def test_try_moves_from_a_replay_and_come_back(phone):
    played, blunder = BLUNDERS["build"]
    before, better = position_after(WIN[:played]), WIN[played]
    board, back = phone.locator("#explore"), phone.get_by_role("link", name="Step back")
    with Worker("hints"):
        CoachedBoard(phone, touch=True).resume([*WIN[:played], blunder, "resign"])
        game = Game.objects.get()
        Review.objects.update_or_create(game=game, defaults={"chances": [0.6] * (played + 1) + [0]})
        slip = {"position": str(before), "played": blunder, "better": better, "kind": next(iter(SlipKind))}
        Slip.objects.create(game=game, move=played + 1, before=0.6, after=0, better_chances=0.6, **slip)
        viewer = Viewer(phone).open(f"/games/{game.id}/replay/")
        viewer.slider.fill(str(played))
        wait_until_ready("hints")
        phone.get_by_role("button", name="Explore from here").tap()
        expect(phone.locator("[data-weighed]")).to_be_visible(timeout=60_000)
    expect(phone.locator(f'[id="try-{blunder}"]')).to_contain_text("Lost")
    best = phone.locator(".explore-options button").first
    expect(best).to_contain_text("Winnable")
    expect(best).to_be_in_viewport(ratio=0.99)
    expect(phone.get_by_role("button", name="Play on as practice")).to_be_in_viewport(ratio=1)
    right = phone.locator(".explore-options button").evaluate_all(
        "(all) => all.map((each) => each.getBoundingClientRect().right)"
    )
    assert max(right) <= phone.viewport_size["width"]
    assert violations(phone) == []

    phone.locator(f"#spot-{blunder[0]}").tap()
    phone.locator(f"#spot-{blunder[1]}[data-target]").tap()
    expect(board).to_have_attribute("data-position", str(position_after([*WIN[:played], blunder])))
    expect(phone.locator("#explore-here")).to_have_attribute("data-verdict", "lost")
    back.press("Enter")
    expect(board).to_have_attribute("data-position", str(before))
    expect(back).to_be_focused()
    phone.locator(f'[id="try-{better}"]').press("Enter")
    expect(board).to_have_attribute("data-position", str(position_after(WIN[: played + 1])))
    phone.reload()
    expect(board).to_have_attribute("data-position", str(position_after(WIN[: played + 1])))

    phone.locator(".explore-options button").first.dispatch_event("click", {"detail": 2})
    assert phone.locator(".htmx-request").count() == 0
    phone.get_by_role("link", name="Back to the game").tap()
    viewer.ready().expect_position(before)
    assert Game.objects.count() == 1
