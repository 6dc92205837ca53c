"""Why a position is lost, in sentences that a player can check on the board, and the kinds of mistake."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.coach.analysis.places import Places
from games.coach.analysis.slip_kinds import SlipKind
from games.coach.analysis.traps import Cause, Change, Trap, takers_of
from games.coach.messages.cards import Words
from games.rules import SUIT_NAMES, RuleSet

NO_SHORT_REASON = Words("There is no short reason: a search tried every way on, and none wins.")

_ONE_BURIED = (
    "{cards} can never move: every {takers} is home or lies beneath it.",
    "{cards} can never move: every {takers} is home or lies beneath it, too deep for the last reshuffle.",
    "{cards} can never move: every {takers} is home or lies beneath it, too deep for the reshuffles.",
)
_SEVERAL_BURIED = (
    "{cards} can never move: every {takers} is home or lies beneath one of them.",
    "{cards} can never move: every {takers} is home or lies beneath one of them,"
    " too deep for the last reshuffle.",
    "{cards} can never move: every {takers} is home or lies beneath one of them,"
    " too deep for the reshuffles.",
)
_ONE_MISTIMED = "{cards} can never move: whenever it comes to the top, every {takers} is home or covered."
_SEVERAL_MISTIMED = (
    "{cards} can never move: whenever one comes to the top, the cards it could go on are home or covered."
)
_STAGES = (
    "Until the next reshuffle, {cards} cannot move.",
    "After one reshuffle, {cards} cannot move.",
    "After two reshuffles, {cards} cannot move.",
    "After three reshuffles, {cards} cannot move.",
)
_NO_TRANSFER = "No transfer can help, as the two foundations of {suit} can never meet."


def reason(trap: Trap) -> Words:
    """One sentence."""
    several = len(trap.trapped) > 1
    if trap.stages:
        sentence = _SEVERAL_MISTIMED if several else _ONE_MISTIMED
    else:
        sentence = (_SEVERAL_BURIED if several else _ONE_BURIED)[min(trap.position.reshuffles_left, 2)]
    takers = (
        taker.label for place in trap.trapped for taker in sorted(takers_of(place.card, trap.position.rules))
    )
    text = sentence.format(cards=_named(trap.trapped), takers=listed(list(dict.fromkeys(takers))))
    return Words(text[0].upper() + text[1:])


def details(trap: Trap) -> list[Words]:
    """The rest of the proof, for a page with room for it. Mostly there is none."""
    sentences = [
        stage.format(cards=_named(places)) for stage, places in zip(_STAGES, trap.stages, strict=False)
    ]
    if trap.position.rules is RuleSet.CLASSIC:
        suits = dict.fromkeys(place.card.suit for place in trap.trapped)
        sentences += [_NO_TRANSFER.format(suit=SUIT_NAMES[suit]) for suit in suits]
    return [Words(sentence) for sentence in sentences]


_CHANGES = {
    Cause.BUILT_OVER: "This move laid the {card} on the {other}, and left it nowhere to go from there.",
    Cause.LIFTED_OVER: "The reshuffle laid the {card} on top of its pile, with nowhere to go from there.",
    Cause.TAKER_WENT_HOME: "This move sent the {other} home, so the {card} can no longer go onto it.",
    Cause.TWIN_WENT_HOME: "This move sent the other {card} home, so no foundation needs this one now.",
    Cause.FOUNDATIONS_PASSED: "This move ended the transfers that could have made room for the {card}.",
}


def change_words(change: Change) -> Words:
    return Words(
        _CHANGES[change.cause].format(card=change.card.label, other=change.other and change.other.label)
    )


def _named(places: Places) -> str:
    copies = Counter(place.card.label for place in places)
    return listed([f"the {label}" if count == 1 else f"both {label}" for label, count in copies.items()])


def listed(items: Sequence[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else items[0]


class KindWords(NamedTuple):
    label: str
    explanation: str
    advice: str
    """The key of the lesson on the strategy page that covers it."""


_KINDS = {
    SlipKind.EARLY_RESHUFFLE: (
        "Reshuffling too early",
        "There were still cards to bring home, and a reshuffle covers the top of every pile.",
        "play-on",
    ),
    SlipKind.UNPREPARED_RESHUFFLE: (
        "Reshuffling unprepared",
        "A move made first would have left better cards on top afterwards.",
        "prepare",
    ),
    SlipKind.WRONG_FOUNDATION: (
        "Feeding the wrong foundation",
        "Whichever foundation takes a card, the other must wait for its twin.",
        "foundation",
    ),
    SlipKind.WRONG_TWIN: (
        "Playing the wrong twin",
        "Only one of the two could go, and the other was more in the way.",
        "look-ahead",
    ),
    SlipKind.HOME_TOO_SOON: (
        "Sending a card home too soon",
        "Once it is home, nothing can be built on it, and its twin cannot take its turn.",
        "wait",
    ),
    SlipKind.LOST_PLACE: (
        "Giving up a place to build on",
        "A covered card, or an empty pile, can take no other card.",
        "last-card",
    ),
    SlipKind.BURIED_CARD: (
        "Burying a card",
        "The move covered a card that you needed to reach.",
        "look-ahead",
    ),
    SlipKind.SPOILED_RESHUFFLE: (
        "Spoiling the next reshuffle",
        "The piles lay better for a reshuffle before this move than after it.",
        "prepare",
    ),
    SlipKind.SHORT_SIGHT: (
        "Not looking far enough ahead",
        "The harm shows only some moves later.",
        "look-ahead",
    ),
}


def kind_words(kind: SlipKind) -> KindWords:
    return KindWords(*_KINDS[kind])
