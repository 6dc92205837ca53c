"""Where an exploration stands. All of it is in the address, so nothing is stored and no page goes stale."""

from dataclasses import dataclass, replace

from django import forms
from django.urls import reverse
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from accounts.addresses import is_local_path
from games.coach.messages.cards import Words, move_text
from games.replay.packing import pack
from games.rules import (
    IllegalMoveError,
    Move,
    Position,
    Record,
    format_moves,
    parse_move,
    parse_moves,
    positions_along,
    refusal,
)
from games.ui.forms import NotationField

MOST_TRIED = 300
"""Enough to win from the deal, and few enough for an address."""


@dataclass(frozen=True)
class Exploration:
    record: Record
    """The game, up to where exploring began."""
    tried: tuple[Move, ...] = ()
    back: str = ""
    """The address of the replay that the player came from."""

    @cached_property
    def positions(self) -> list[Position]:
        """Where exploring began, and after each move tried. Raises `IllegalMoveError`."""
        return list(positions_along(self.record.final_position(), self.tried))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def whole(self) -> Record:
        return replace(self.record, moves=self.record.moves + self.tried)

    @property
    def whole_text(self) -> str:
        return format_moves(self.whole.moves)

    @property
    def last_tried(self) -> Words | None:
        return (
            Words(_("You tried: %(move)s.") % {"move": move_text(self.positions[-2], self.tried[-1])})
            if self.tried
            else None
        )

    def after(self, move: Move) -> "Exploration":
        if reason := refusal(self.position, move):
            raise IllegalMoveError(reason)
        if len(self.tried) >= MOST_TRIED:
            raise IllegalMoveError(_too_many())
        return replace(self, tried=(*self.tried, move))

    @property
    def previous(self) -> "Exploration | None":
        """A step back takes back a move tried, or failing that one of the game's."""
        if self.tried:
            return replace(self, tried=self.tried[:-1])
        moves = self.record.moves
        return replace(self, record=replace(self.record, moves=moves[:-1])) if moves else None

    @property
    def parameters(self) -> dict[str, str]:
        given = {"tried": format_moves(self.tried), "back": self.back}
        return {name: value for name, value in given.items() if value}

    @property
    def path(self) -> str:
        return reverse("explore", args=[pack(self.record)])

    @property
    def url(self) -> str:
        return reverse("explore", args=[pack(self.record)], query=self.parameters)

    @property
    def moves_url(self) -> str:
        return reverse("explore-moves", args=[pack(self.record)], query=self.parameters)

    @property
    def back_url(self) -> str:
        query = {"move": len(self.record.moves)}
        return self.back or reverse("opened-record", args=[pack(self.record)], query=query)


def _too_many() -> str:
    return _("Explore holds no more moves. Step back, or play on as practice.")


class ExploreForm(forms.Form):
    tried = NotationField(parse_moves, required=False, empty_value=())
    move = NotationField(parse_move, required=False, help_text="One more move to try.")
    pick = forms.CharField(required=False, help_text="The spot whose card is in hand.")
    back = forms.CharField(required=False, max_length=2_000)

    def clean_tried(self) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = self.cleaned_data["tried"]
        if len(moves) > MOST_TRIED:
            raise forms.ValidationError(_too_many())
        return moves

    def clean_back(self) -> str:
        back: str = self.cleaned_data["back"]
        if back and not is_local_path(back):
            raise forms.ValidationError(_("Give a path on this site."))
        return back
