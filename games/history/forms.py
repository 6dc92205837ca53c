"""The history page's query string: which games, in what order."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING, Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db.models import Q
from django.utils import timezone
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.history.game_list import DEFAULT_SORT, PRACTICE, SORTS, UNGRADED, Filters, ordering
from games.models import GameQuerySet, Status
from games.models.game import LEVELS, RULE_SETS
from games.play.dealing import ANY_DEAL
from games.ui.forms import NotationField, parse_written_deal

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Midnight on any day between these exists in UTC, whatever the time zone.
EARLIEST_DAY, LATEST_DAY = date(1900, 1, 1), date(9998, 12, 31)
OUTCOMES = [
    (Status.PLAYING.value, _("In progress")),
    (Status.WON.value, pgettext_lazy("games", "Won")),
    (Status.GIVEN_UP.value, pgettext_lazy("games", "Lost")),
    (PRACTICE, pgettext_lazy("kind of game", "Practice")),
]


def _choice(
    label: "StrOrPromise", choices: Sequence[tuple[str, "StrOrPromise"]], blank: "StrOrPromise" = ""
) -> forms.ChoiceField:
    refusal = format_lazy("{} {}.", _("Choose one of:"), ", ".join(dict(choices)))
    offered = [("", blank), *choices] if blank else choices
    return forms.ChoiceField(
        label=label, choices=offered, required=False, error_messages={"invalid_choice": refusal}
    )


def _day(label: "StrOrPromise") -> forms.DateField:
    return forms.DateField(
        label=label,
        required=False,
        input_formats=["%Y-%m-%d"],
        validators=[MinValueValidator(EARLIEST_DAY), MaxValueValidator(LATEST_DAY)],
        error_messages={"invalid": _("Give a real date as year-month-day, such as 2026-12-25.")},
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )


class HistoryForm(forms.Form):
    outcome = _choice(_("Outcome"), OUTCOMES, pgettext_lazy("games", "All"))
    rules = _choice(_("Rules"), RULE_SETS, _("All rules"))
    level = _choice(_("Level"), [*LEVELS, (ANY_DEAL, UNGRADED)], _("All levels"))
    deal = NotationField(
        parse_written_deal,
        label=_("Deal"),
        required=False,
        widget=forms.TextInput(attrs={"inputmode": "numeric"}),
    )
    sort = _choice(_("Sort by"), SORTS)
    page = forms.IntegerField(min_value=1, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["sort"].initial = DEFAULT_SORT
        # "from" is a keyword, so it cannot be declared above.
        self.fields |= {
            "from": _day(pgettext_lazy("first day", "From")),
            "to": _day(pgettext_lazy("last day", "To")),
        }

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if given.get("from") and given.get("to") and given["from"] > given["to"]:
            self.add_error("to", _("The last day comes before the first."))
        return given

    @property
    def filters(self) -> Filters:
        """The filters in force."""
        given = self.cleaned_data.items()
        return {name: value for name, value in given if value and name not in ("sort", "page")}

    @property
    def chosen_sort(self) -> str:
        return self.cleaned_data.get("sort") or DEFAULT_SORT

    def select(self, games: GameQuerySet) -> GameQuerySet:
        """The games that a valid form asks for, in its order. Days are those of the active time zone."""
        given, wanted = self.cleaned_data, Q()
        if outcome := given["outcome"]:
            # As in statistics, a practice game is no win, loss or game in progress.
            wanted &= Q(is_practice=True) if outcome == PRACTICE else Q(status=outcome, is_practice=False)
        if level := given["level"]:
            wanted &= Q(level="" if level == ANY_DEAL else level)
        if given["from"]:
            wanted &= Q(started_at__gte=_midnight(given["from"]))
        if given["to"]:
            wanted &= Q(started_at__lt=_midnight(given["to"] + timedelta(days=1)))
        exact = {name: given[name] for name in ("rules", "deal") if given[name]}
        return games.filter(wanted, **exact).order_by(*ordering(self.chosen_sort))


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), timezone.get_current_timezone())
