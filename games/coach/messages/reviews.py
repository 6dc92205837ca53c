"""The sentences of a review."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from games.coach.analysis.slip_kinds import Effect, Harm
from games.coach.analysis.traps import Trap
from games.coach.messages.cards import Words
from games.coach.messages.mistakes import listed
from games.models import Game, Review, Slip
from games.rules import RESHUFFLES, Card
from games.ui.wording import number, percent_of

_EFFECTS = {
    Effect.LEFT_OUT: gettext_lazy("You could first have sent home the %(card)s."),
    Effect.COVERED: gettext_lazy("That buried the %(card)s, which you needed to reach."),
    Effect.TOOK_PLACE: gettext_lazy("With the %(other)s covered, the %(card)s could no longer go onto it."),
    Effect.TAKER_WENT_HOME: gettext_lazy("With the %(other)s home, the %(card)s could no longer go onto it."),
    Effect.TWIN_WAITS: gettext_lazy("The other %(card)s needed that place on the foundation."),
    Effect.OTHER_FOUNDATION: gettext_lazy("The %(card)s was needed on its other foundation."),
    Effect.EMPTIED: gettext_lazy("Moving the %(card)s emptied its pile, which can never take a card again."),
}
_SLIM, _EVEN = 0.05, 0.5


def slip_heading(slip: Slip, *, is_worst: bool) -> Words:
    if slip.is_fatal:
        heading = _("Move %(number)s lost the game")
    else:
        heading = _("Move %(number)s cost you most") if is_worst else _("Move %(number)s was a mistake")
    return Words(heading % {"number": number(slip.move)})


def best_heading(move: int) -> Words:
    return Words(_("Move %(number)s was your best find") % {"number": number(move)})


def trap_heading(move: int, trap: Trap) -> Words:
    heading = ngettext(
        "After move %(number)s, the %(cards)s is trapped",
        "After move %(number)s, the %(cards)s are trapped",
        len(trap.trapped),
    )
    return Words(heading % {"number": number(move), "cards": listed(place.card for place in trap.trapped)})


def before_move(move: int) -> str:
    return _("Before move %(number)s") % {"number": number(move)}


def chances_change(before: float, after: float) -> str:
    return _("Chances %(before)s → %(after)s") % {"before": percent_of(before), "after": percent_of(after)}


def harm_words(harm: Harm) -> Words:
    assert harm.effect
    other = harm.taker.card.label if harm.taker else ""
    return Words(_EFFECTS[harm.effect] % {"card": listed(place.card for place in harm.cards), "other": other})


def freed_words(card: Card) -> Words:
    # Translators: Follows a better move, which may be the first of a few.
    return Words(_("Then you can free the %(card)s.") % {"card": card.label})


def led_to_words(card: Card) -> Words:
    return Words(_("That let you free the %(card)s.") % {"card": card.label})


def trapped_later(moves: int, card: Card) -> Words:
    sentence = ngettext(
        "%(count)s move later, the %(card)s was trapped.",
        "%(count)s moves later, the %(card)s was trapped.",
        moves,
    )
    return Words(sentence % {"count": number(moves), "card": card.label})


def cards_left(count: int) -> Words:
    sentence = ngettext(
        "After it, %(count)s card never got home.", "After it, %(count)s cards never got home.", count
    )
    return Words(sentence % {"count": count})


def last_winnable_words(moves: int) -> Words:
    if not moves:
        return Words(_("The deal itself can be won."))
    return Words(_("After move %(number)s the game could still be won.") % {"number": number(moves)})


def verdict_words(review: Review) -> list[Words]:
    """A heading and its sentences, for a lost game in which no move of the player's is proven to lose."""
    winnable, lost = review.last_winnable, review.first_lost
    if lost == 0:
        return [Words(_("This deal can’t be won")), Words(_("No move of yours lost it."))]
    if winnable == review.length:
        return [Words(_("It could still be won")), Words(_("There is a way to win from this position."))]
    sentences = [] if winnable is None else [last_winnable_words(winnable)]
    if lost is None:
        heading = _("No mistake stands out")
    elif lost <= review.game.opening:
        heading = _("It was lost before this practice began")
    else:
        heading = _("The game was lost by move %(number)s") % {"number": number(lost)}
    return [Words(heading), *(sentences or [Words(_("No way to win it was found."))])]


def win_words(game: Game, lowest: float) -> list[Words]:
    """A heading, and what went well. `lowest` is the least that the chances were."""
    if game.hints:
        heading = _("You won")
    elif lowest < _SLIM:
        heading = _("You won against the odds")
    elif lowest < _EVEN:
        heading = _("You won from chances of %(chances)s") % {"chances": percent_of(lowest)}
    else:
        heading = _("Your chances never fell below %(chances)s") % {"chances": percent_of(lowest)}
    moves = ngettext(
        "Every card was home after %(count)s move.", "Every card was home after %(count)s moves.", game.moves
    )
    sentences = [heading, moves % {"count": number(game.moves)}]
    if spare := RESHUFFLES - game.reshuffles_used:
        text = ngettext(
            "You had %(count)s reshuffle to spare.", "You had %(count)s reshuffles to spare.", spare
        )
        sentences.append(text % {"count": spare})
    if game.reshuffles_used and not game.hasty_reshuffles and not game.hints:
        sentences.append(_("You never reshuffled while a card could go home."))
    return [Words(sentence) for sentence in sentences]


def next_step(game: Game) -> str:
    """One thing to aim at after a win. Empty if this win left nothing to improve."""
    if game.hints:
        return _("Next, try to win without a hint.")
    if game.undos or game.restarts:
        return _("Next, try to win without taking a move back.")
    return _("Next, try to win with one reshuffle fewer.") if game.reshuffles_used else ""
