# /// script
# dependencies = ["fonttools[woff]"]
# ///
"""Cut the site's font from Inter 4.1, and draw the four suits into it.

    uv run scripts/make_font.py InterVariable.woff2

With suits of its own the font never falls back to one that shows them as emoji.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

FONTS = Path(__file__).parent.parent / "crescent_site/static/site/fonts"
LETTERS = "".join(map(chr, [*range(0x20, 0x7F), *range(0xC0, 0x100)])) + "\xa0©°±·½–—‘’“”•…−≈≤≥←↑→↓▲▼✓"
# A second file, fetched only by a page that has one of these. base.css lists them as its unicode-range.
MORE_LETTERS = "¡ª«º»¿ĄąĆćĘęŁłŃńŒœŚśŸŹźŻż‚„\u202f‹›"
FEATURES = ["kern", "tnum"]
# The cards' own suits, in a box of 100 by 100.
SUITS = {
    "♠": "M50 0C40 20 6 36 6 60c0 22 27 28 40 10-1 14-6 22-15 30h38c-9-8-14-16-15-30 13 18 40 12 40-10"
    "C94 36 60 20 50 0z",
    "♥": "M50 98C38 76 2 56 2 29 2 1 40-6 50 23 60-6 98 1 98 29c0 27-36 47-48 69z",
    "♦": "M50 0Q68 28 90 50 68 72 50 100 32 72 10 50 32 28 50 0z",
    "♣": "M37 40A22 22 0 1 1 63 40L60 47A22 22 0 1 1 56 65Q56 89 68 100H32Q44 89 44 65A22 22 0 1 1 40 47z",
}


def add_suit(font: TTFont, symbol: str, outline: str) -> None:
    name, scale, margin = f"suit{ord(symbol):X}", font["OS/2"].sCapHeight * 1.04 / 100, 70
    pen = TTGlyphPen(None)
    parse_path(outline, TransformPen(Cu2QuPen(pen, max_err=1), (scale, 0, 0, -scale, margin, 98 * scale)))
    glyph = font["glyf"][name] = pen.glyph()
    glyph.recalcBounds(font["glyf"])
    font["hmtx"][name] = (round(100 * scale + 2 * margin), glyph.xMin)
    font["gvar"].variations[name] = []
    for table in font["cmap"].tables:
        table.cmap[ord(symbol)] = name


def cut(source: str, letters: str) -> TTFont:
    font = TTFont(source)
    options = subset.Options(layout_features=FEATURES, hinting=False, name_IDs=["*"])
    options.drop_tables += ["HVAR"]  # The outlines carry the same widths.
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=letters)
    subsetter.subset(font)
    font = instantiateVariableFont(font, {"opsz": 14, "wght": (400, 700)})
    font.flavor = "woff2"
    return font


def main(source: str) -> None:
    font = cut(source, LETTERS)
    for symbol, outline in SUITS.items():
        add_suit(font, symbol, outline)
    font.save(FONTS / "inter.woff2")
    cut(source, MORE_LETTERS).save(FONTS / "inter-more.woff2")


if __name__ == "__main__":
    main(sys.argv[1])
