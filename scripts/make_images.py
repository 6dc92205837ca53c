"""Draw the site's icons from icon.svg, and its link preview from the board's own cards.

uv run python -m scripts.make_images
"""

import struct
import tempfile
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from drivers.chromium import find_chromium, launch
from games.rules import RuleSet, deal
from games.ui.table import table_html

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "crescent_site/static/site"
IMAGES = SITE / "images"
BOARD_STYLES = ROOT / "games/static/games/ui/table/css"
STYLES = [
    SITE / "css/base.css",
    SITE / "css/themes.css",
    *(BOARD_STYLES / f"{name}.css" for name in ("cards", "table", "piles")),
]

TILE_COLOUR = "#16454F"
FAVICON_SIZE = 32
# Name: pixels, and how much of the picture the icon takes when a phone cuts the corners itself.
ICONS = {
    "icon-192.png": (192, None),
    "icon-512.png": (512, None),
    "icon-maskable.png": (512, 0.8),
    "apple-touch-icon.png": (180, 0.95),
}

PREVIEW = """<!doctype html><meta charset="utf-8">{links}
<style>
  body {{ height: 630px; overflow: clip }}
  body {{ background: radial-gradient(at 50% 20%, var(--table), var(--night)) }}
  .stage {{ height: 690px; aspect-ratio: auto; top: 14px }}
  .foundations, .scene::before {{ display: none }}
  header {{ position: absolute; inset: auto 0 92px; text-align: center }}
  h1 {{ font-size: 72px }}
  p {{ margin-top: 8px; color: var(--gold); font-size: 30px }}
</style>
<div class="stage"><div class="scene">{table}</div></div>
<header><h1>Crescent Solitaire</h1><p>Every card face up. Deals proven winnable.</p></header>
"""


def icon(page: Page, size: int, share: float | None = None) -> bytes:
    page.set_viewport_size({"width": size, "height": size})
    page.set_content(
        f"<style>body {{ margin: 0; background: {TILE_COLOUR if share else 'none'} }}"
        f"svg {{ display: block; scale: {share or 1} }}</style>{(IMAGES / 'icon.svg').read_text()}"
    )
    return page.screenshot(omit_background=True)


def as_ico(png: bytes, size: int) -> bytes:
    """An icon file may hold a PNG as it is, behind a directory of one entry."""
    header = struct.Struct("<3H4B2H2I")
    return header.pack(0, 1, 1, size, size, 0, 0, 1, 32, len(png), header.size) + png


def preview(page: Page) -> bytes:
    links = "".join(f'<link rel="stylesheet" href="{style.as_uri()}">' for style in STYLES)
    page.set_viewport_size({"width": 1200, "height": 630})
    with tempfile.TemporaryDirectory() as folder:
        # Only a page that is a file itself may load the styles, font and art from files.
        source = Path(folder) / "preview.html"
        source.write_text(PREVIEW.format(links=links, table=table_html(deal(1, RuleSet.STANDARD))))
        page.goto(source.as_uri())
        page.reload(wait_until="networkidle")  # The font is optional, so it is used once it is cached.
        return page.screenshot(type="jpeg", quality=85)


def main() -> None:
    with sync_playwright() as playwright:
        page = launch(playwright, find_chromium(playwright)).new_page()
        for name, (size, share) in ICONS.items():
            (IMAGES / name).write_bytes(icon(page, size, share))
        (IMAGES / "favicon.ico").write_bytes(as_ico(icon(page, FAVICON_SIZE), FAVICON_SIZE))
        (IMAGES / "preview.jpg").write_bytes(preview(page))


if __name__ == "__main__":
    main()
