"""Numbered deals. A number gives the same cards for ever, under both rule sets.

Most are shuffled by their number. The gentle deals are arranged, and come from a list that only grows.
"""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from games.rules.cards import ACE, DECK, KING, SUITS
from games.rules.errors import NotationError, Phrase, quoted
from games.rules.positions import RESHUFFLES, Pile, Position, RuleSet, read_piles

FIRST_DEAL = 1
LAST_DEAL = 999_999_999
"""The last of the shuffled deals."""
FIRST_GENTLE_DEAL = 1_000_000_001
GENTLE_DEALS_FILE = Path(__file__).parent / "gentle_deals.txt"
"""One deal a line, its piles as a position writes them."""

_PILE_SIZE = 6
_CARDS = DECK + tuple(card for card in DECK if ACE < card.rank < KING)
_NUMBER = re.compile(
    r"(gentle\s*(?:deal\s*)?)?#?\s*([0-9]{1,12}|[0-9]{1,3}(?:[,\s][0-9]{3}){1,3})", re.IGNORECASE
)


def deal(number: int, rules: RuleSet = RuleSet.STANDARD) -> Position:
    check_deal(number)
    if place := gentle_number(number):
        return starting_position(read_piles(_gentle_rows()[place - 1]), rules)
    order = sorted(range(len(_CARDS)), key=lambda index: sha256(b"crescent:%d:%d" % (number, index)).digest())
    cards = tuple(_CARDS[index] for index in order)
    piles = tuple(cards[at : at + _PILE_SIZE] for at in range(0, len(cards), _PILE_SIZE))
    return starting_position(piles, rules)


def starting_position(piles: tuple[Pile, ...], rules: RuleSet) -> Position:
    return Position(rules, RESHUFFLES, (ACE,) * len(SUITS), (KING,) * len(SUITS), piles)


def gentle_number(number: int) -> int | None:
    """The number that players know a gentle deal by: 17 for deal 1,000,000,017. None for a shuffled deal."""
    return number - FIRST_GENTLE_DEAL + 1 if number >= FIRST_GENTLE_DEAL else None


def check_deal(number: int) -> None:
    """Refuse a number that names no deal."""
    if not _is_deal(number):
        raise _not_a_deal(str(number))


def parse_deal_number(text: str) -> int:
    """Read "1234", "1,234", "#1,234" or "Gentle deal 17"."""
    match = _NUMBER.fullmatch(text.strip())
    number = int(re.sub(r"\D", "", match[2])) if match else 0
    if match and match[1]:
        number += FIRST_GENTLE_DEAL - 1
    if not _is_deal(number):
        raise _not_a_deal(text)
    return number


def _is_deal(number: int) -> bool:
    return FIRST_DEAL <= number <= LAST_DEAL or FIRST_GENTLE_DEAL <= number <= _last_gentle_deal()


def _last_gentle_deal() -> int:
    return FIRST_GENTLE_DEAL + len(_gentle_rows()) - 1


@cache
def _gentle_rows() -> list[str]:
    return GENTLE_DEALS_FILE.read_text("ascii").split()


def _not_a_deal(text: str) -> NotationError:
    return NotationError(
        Phrase(
            "%(text)s is not a deal number: they run from 1 to %(last)s, "
            "and gentle deals from %(first_gentle)s to %(last_gentle)s.",
            text=quoted(text),
            last=LAST_DEAL,
            first_gentle=FIRST_GENTLE_DEAL,
            last_gentle=_last_gentle_deal(),
        )
    )
