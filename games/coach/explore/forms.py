"""Explore's parameters."""

from django import forms
from django.utils.http import url_has_allowed_host_and_scheme

from games.coach.explore.lines import MOST_TRIED
from games.rules import Move, NotationError, parse_move, parse_moves


class ExploreForm(forms.Form):
    tried = forms.CharField(required=False)
    move = forms.CharField(required=False, help_text="One more move to try.")
    pick = forms.CharField(required=False, help_text="The spot whose card is in hand.")
    back = forms.CharField(required=False, max_length=2_000)

    def clean_tried(self) -> tuple[Move, ...]:
        try:
            moves = parse_moves(self.cleaned_data["tried"])
        except NotationError as error:
            raise forms.ValidationError(str(error)) from None
        if len(moves) > MOST_TRIED:
            raise forms.ValidationError(f"Explore holds {MOST_TRIED} moves.")
        return moves

    def clean_move(self) -> Move | None:
        text = self.cleaned_data["move"]
        try:
            return parse_move(text) if text else None
        except NotationError as error:
            raise forms.ValidationError(str(error)) from None

    def clean_back(self) -> str:
        back: str = self.cleaned_data["back"]
        if back and not (back.startswith("/") and url_has_allowed_host_and_scheme(back, allowed_hosts=None)):
            raise forms.ValidationError("Give a path on this site.")
        return back
