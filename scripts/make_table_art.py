"""Draw the traditional deck's pips, and the grain of the felt.

uv run python -m scripts.make_table_art
"""

from pathlib import Path
from random import Random

from PIL import Image

ROOT = Path(__file__).resolve().parent.parent
PIPS = ROOT / "crescent_site/static/site/tables/traditional"
FELT = ROOT / "games/static/games/ui/table/art/felt.webp"

# In a box of 100 by 100.
SUITS = {
    "spades": "M50 0C40 20 6 36 6 60c0 22 27 28 40 10-1 14-6 22-15 30h38c-9-8-14-16-15-30 13 18 40 12 40-10"
    "C94 36 60 20 50 0z",
    "hearts": "M50 98C38 76 2 56 2 29 2 1 40-6 50 23 60-6 98 1 98 29c0 27-36 47-48 69z",
    "diamonds": "M50 0Q68 28 90 50 68 72 50 100 32 72 10 50 32 28 50 0z",
    "clubs": "M37 40A22 22 0 1 1 63 40L60 47A22 22 0 1 1 56 65Q56 89 68 100H32Q44 89 44 65"
    "A22 22 0 1 1 40 47z",
}
# For each rank from the Ace: the heights of the pips in each side column, and in the middle one.
LAYOUTS: list[tuple[list[int], list[int]]] = [
    ([], [48]),
    ([], [17, 83]),
    ([], [17, 50, 83]),
    ([17, 83], []),
    ([17, 83], [50]),
    ([17, 50, 83], []),
    ([17, 50, 83], [33]),
    ([17, 50, 83], [33, 67]),
    ([13, 38, 62, 87], [50]),
    ([13, 38, 62, 87], [25, 75]),
]
CARD_WIDTH = 80


def pip_sheet(suit: str) -> str:
    """The ten layouts side by side. Pips below the middle are upside down."""
    pips = []
    for index, (sides, middle) in enumerate(LAYOUTS):
        size = 62 if index == 0 else 25 if index < 6 else 21
        for x, y in [(x, y) for x in (17, 63) for y in sides] + [(40, y) for y in middle]:
            side = -size if y > 50 else size
            corner = f"{index * CARD_WIDTH + x - side / 2:g} {y - side / 2:g}"
            pips.append(f'<use href="#pip" transform="translate({corner}) scale({side / 100:g})"/>')
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {CARD_WIDTH * len(LAYOUTS)} 100">',
            f"<title>Ace to ten of {suit}</title>",
            f'<defs><path id="pip" d="{SUITS[suit]}"/></defs>',
            *pips,
            "</svg>\n",
        ]
    )


def felt_grain(size: int = 72) -> Image.Image:
    """Faint light and dark specks, to lie over any colour."""
    specks = [(0, 0, 0, 11), (255, 255, 255, 5)]
    tile = Image.new("RGBA", (size, size))
    tile.putdata(Random(1).choices(specks, k=size * size))
    return tile


def main() -> None:
    for suit in SUITS:
        (PIPS / f"{suit}.svg").write_text(pip_sheet(suit))
    felt_grain().save(FELT, lossless=True, quality=100, method=6)


if __name__ == "__main__":
    main()
