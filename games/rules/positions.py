"""A position: everything that decides what can happen next, and its text form."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

from games.rules.cards import ACE, CARDS, DECK, KING, RANKS, SUITS, Card, Direction
from games.rules.errors import NotationError, Phrase, quoted

PILE_NAMES = "abcdefghijklmnop"
RESHUFFLES = 3
ALL_CARDS = 104
STARTING_CARDS_HOME = 8

Pile = tuple[Card, ...]

_CODES = {card: card.code for card in DECK}
# A phone may add a variation selector to a suit's symbol.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", SUITS * 2, ",\ufe0e\ufe0f")


class RuleSet(StrEnum):
    STANDARD = "standard"
    CLASSIC = "classic"


@dataclass(frozen=True, slots=True)
class Position:
    rules: RuleSet
    reshuffles_left: int
    up: tuple[int, ...]
    """Top rank of each up foundation, in the order of SUITS."""
    down: tuple[int, ...]
    piles: tuple[Pile, ...]
    """Sixteen piles, each from bottom to top."""

    @property
    def cards_home(self) -> int:
        return ALL_CARDS - sum(map(len, self.piles))

    @property
    def is_won(self) -> bool:
        return not any(self.piles)

    def foundation_top(self, suit: str, direction: Direction) -> Card:
        tops = self.up if direction is Direction.UP else self.down
        return Card(tops[SUITS.index(suit)], suit)

    def needed(self, suit: str, direction: Direction) -> Card | None:
        """The card that continues a foundation, or None once it is complete."""
        rank = self.foundation_top(suit, direction).rank + direction.step
        return Card(rank, suit) if ACE <= rank <= KING else None

    def __str__(self) -> str:
        up, down = ("".join(RANKS[rank - 1] for rank in tops) for tops in (self.up, self.down))
        return f"{self.rules} {self.reshuffles_left} {up} {down} {format_piles(self.piles)}"


def parse_rule_set(text: str) -> RuleSet:
    try:
        return RuleSet(text.strip().lower())
    except ValueError:
        raise NotationError(
            Phrase("%(text)s is not a rule set: choose standard or classic.", text=quoted(text))
        ) from None


def parse_position(text: str, rules: RuleSet = RuleSet.STANDARD) -> Position:
    """Read a position as people type it, refusing one whose piles and foundations disagree.

    Sixteen piles of six alone are a fresh game under `rules`.
    """
    is_fresh = _plain_cards(text).lstrip()[:2] in CARDS
    if is_fresh:
        text = f"{rules} {RESHUFFLES} AAAA KKKK {text}"
    fields = text.split(maxsplit=4)
    fields[2:] = map(_plain_cards, fields[2:])
    if len(fields) == 5:
        # Without slashes, each line is a pile. With them, a line break is only mail's wrapping.
        piles = fields[4] if "/" in fields[4] else "/".join(filter(str.strip, fields[4].splitlines()))
        fields[4] = "".join(piles.split())
    position = read_position(" ".join(fields))
    if is_fresh and len(set(map(len, position.piles))) > 1:
        raise NotationError(Phrase("Piles alone are a fresh game, so each must hold six cards."))
    _check_cards(position)
    return position


def read_position(text: str) -> Position:
    """Read a position that this package wrote, without counting its cards again."""
    fields = text.upper().split()
    if len(fields) != 5:
        raise NotationError(
            Phrase(
                "A position has five parts (rules, reshuffles, up tops, down tops, piles), not %(found)s.",
                found=len(fields),
            )
        )
    _, reshuffles, up, down, piles_text = fields
    rules = parse_rule_set(text.split()[0])
    if reshuffles not in ("0", "1", "2", "3"):
        raise NotationError(Phrase("Reshuffles left must be 0 to 3, not %(text)s.", text=quoted(reshuffles)))
    piles = piles_text.split("/")
    if len(piles) != len(PILE_NAMES):
        raise NotationError(Phrase("A position has 16 piles, not %(found)s.", found=len(piles)))
    if len(piles_text) > 3 * ALL_CARDS:
        raise NotationError(Phrase("The piles hold more cards than two decks do."))
    return Position(rules, int(reshuffles), _read_tops(up), _read_tops(down), read_piles(piles_text))


def _plain_cards(text: str) -> str:
    return text.upper().replace("10", "T").translate(_SUIT_LETTERS)


def format_piles(piles: tuple[Pile, ...]) -> str:
    return "/".join(map(_pile_text, piles))


def read_piles(text: str) -> tuple[Pile, ...]:
    return tuple(map(_read_pile, text.split("/")))


# A move changes two piles of sixteen, so the others' text is nearly always known already.
@lru_cache(maxsize=8192)
def _pile_text(pile: Pile) -> str:
    return "".join(map(_CODES.__getitem__, pile)) or "-"


@lru_cache(maxsize=8192)
def _read_pile(text: str) -> Pile:
    if text == "-":
        return ()
    if not text:
        raise NotationError(Phrase('An empty pile is written "-".'))
    try:
        return tuple(CARDS[text[at : at + 2]] for at in range(0, len(text), 2))
    except KeyError as error:
        raise NotationError(Phrase("%(text)s is not a card.", text=quoted(error.args[0]))) from None


def _read_tops(text: str) -> tuple[int, ...]:
    if len(text) != len(SUITS) or not set(text) <= set(RANKS):
        raise NotationError(
            Phrase("Foundation tops are four ranks, such as AAAA, not %(text)s.", text=quoted(text))
        )
    return tuple(RANKS.index(rank) + 1 for rank in text)


def _check_cards(position: Position) -> None:
    present = Counter(card for pile in position.piles for card in pile)
    for card in DECK:
        suit = SUITS.index(card.suit)
        wanted = (card.rank > position.up[suit]) + (card.rank < position.down[suit])
        if present[card] != wanted:
            raise NotationError(
                Phrase(
                    "The piles hold %(found)s of %(card)s, but the foundations need %(needed)s.",
                    found=present[card],
                    card=card.code,
                    needed=wanted,
                )
            )
