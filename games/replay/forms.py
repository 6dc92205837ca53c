"""Records from outside: one to watch, and one to practise from."""

from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.game import RULE_SETS
from games.replay.packing import unpack
from games.replay.page import BEST_LINE, EVERYTHING, FINAL_LINE, Choice
from games.rules import (
    MAX_RECORD_BYTES,
    MAX_RECORD_MOVES,
    Move,
    NotationError,
    Record,
    RulesError,
    RuleSet,
    deal,
    format_record,
    parse_deal_number,
    parse_move,
    parse_moves,
    parse_position,
    parse_record,
)
from games.ui.forms import NotationField
from games.ui.wording import error_message, number


class ReplayForm(forms.Form):
    """The query string of any replay."""

    view = forms.ChoiceField(
        choices=[(view, view) for view in (FINAL_LINE, BEST_LINE, EVERYTHING)],
        required=False,
        error_messages={"invalid_choice": f'Choose "{FINAL_LINE}", "{BEST_LINE}" or "{EVERYTHING}".'},
    )
    move = forms.IntegerField(min_value=0, required=False)
    mark = NotationField(parse_move, required=False, help_text="A move to point out on the board.")

    @property
    def choice(self) -> Choice:
        """What was asked for, as far as it is valid."""
        self.is_valid()
        given = self.cleaned_data
        return Choice(given.get("view", ""), given.get("move"), given.get("mark"))


class RecordForm(forms.Form):
    """A valid form has `record`, whose moves are all legal, and `is_won`."""

    # Not stripped: an error's line number must count the lines as they were typed.
    text = forms.CharField(
        label=_("Paste a record or a position"),
        required=False,
        strip=False,
        widget=forms.Textarea(attrs={"rows": 6, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        required=False,
        allow_empty_file=True,
        help_text=_("A text file of up to 1 MB."),
    )
    packed = forms.CharField(required=False, widget=forms.HiddenInput)

    example_record = format_record(Record(RuleSet.STANDARD, 1, parse_moves("g+ ie i- e- e- oh")))
    example_position = "\n".join(" ".join(card.label for card in pile) for pile in deal(1).piles)
    most_bytes = MAX_RECORD_BYTES
    record: Record
    is_won: bool

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if self.errors:
            return given
        # A file wins over the text, which may be what an earlier, refused try left in the box.
        field = "file" if given["file"] is not None else None if given["packed"] else "text"
        try:
            self.record = self._read(field)
            self.is_won = self.record.final_position().is_won
        except RulesError as error:
            self.add_error(field, error_message(error))
        return given

    def add_error(self, field: str | None, error: Any) -> None:
        """The page opens at the field that needs mending, which on a phone may lie below the screen."""
        super().add_error(field, error)
        if field:
            self.fields[field].widget.attrs["autofocus"] = True

    def _read(self, field: str | None) -> Record:
        given = self.cleaned_data
        if field == "file":
            return parse_record(given["file"].read(MAX_RECORD_BYTES + 1))
        return parse_record(given["text"]) if field else unpack(given["packed"])


class PracticeForm(forms.Form):
    rules = forms.ChoiceField(choices=RULE_SETS)
    deal = forms.CharField(required=False)
    position = NotationField(parse_position, required=False, help_text="The start, in place of a deal.")
    moves = NotationField(parse_moves, required=False, empty_value=())

    def clean_deal(self) -> int | None:
        if self.data.get("position", "").strip():
            return None
        try:
            return parse_deal_number(self.cleaned_data["deal"])
        except NotationError as error:
            raise forms.ValidationError(error_message(error)) from None

    def clean_moves(self) -> tuple[Move, ...]:
        moves: tuple[Move, ...] = self.cleaned_data["moves"]
        if len(moves) > MAX_RECORD_MOVES:
            raise forms.ValidationError(
                gettext("A record holds at most %(most)s moves.") % {"most": number(MAX_RECORD_MOVES)}
            )
        return moves

    @property
    def record(self) -> Record:
        given = self.cleaned_data
        if given["position"]:
            return Record.starting_from(given["position"], given["moves"])
        return Record(RuleSet(given["rules"]), given["deal"], given["moves"])
