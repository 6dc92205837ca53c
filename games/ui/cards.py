"""Cards as markup. static/games/ui/table/cards.js draws the same.

A move is answered with all 104 cards, so these are cached strings, not template loops.
Nothing here comes from a player, so nothing needs escaping.
"""

from functools import cache

from games.rules import Card, rank_label

_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
_COURTS = {11: " court jack", 12: " court queen", 13: " court king"}


def _classes(card: Card) -> str:
    return f"card {_SUITS[card.suit]}{_COURTS.get(card.rank, f' r{card.rank}')}"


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
