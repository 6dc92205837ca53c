from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.preferences import Preferences, language_names
from accounts.time_zones import zone_names

CONTINENTS = (
    "Africa",
    "America",
    "Antarctica",
    "Asia",
    "Atlantic",
    "Australia",
    "Europe",
    "Indian",
    "Pacific",
)
FLAG_VALUES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False, "": False}


class FlagInput(forms.CheckboxInput):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(name)


class FlagField(forms.BooleanField):
    """Unlike a plain checkbox, it refuses a value that means neither yes nor no."""

    widget = FlagInput

    def __init__(self, label: str, help_text: str) -> None:
        super().__init__(label=label, help_text=help_text, required=False)

    def to_python(self, value: str | None) -> bool:
        try:
            return FLAG_VALUES[(value or "").lower()]
        except KeyError:
            raise forms.ValidationError("Send true or false.") from None


class OptionField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(self, label: str, help_text: str, **options: str) -> None:
        super().__init__(label=label, help_text=help_text, choices=list(options.items()))


class TimeZoneField(forms.ChoiceField):
    """Takes any IANA name, and lists those of places."""

    def valid_value(self, value: str) -> bool:
        return value in zone_names()


def _zone_choices(chosen: str) -> list[tuple[str, Any]]:
    groups: dict[str, list[tuple[str, str]]] = {continent: [] for continent in CONTINENTS}
    for name in sorted(zone_names()):
        continent, _, place = name.partition("/")
        if continent in groups:
            groups[continent].append((name, place.replace("_", " ").replace("/", ": ")))
    others = {"": "Follow this device", "UTC": "UTC"}
    if chosen.partition("/")[0] not in groups:
        others.setdefault(chosen, chosen)
    return [*others.items(), *groups.items()]


class PreferencesForm(forms.Form):
    """Bound, it holds only the fields that were sent, and leaves the other preferences as they are."""

    layout = OptionField("Layout", "How the sixteen piles lie.", crescent="Crescent", rows="Two rows")
    one_tap = FlagField("One-tap play", "A tap sends a card home, or makes its only move.")
    theme = OptionField(
        "Colours", "For the whole site.", dark="Dark", light="Light", contrast="High contrast"
    )
    large_print = FlagField("Large print", "Larger ranks, suits and words on the table.")
    left_handed = FlagField("Left-handed", "Mirror the controls.")
    four_colours = FlagField("Four-colour suits", "Blue diamonds and green clubs.")
    aids = FlagField(
        "Planning aids", "Mark the cards needed next, and a selected card’s twin and neighbours."
    )
    clock = FlagField("Show the clock", "Your time is recorded either way.")
    sound = FlagField("Sounds", "Quiet ones, for moves and wins.")
    pointers = FlagField("Pointers for newcomers", "A few short tips on the table.")
    light = FlagField(
        "Winnable light", "Says after each move whether you can still win. It counts as a hint."
    )
    rules = OptionField(
        "Rules",
        "Classic lets King and Ace connect, and cards move between foundations.",
        standard="Standard",
        classic="Classic",
    )
    level = OptionField(
        "Deals",
        "Easy, medium and hard deals are proven winnable. Any deal may not be.",
        easy="Easy",
        medium="Medium",
        hard="Hard",
        any="Any deal",
    )
    time_zone = TimeZoneField(label="Time zone", required=False)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("Follow this browser")), *language_names().items()],
        required=False,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.is_bound:
            self.fields = {name: field for name, field in self.fields.items() if name in self.data}
        else:
            cast(TimeZoneField, self.fields["time_zone"]).choices = _zone_choices(self.initial["time_zone"])

    def applied_to(self, preferences: Preferences) -> Preferences:
        return replace(preferences, **self.cleaned_data)
