import re

from playwright.sync_api import expect

from drivers.stored_games import long_line, store_game
from games.models import Game
from games.replay.packing import MOST_LINKED_MOVES
from tests.support.axe import violations
from tests.support.replay_driver import Viewer, log_in
from tests.support.replays import position_after

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def copy_link_to_move(page):
    page.get_by_role("button", name="Copy a link to this position").click()
    expect(page.locator("#share-feedback")).to_contain_text("Link copied.")
    return page.evaluate("navigator.clipboard.readText()")


def test_share_a_move_with_a_friend_then_revoke(new_page, member, user, live_server):
    owner, friend = log_in(new_page(**CLIPBOARD), member, live_server), new_page()
    game = store_game(user.player_id, "g+ ie i-")
    Viewer(owner).open(f"/games/{game.id}/replay/").go("last")
    owner.locator("summary").click()
    owner.get_by_role("button", name="Make a read-only link").click()
    expect(owner.get_by_role("button", name="Copy", exact=True)).to_be_focused()
    owner.get_by_label("Anyone with this link").press("Enter")
    assert violations(owner) == []
    link = copy_link_to_move(owner)
    Viewer(friend).open(link).expect_position(position_after("g+ ie i-"))
    assert violations(friend) == []

    owner.get_by_role("button", name="Revoke").click()
    expect(owner.get_by_text("Link revoked.")).to_be_visible()
    assert friend.goto(link).status == 404
    owner.keyboard.press("Escape")
    expect(owner.locator(".share-sheet")).to_be_hidden()


def test_sharing_works_without_javascript(new_page, member, user, live_server):
    page = log_in(new_page(java_script_enabled=False), member, live_server)
    page.goto(f"/games/{store_game(user.player_id, 'g+').id}/replay/")
    page.locator("summary").click()
    page.get_by_role("button", name="Make a read-only link").click()
    expect(page.get_by_label("Anyone with this link")).to_have_value(re.compile(r"/shared/[\w-]{24}/$"))
    page.get_by_role("button", name="Revoke").click()
    expect(page.get_by_text("Only you can see this game.")).to_be_visible()


def test_a_downloaded_record_opens_again(page, member, user, live_server):
    game = store_game(user.player_id, "g+ ie i- undo")
    Viewer(log_in(page, member, live_server)).open(f"/games/{game.id}/replay/")
    page.locator("summary").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the last try").click()
    page.goto("/records/")
    assert violations(page) == []
    page.get_by_label("Or choose a file").set_input_files(download.value.path())
    page.get_by_role("button", name="Open it").click()
    viewer = Viewer(page).ready()
    viewer.go("last")
    viewer.expect_position(game.position)
    assert violations(page) == []
    assert Game.objects.count() == 1


def test_a_refused_record_opens_with_its_faulty_line_selected(phone):
    phone.goto("/records/")
    box = phone.get_by_label("Paste a record")
    box.fill("Crescent 1\n\nDeal: none\nMoves: g+")
    phone.get_by_role("button", name="Open it").tap()
    expect(phone.get_by_text("is not a deal number")).to_be_in_viewport()
    phone.wait_for_load_state()
    expect(box).to_be_focused()
    assert box.evaluate("(box) => box.value.slice(box.selectionStart, box.selectionEnd)") == "Deal: none"
    assert violations(phone) == []


def test_a_record_too_long_for_a_path_survives_reload_and_linking(new_page):
    page, line = new_page(**CLIPBOARD), long_line(MOST_LINKED_MOVES + 1)
    page.goto("/records/")
    page.get_by_label("Paste a record").fill(f"Crescent 1\nDeal: 1\nMoves: {' '.join(line)}")
    page.get_by_role("button", name="Open it").click()
    viewer = Viewer(page).ready()
    viewer.slider.fill("998")
    expect(page).to_have_url(re.compile(r"\?move=998#"))
    page.reload(wait_until="commit")
    viewer.ready().expect_step(998)

    page.locator("summary").click()
    friend = new_page()
    friend.goto(copy_link_to_move(page), wait_until="commit")
    Viewer(friend).ready().expect_position(position_after(line[:998]))
