"""Why a position is lost, in sentences that a player can check on the board."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from games.coach.analysis.places import Place, Places
from games.coach.analysis.traps import Trap, has_trap, takers_of
from games.coach.wording import Words, listed
from games.rules import SUIT_NAMES, SUITS, Build, Home, Move, Position, Reshuffle, RuleSet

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


class Cause(StrEnum):
    """How a move shut a trap."""

    BUILT_OVER = "built-over"
    LIFTED_OVER = "lifted-over"
    TAKER_WENT_HOME = "taker-went-home"
    TWIN_WENT_HOME = "twin-went-home"
    FOUNDATIONS_PASSED = "foundations-passed"


_CHANGES = {
    Cause.BUILT_OVER: "This move laid the {card} on the {other}, and left it nowhere to go from there.",
    Cause.LIFTED_OVER: "The reshuffle laid the {card} on top of its pile, with nowhere to go from there.",
    Cause.TAKER_WENT_HOME: "This move sent the {other} home, so the {card} can no longer go onto it.",
    Cause.TWIN_WENT_HOME: "This move sent the other {card} home, so no foundation needs this one now.",
    Cause.FOUNDATIONS_PASSED: "This move ended the transfers that could have made room for the {card}.",
}


@dataclass(frozen=True, slots=True)
class Change:
    cause: Cause
    words: Words


def what_changed(before: Position, move: Move, trap: Trap) -> Change | None:
    """The move's part in the trap that was found after it. None if it has no plain part."""
    if has_trap(before):
        return None
    # The cards that hold the trap shut until the next reshuffle, and then those that never move.
    holding = trap.stages[0] if trap.stages else trap.trapped
    for place in (*holding, *trap.trapped):
        is_top = place in holding and place.height == len(trap.position.piles[place.pile]) - 1
        if found := _cause(before, move, place, is_top=is_top):
            cause, other = found
            return Change(cause, Words(_CHANGES[cause].format(card=place.card.label, other=other)))
    return None


def _cause(before: Position, move: Move, stuck: Place, *, is_top: bool) -> tuple[Cause, str] | None:
    match move:
        case Build(_, target) if is_top and stuck.pile == target:
            return Cause.BUILT_OVER, before.piles[target][-1].label
        case Reshuffle() if is_top and stuck.height:
            return Cause.LIFTED_OVER, ""
        case Home(source) if (sent := before.piles[source][-1]).suit == stuck.card.suit:
            suit = SUITS.index(sent.suit)
            if sent == stuck.card:
                return Cause.TWIN_WENT_HOME, ""
            if sent in takers_of(stuck.card, before.rules):
                return Cause.TAKER_WENT_HOME, sent.label
            if before.rules is RuleSet.CLASSIC and before.up[suit] + 1 == before.down[suit]:
                return Cause.FOUNDATIONS_PASSED, ""
    return None


def _named(places: Places) -> str:
    copies = Counter(place.card.label for place in places)
    return listed([f"the {label}" if count == 1 else f"both {label}" for label, count in copies.items()])
