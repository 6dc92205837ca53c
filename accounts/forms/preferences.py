from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts.preferences import WARNING_OPTIONS, Preferences, language_names
from accounts.time_zones import zone_names

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

CONTINENTS = {
    "Africa": _("Africa"),
    "America": _("America"),
    "Antarctica": _("Antarctica"),
    "Asia": _("Asia"),
    "Atlantic": _("Atlantic Ocean"),
    "Australia": _("Australia"),
    "Europe": _("Europe"),
    "Indian": _("Indian Ocean"),
    "Pacific": _("Pacific Ocean"),
}
FLAG_VALUES = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False, "": False}


class FlagInput(forms.CheckboxInput):
    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return data.get(name)


class FlagField(forms.BooleanField):
    """Unlike a plain checkbox, it refuses a value that means neither yes nor no."""

    widget = FlagInput

    def __init__(self, label: "StrOrPromise", help_text: "StrOrPromise" = "") -> None:
        super().__init__(label=label, help_text=help_text, required=False)

    def to_python(self, value: str | None) -> bool:
        try:
            return FLAG_VALUES[(value or "").lower()]
        except KeyError:
            raise forms.ValidationError(_("Send true or false.")) from None


class OptionField(forms.ChoiceField):
    widget = forms.RadioSelect

    def __init__(
        self, label: "StrOrPromise", help_text: "StrOrPromise" = "", **options: "StrOrPromise"
    ) -> None:
        super().__init__(label=label, help_text=help_text, choices=list(options.items()))


class TimeZoneField(forms.ChoiceField):
    """Takes any IANA name, and lists those of places."""

    def valid_value(self, value: str) -> bool:
        return value in zone_names()


def _zone_choices(chosen: str) -> list[tuple[Any, Any]]:
    groups: dict[str, list[tuple[str, str]]] = {continent: [] for continent in CONTINENTS}
    for name in sorted(zone_names()):
        continent, _slash, place = name.partition("/")
        if continent in groups:
            groups[continent].append((name, place.replace("_", " ").replace("/", ": ")))
    others = {"": _("Follow this device"), "UTC": "UTC"}
    if chosen.partition("/")[0] not in groups:
        others.setdefault(chosen, chosen)
    return [*others.items(), *((CONTINENTS[key], zones) for key, zones in groups.items())]


class PreferencesForm(forms.Form):
    """Bound, it holds only the fields that were sent, and leaves the other preferences as they are."""

    theme = OptionField(_("Colours"), dark=_("Dark"), light=_("Light"), contrast=_("High contrast"))
    # Translators: the cloth that covers a card table.
    felt = OptionField(_("Felt"), teal=_("Teal"), green=_("Green"), blue=_("Blue"), wine=_("Wine red"))
    deck = OptionField(_("Cards"), modern=_("Modern"), traditional=_("Traditional"))
    layout = OptionField(_("Layout"), crescent=pgettext_lazy("shape", "Crescent"), rows=_("Two rows"))
    one_tap = FlagField(_("One-tap play"), _("A tap sends a card home, or makes its only move."))
    aids = FlagField(_("Planning aids"), _("Mark the cards that the foundations need next."))
    large_print = FlagField(_("Large print"))
    four_colours = FlagField(_("Four colours"), _("Blue diamonds and green clubs."))
    sound = FlagField(_("Sound"))
    left_handed = FlagField(_("Left-handed"))
    clock = FlagField(_("Show the clock"), _("Your time is recorded either way."))
    pointers = FlagField(_("Tips for a first game"))
    warnings = OptionField(
        _("Warnings"), _("A warning comes when a move traps a card, and counts as a hint."), **WARNING_OPTIONS
    )
    light = FlagField(_("Warnings"))
    rules = OptionField(
        _("Rules"),
        _("Classic lets King and Ace connect, and cards move between foundations."),
        standard=_("Standard"),
        classic=_("Classic"),
    )
    level = OptionField(
        _("Level"),
        _("Gentle deals are arranged, not shuffled. Every deal that has a level can be won."),
        gentle=pgettext_lazy("level", "Gentle"),
        easy=_("Easy"),
        medium=_("Medium"),
        hard=_("Hard"),
        any=_("Any deal"),
    )
    time_zone = TimeZoneField(label=_("Time zone"), required=False)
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
            # On the page the light is one of the choices of warnings.
            del self.fields["light"]
            if self.initial["light"]:
                self.initial["warnings"] = "light"
            cast(TimeZoneField, self.fields["time_zone"]).choices = _zone_choices(self.initial["time_zone"])

    def applied_to(self, preferences: Preferences) -> Preferences:
        chosen = dict(self.cleaned_data)
        if "warnings" in chosen:
            chosen["light"] = chosen["warnings"] == "light"
            if chosen["light"]:
                del chosen["warnings"]
        return replace(preferences, **chosen)
