"""What a hint says: a goal, what a move is for, or why there is no answer yet."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext, pgettext_lazy

from games.coach.analysis.goals import Aim, Effect, Goal, next_goal, purpose
from games.coach.analysis.places import Place
from games.coach.analysis.traps import Trap
from games.coach.jobs import Obstacle, Wait
from games.coach.messages.cards import NamedMove, Words, move_text, place_name
from games.rules import Move, Position
from games.solver import Verdict
from games.ui.wording import percent_of

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

_DELAYS = {
    Wait.WARMING: _("The solver is warming up. Its first start can take a minute…"),
    Wait.QUEUED: _("The solver is busy with other games. Yours is waiting its turn…"),
    Obstacle.NO_WORKER: _("This needs the solver, which is not running just now."),
    Obstacle.NO_SOLVER: _("This needs the solver, which can’t run on this site."),
    Obstacle.PLAYER_BUSY: _("The solver is busy with your other games. Ask again when one is done."),
    Obstacle.QUEUE_FULL: _("The solver is too busy just now. Ask again in a minute."),
    Obstacle.FAILED: _("The search broke off before it had an answer. You can ask again."),
}
_VERDICTS: "dict[object, StrOrPromise]" = {
    Wait.SEARCHING: _("Thinking…"),
    Verdict.WINNABLE: _("This position can be won."),
    Verdict.LOST: _("This position is proven lost."),
    Verdict.UNKNOWN: _("The solver can’t tell whether this can be won."),
}
_LIGHTS = {
    Verdict.WINNABLE: pgettext_lazy("position", "Winnable"),
    Verdict.LOST: pgettext_lazy("position", "Lost"),
    Verdict.UNKNOWN: pgettext_lazy("position", "Unknown"),
}
_NO_CHANCES = 0.01
_AIMS = {
    Aim.RESHUFFLE: _("It is time to reshuffle."),
    Aim.PREPARE_RESHUFFLE: _("Get ready for the reshuffle."),
    # Translators: In a hint, %(card)s is a card such as "9♣" or "9♣ (under 5♦)".
    Aim.SEND_HOME: _("Send the %(card)s home."),
    Aim.SEND_SEVERAL_HOME: _("Send cards home, starting with the %(card)s."),
    Aim.DIG_OUT: _("Dig out the %(card)s."),
    Aim.MAKE_ROOM: _("Make room on a foundation for the %(card)s."),
    Aim.USE_FIRST: _("Use the %(card)s before it goes home."),
    Aim.TRANSFER: _("Move cards from one foundation to the other."),
    Aim.UNCOVER: _("Uncover the %(card)s."),
    Aim.EMPTY_PILE: _("Empty the pile that shows the %(card)s."),
}
_EFFECTS = {
    # Translators: The sentences that begin with "That" follow a move, such as "Q♠ onto K♠."
    Effect.WINS: _("That wins the game."),
    Effect.KEEPS_WIN: _("That keeps the win in reach."),
    Effect.FREES_FOR_HOME: _("That frees the %(card)s for its foundation."),
    Effect.FREES: _("That frees the %(card)s."),
    Effect.DIGS_TOWARDS: _("That digs towards the %(card)s."),
    Effect.UNCOVERS_PLACE: _("That uncovers the %(card)s to take the %(other)s."),
    Effect.MAKES_PLACE: _("That makes a place for the %(card)s."),
    Effect.PREPARES_RESHUFFLE: _("That prepares the reshuffle."),
    Effect.PREPARES_FOUNDATION: _("That prepares a foundation for the %(card)s."),
    Effect.COMPLETES_FOUNDATION: _("That completes a foundation."),
    Effect.BRINGS_UP_FOR_HOME: _("That brings up the %(card)s for its foundation."),
    Effect.BRINGS_UP: _("That brings up the %(card)s."),
}


def delay_text(state: object) -> str:
    """Why a search has no answer. Empty for a search under way, which each page words for itself."""
    return str(_DELAYS.get(state, "")) if isinstance(state, Wait | Obstacle) else ""


def state_text(state: Verdict | Wait | Obstacle) -> str:
    return delay_text(state) or str(_VERDICTS.get(state, ""))


def light_text(state: Verdict | Wait | Obstacle) -> str:
    if isinstance(state, Verdict):
        return str(_LIGHTS[state])
    return str(_("Checking") if isinstance(state, Wait) else _("No answer"))


def chances_text(share: float) -> str:
    if share < _NO_CHANCES:
        return str(_("The model player hardly ever wins from here."))
    return _("The model player wins about %(percent)s of its games from here.") % {
        "percent": percent_of(share)
    }


def warning_words(trap: Trap) -> Words:
    return Words(_("That traps the %(card)s.") % {"card": trap.trapped[0].card.label})


def wrong_move_words(position: Position, move: Move, *, is_proven: bool) -> Words:
    """For a position that a rescue has gone back to."""
    # Translators: %(move)s is a move such as "7♦ onto 8♦" or "Reshuffle".
    text = _("The mistake was: %(move)s.") if is_proven else _("Here you played: %(move)s.")
    return Words(text % {"move": move_text(position, move)})


def goal_words(position: Position, goal: Goal) -> Words:
    aim = _AIMS[goal.aim] % {"card": goal.place and place_name(position, goal.place)}
    if (count := len(goal.moves)) == 1:
        return Words(aim)
    length = ngettext("It takes %(count)s move.", "It takes %(count)s moves.", count) % {"count": count}
    return Words(f"{aim} {length}")


def explained(position: Position, line: Sequence[Move]) -> NamedMove:
    """The first move of a winning line, and what it is for."""
    move, found, aimed_at = (
        move_text(position, line[0]),
        purpose(position, line),
        next_goal(position, line).place,
    )

    def name(place: Place) -> str:
        """A card is only told from its twin if the move or the goal names one of the two."""
        is_named = place.card.label in move or (aimed_at and aimed_at.card == place.card)
        return place_name(position, place) if is_named else place.card.label

    cards = dict(zip(("card", "other"), map(name, found.places), strict=False))
    return NamedMove(f"{move}. {_EFFECTS[found.effect] % cards}", str(line[0]))
