"""Cards as markup and as words. static/games/ui/table/cards.js draws the same.

A move is answered with all 104 cards, so these are cached strings, not template loops.
Nothing here comes from a player, so nothing needs escaping.
"""

from functools import cache, lru_cache

from games.rules import SUIT_NAMES, Card, Pile, rank_label

_COURTS = {11: " court jack", 12: " court queen", 13: " court king"}


def _classes(card: Card) -> str:
    return f"card {SUIT_NAMES[card.suit]}{_COURTS.get(card.rank, '')}"


@cache
def plain_card(card: Card, attributes: str = "") -> str:
    """A card without the hooks that scripts find the cards in play by."""
    return f'<span class="{_classes(card)}"{attributes}><b>{rank_label(card.rank)}</b></span>'


@cache
def pile_card(card: Card, aid: str | None, trap: str | None = None) -> str:
    rank = rank_label(card.rank)
    marked = f' data-aid="{aid}"' if aid else ""
    marked += f' data-trap="{trap}"' if trap else ""
    return (
        f'<span class="{_classes(card)}" data-card="{card.code}"{marked}>'
        f'<b data-rank="{rank}">{rank}</b></span>'
    )


@lru_cache(maxsize=8192)
def pile_words(pile: Pile) -> tuple[str, str]:
    """What a screen reader says of a pile: its top card and size, then the cards beneath."""
    if not pile:
        return "empty", ""
    top, *beneath = (card.name for card in reversed(pile))
    if not beneath:
        return f"{top}, alone", ""
    return f"{top}, {len(pile)} cards", f"Beneath it: {', '.join(beneath)}"
