"""Retake the manual's pictures of the board, on a throw-away site.

uv run python -m scripts.take_screenshots
"""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from drivers.board import Board
from drivers.chromium import find_chromium, launch
from drivers.servers import Site
from drivers.vectors import winning_moves

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"
WINDOWS = {"board.png": (1440, 900), "phone.png": (390, 664)}
MOVES = 12


def main() -> None:
    with tempfile.TemporaryDirectory() as data, Site(data) as site, sync_playwright() as playwright:
        chromium = find_chromium(playwright)
        if chromium is None:
            raise SystemExit("No Chromium: install it, or set CRESCENT_CHROMIUM to its path.")
        page = launch(playwright, chromium).new_page(base_url=site.url, reduced_motion="reduce")
        Board(page).open().play(winning_moves()[:MOVES]).settle()
        # A fresh page has no pile under the pointer or in focus.
        page.mouse.move(0, 0)
        page.reload()
        for name, (width, height) in WINDOWS.items():
            page.set_viewport_size({"width": width, "height": height})
            page.screenshot(path=IMAGES / name)


if __name__ == "__main__":
    main()
