"""The board's own cards, for any page: `{% card "TH" %}`, `{% pile "7D6S" %}` and `{% position text %}`."""

from collections.abc import Mapping

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules import CARDS, Card, Position, parse_move, parse_position
from games.ui.cards import plain_card
from games.ui.table import table_html
from games.ui.wording import card_name

register = template.Library()


@register.inclusion_tag("ui/card_styles.html")
def card_styles() -> dict[str, object]:
    return {}


@register.inclusion_tag("ui/table_styles.html")
def table_styles() -> dict[str, object]:
    return {}


@register.simple_tag
def card(code: str) -> SafeString:
    return pile(code)


@register.simple_tag
def pile(codes: str, mark: int | None = None) -> SafeString:
    """`codes` run from bottom to top. `mark` is the index of a card to ring."""
    cards = [CARDS[codes[at : at + 2]] for at in range(0, len(codes), 2)]
    drawn = [plain_card(each) for each in cards]
    if mark is not None:
        drawn[mark] = plain_card(cards[mark], " data-ringed")
    return format_html(
        '<span class="pile" translate="no" role="img" aria-label="{}">{}</span>',
        _pile_in_words(cards),
        SafeString("".join(drawn)),
    )


def _pile_in_words(cards: list[Card]) -> str:
    names = ", ".join(map(card_name, reversed(cards)))
    if len(cards) > 1:
        return _("From the top: %(cards)s") % {"cards": names}
    return names or _("An empty pile")


@register.inclusion_tag("ui/position.html", takes_context=True)
def position(
    context: template.Context,
    shown: Position | str,
    move: object = None,
    aids: bool = False,
    trap: Mapping[str, str] | None = None,
) -> dict[str, object]:
    shown = parse_position(shown) if isinstance(shown, str) else shown
    return {
        "table": table_html(shown, marked=parse_move(str(move)) if move else None, trap=trap),
        "visitor": context.get("visitor"),
        "aids": aids,
    }
