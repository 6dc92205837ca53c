"""A position as markup: sixteen piles and eight foundations, each a "spot" named `a` or `S+`."""

from collections.abc import Mapping
from functools import cache, lru_cache

from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.rules import (
    PILE_NAMES,
    SUIT_NAMES,
    SUITS,
    Build,
    Card,
    Direction,
    Home,
    Move,
    Pile,
    Position,
    Transfer,
    rank_label,
)
from games.ui.cards import pile_card, plain_card
from games.ui.wording import card_name, translated

_ROW = len(PILE_NAMES) // 2

FOUNDATIONS = {suit + direction: (suit, direction) for direction in Direction for suit in "SHCD"}
"""In the order shown, with the colours alternating."""


def table_html(
    position: Position,
    *,
    buttons: Mapping[str, str] | None = None,
    marked: Move | None = None,
    trap: Mapping[str, str] | None = None,
) -> SafeString:
    """With `buttons`, each spot is a button with the attributes given for it. Without, it is a picture.

    `trap` marks single cards, each named by its pile and height: `{"f3": "trapped"}`.
    """
    marks = dict(zip(spots_of(position, marked), ("from", "to"), strict=False)) if marked else {}

    def element(spot: str, content: str) -> str:
        mark = f' data-mark="{marks[spot]}"' if spot in marks else ""
        if buttons is None:
            return f'<span role="img"{mark} {content}</span>'
        return f"<button {buttons[spot]}{mark} {content}</button>"

    aids, language = _needed_cards(position), get_language()
    piles = "".join(
        element(name, _pile(position, index, aids, trap, language)) for index, name in enumerate(PILE_NAMES)
    )
    foundations = "".join(
        element(spot, _foundation(position.foundation_top(suit, direction), direction, language))
        for spot, (suit, direction) in FOUNDATIONS.items()
    )
    piles_label, foundations_label = escape(_("Piles")), escape(_("Foundations"))
    # A page translator would take the ranks A, J, Q and K for words.
    return SafeString(
        f'<div class="piles" role="group" aria-label="{piles_label}" translate="no">{piles}</div>'
        f'<div class="foundations" role="group" aria-label="{foundations_label}" translate="no">'
        f"{foundations}</div>"
    )


def spots_of(position: Position, move: Move) -> tuple[str, ...]:
    """Where a move takes its card from and to. A reshuffle has no spots."""
    match move:
        case Build(source, target):
            return PILE_NAMES[source], PILE_NAMES[target]
        case Home(source, direction) if position.piles[source]:
            return PILE_NAMES[source], position.piles[source][-1].suit + direction
        case Transfer(suit, direction):
            return suit + direction.opposite, suit + direction
        case _:
            return ()


def _needed_cards(position: Position) -> dict[Card, str]:
    aids = {Card(top + 1, suit): "up" for suit, top in zip(SUITS, position.up, strict=True)}
    for suit, top in zip(SUITS, position.down, strict=True):
        card = Card(top - 1, suit)
        aids[card] = "both" if card in aids else "down"
    return aids


def _pile(
    position: Position, index: int, aids: Mapping[Card, str], trap: Mapping[str, str] | None, language: str
) -> str:
    name, pile = PILE_NAMES[index], position.piles[index]
    # In two rows a pile shares a column with its mate, and the stylesheet needs both sizes.
    mate = position.piles[(index + _ROW) % len(PILE_NAMES)]
    cards = "".join(
        [
            pile_card(card, aids.get(card), trap.get(f"{name}{height}") if trap else None)
            for height, card in enumerate(pile)
        ]
    )
    return (
        f'class="pile" data-pile="{name}" data-size="{len(pile):02}" data-mate="{len(mate):02}" '
        f"{_pile_labels(name, pile, language)}>{cards}"
    )


@lru_cache(maxsize=8192)
def _pile_labels(name: str, pile: Pile, language: str) -> str:
    """What a screen reader says of a pile. The active `language` is given so that it keys the cache."""
    top, *beneath = [_card_name(card, language) for card in reversed(pile)] or [""]
    values = {"place": _("Pile %(letter)s") % {"letter": name.upper()}, "card": top, "count": len(pile)}
    if beneath:
        label = ngettext(
            "%(place)s: %(card)s, %(count)s card", "%(place)s: %(card)s, %(count)s cards", len(pile)
        )
    else:
        label = _("%(place)s: %(card)s, alone") if pile else _("%(place)s: empty")
    description = _("Beneath it: %(cards)s") % {"cards": ", ".join(beneath)} if beneath else ""
    return f'aria-label="{escape(label % values)}" aria-description="{escape(description)}"'


@cache
def _card_name(card: Card, language: str) -> str:
    return card_name(card)


@cache
def _foundation(top: Card, direction: Direction, language: str) -> str:
    ranks = range(direction.first_rank, top.rank + direction.step, direction.step)
    complete = top.rank == direction.opposite.first_rank
    needed = Card(top.rank + direction.step, top.suit)
    name = _("Up foundation of %(suit)s") if direction is Direction.UP else _("Down foundation of %(suit)s")
    place = name % {"suit": translated(SUIT_NAMES[top.suit])}
    if complete:
        label = _("%(place)s: complete") % {"place": place}
    else:
        label = _("%(place)s: needs %(card)s") % {"place": place, "card": card_name(needed)}
    return (
        f'class="foundation" data-foundation="{top.suit}{direction}" '
        f'data-next="{"" if complete else rank_label(needed.rank)}" '
        f'aria-label="{escape(label)}">' + "".join(plain_card(Card(rank, top.suit)) for rank in ranks)
    )
