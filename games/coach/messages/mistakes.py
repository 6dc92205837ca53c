"""Why a position is lost, in sentences that a player can check on the board, and the kinds of mistake."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from games.coach.analysis.slip_kinds import SlipKind
from games.coach.analysis.traps import Cause, Change, Trap, takers_of
from games.coach.messages.cards import Words
from games.rules import Card


def reason(trap: Trap | None) -> Words:
    """One sentence for a position that is proven lost. Without a short reason, it gives the consequence."""
    if trap is None:
        return Words(_("Whatever you play, some cards end up trapped."))
    count, reshuffles = len(trap.named), trap.position.reshuffles_left
    if not trap.is_short:
        sentence = ngettext(
            "Whatever you play, the %(cards)s stays trapped.",
            "Whatever you play, the %(cards)s stay trapped.",
            count,
        )
    elif count > 1:
        sentence = _("The %(cards)s can never move: all that they could go on is home or lies beneath them.")
    elif not reshuffles:
        sentence = _("The %(cards)s can never move: every %(takers)s is home or lies beneath it.")
    else:
        sentence = _(
            "The %(cards)s can never move: every %(takers)s is home or lies beneath it, "
            "too deep for a reshuffle."
        )
    cards = [place.card for place in trap.named]
    takers = sorted(takers_of(cards[0], trap.position.rules))
    return Words(sentence % {"cards": listed(cards), "takers": listed(takers)})


_CHANGES = {
    Cause.BUILT_OVER: gettext_lazy("This move laid the %(card)s on the %(other)s."),
    Cause.LIFTED_OVER: gettext_lazy("The reshuffle laid the %(card)s on top of its pile."),
    Cause.TAKER_WENT_HOME: gettext_lazy("With the %(other)s home, the %(card)s could no longer go onto it."),
    Cause.TWIN_WENT_HOME: gettext_lazy("The other %(card)s needed that place on the foundation."),
    Cause.FOUNDATIONS_PASSED: gettext_lazy(
        "This move ended the transfers that could make room for the %(card)s."
    ),
}


def change_words(change: Change) -> Words:
    other = change.other.label if change.other else ""
    return Words(_CHANGES[change.cause] % {"card": change.card.label, "other": other})


def listed(cards: Iterable[Card]) -> str:
    return str(
        get_text_list([card.label for card in cards], pgettext("between the last two cards of a list", "and"))
    )


class KindWords(NamedTuple):
    label: str
    explanation: str
    """What to do next time."""
    advice: str
    """The key of the lesson on the strategy page that covers it."""


_KINDS = {
    SlipKind.EARLY_RESHUFFLE: (
        gettext_lazy("Reshuffling too early"),
        gettext_lazy("Send home what you can before you reshuffle."),
        "play-on",
    ),
    SlipKind.UNPREPARED_RESHUFFLE: (
        gettext_lazy("Reshuffling unprepared"),
        gettext_lazy("Before a reshuffle, check what it will cover."),
        "prepare",
    ),
    SlipKind.WRONG_FOUNDATION: (
        gettext_lazy("Feeding the wrong foundation"),
        gettext_lazy("See what each foundation needs next, then choose."),
        "foundation",
    ),
    SlipKind.WRONG_TWIN: (
        gettext_lazy("Playing the wrong twin"),
        gettext_lazy("Of two twins, play the one that is more in the way."),
        "look-ahead",
    ),
    SlipKind.HOME_TOO_SOON: (
        gettext_lazy("Sending a card home too soon"),
        gettext_lazy("Let a card wait while another needs it."),
        "wait",
    ),
    SlipKind.LOST_PLACE: (
        gettext_lazy("Giving up a place to build on"),
        gettext_lazy("Keep a place open for the card that needs it."),
        "last-card",
    ),
    SlipKind.BURIED_CARD: (
        gettext_lazy("Burying a card"),
        gettext_lazy("Look at what a card will bury before you build."),
        "look-ahead",
    ),
    SlipKind.SPOILED_RESHUFFLE: (
        gettext_lazy("Spoiling the next reshuffle"),
        gettext_lazy("Build only with a purpose when a reshuffle is near."),
        "prepare",
    ),
    SlipKind.SHORT_SIGHT: (
        gettext_lazy("Not looking far enough ahead"),
        gettext_lazy("Before you move a card, find its next move too."),
        "look-ahead",
    ),
}


def kind_words(kind: SlipKind) -> KindWords:
    label, explanation, advice = _KINDS[kind]
    return KindWords(str(label), str(explanation), advice)
