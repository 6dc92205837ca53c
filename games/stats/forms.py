from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from accounts.visitors import Visitor
from games.models.game import RULE_SETS
from games.stats.page.parts import Part
from games.stats.selection import LEVEL_NAMES, Period, Selection

ALL_PARTS = "all"


def _filter(
    name: str, label: StrOrPromise, choices: Sequence[tuple[str, StrOrPromise]], **options: Any
) -> forms.ChoiceField:
    """The error is for whoever wrote the address, and is the same in every language."""
    allowed = ", ".join(value for value, _ in choices if value)
    return forms.ChoiceField(
        label=label,
        choices=choices,
        required=False,
        error_messages={"invalid_choice": f"{name} must be one of: {allowed}."},
        **options,
    )


class SelectionForm(forms.Form):
    """The filters of the statistics page and of its JSON."""

    period = _filter("period", _("Period"), Period.choices)
    rules = _filter("rules", _("Rules"), [("", _("All rules")), *RULE_SETS])
    level = _filter("level", _("Level"), [("", _("All levels")), *LEVEL_NAMES.items()])

    def selection(self, visitor: Visitor) -> Selection:
        """A filter that was refused is left out."""
        self.is_valid()
        chosen = self.cleaned_data
        period = Period(chosen.get("period") or Period.ALL)
        rules, level = chosen.get("rules", ""), chosen.get("level", "")
        return Selection(visitor.player_id, visitor.time_zone, timezone.localdate(), period, rules, level)

    @property
    def complaints(self) -> dict[str, str]:
        return {name: str(errors[0]) for name, errors in self.errors.items()}


class PageForm(SelectionForm):
    """With `part`, the page shows that part of its detail in place of the summary."""

    part = _filter("part", "Part", [*Part.choices, (ALL_PARTS, "All")], widget=forms.HiddenInput)

    def opened(self, offered: list[Part]) -> list[Part]:
        return [part for part in offered if self.cleaned_data.get("part") in (part, ALL_PARTS)]
