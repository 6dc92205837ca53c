from collections.abc import Sequence

from django import forms
from django.utils import timezone

from accounts.visitors import Visitor
from games.models.game import RULE_SETS
from games.stats.selection import LEVEL_NAMES, Period, Selection


def _filter(name: str, label: str, choices: Sequence[tuple[str, str]]) -> forms.ChoiceField:
    allowed = ", ".join(value for value, _ in choices if value)
    return forms.ChoiceField(
        label=label,
        choices=choices,
        required=False,
        error_messages={"invalid_choice": f"{name} must be one of: {allowed}."},
    )


class SelectionForm(forms.Form):
    """The filters of the statistics page and of its JSON."""

    period = _filter("period", "Period", Period.choices)
    rules = _filter("rules", "Rules", [("", "All rules"), *RULE_SETS])
    level = _filter("level", "Level", [("", "All levels"), *LEVEL_NAMES.items()])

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
