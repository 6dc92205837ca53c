"""A player's preferences: in a cookie for a guest, on the user for an account."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from urllib.parse import parse_qsl, urlencode

from django.conf import settings
from django.utils.translation import gettext_lazy as _

WARNING_OPTIONS = {
    # Translators: This and the next three are the choices under "Warnings".
    "gentle": _("On gentle deals"),
    "always": _("On every deal"),
    "light": _("Always show if I can win"),
    "never": _("No warnings"),
}


def language_names() -> dict[str, str]:
    """By the code that the preference and the guide's addresses use, which names no country."""
    return {code.partition("-")[0]: name for code, name in settings.LANGUAGES}


@dataclass(frozen=True, slots=True)
class Preferences:
    layout: str = "crescent"
    theme: str = "dark"
    felt: str = "teal"
    deck: str = "modern"
    large_print: bool = False
    left_handed: bool = False
    four_colours: bool = False
    aids: bool = True
    one_tap: bool = False
    """One tap plays a card that has one obvious move."""
    clock: bool = True
    sound: bool = False
    light: bool = False
    """Show after each move whether the position can be won. It counts as a hint."""
    warnings: str = "gentle"
    """When a move that traps a card is warned of, unless the light is on: then it always is."""
    pointers: bool = True
    """Show a newcomer's pointers on the board."""
    rules: str = "standard"
    level: str = "gentle"
    time_zone: str = ""
    """Empty follows the device."""
    language: str = ""
    """Empty follows the browser."""

    @property
    def warning_choice(self) -> str:
        """Players see the warnings and the light as one choice."""
        return "light" if self.light else self.warnings

    @property
    def warning_options(self) -> list[tuple[str, str]]:
        return [(value, str(label)) for value, label in WARNING_OPTIONS.items()]

    def to_stored(self) -> dict[str, str | bool]:
        """Only what the player changed, so that a new default reaches everyone else."""
        defaults = asdict(Preferences())
        return {name: value for name, value in asdict(self).items() if value != defaults[name]}

    @classmethod
    def from_stored(cls, stored: Mapping[str, object]) -> "Preferences":
        known = {
            field.name: stored[field.name]
            for field in fields(cls)
            if isinstance(stored.get(field.name), type(field.default))
        }
        return cls(**known)  # type: ignore[arg-type]

    def to_cookie(self) -> str:
        return urlencode(self.to_stored())

    @classmethod
    def from_cookie(cls, text: str) -> "Preferences":
        flags = {"True": True, "False": False}
        return cls.from_stored({name: flags.get(value, value) for name, value in parse_qsl(text)})
