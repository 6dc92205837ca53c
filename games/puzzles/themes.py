"""What can be practised: each kind of mistake that puzzles tempt a player into, and the short puzzles."""

from django.utils.translation import gettext_lazy as _

from games.puzzles.shipped import Puzzle

SHORT = "short"
THEMES = {
    SHORT: _("Short puzzles"),
    "early-reshuffle": _("When to reshuffle"),
    "buried-card": _("Keeping a card in reach"),
    "lost-place": _("Keeping a place to build"),
    "home-too-soon": _("Letting a card wait"),
    "wrong-foundation": _("Which foundation"),
    # Translators: With two decks, every card has an identical twin.
    "wrong-twin": _("Which twin"),
}
"""Each has at least 100 puzzles."""

_NEAREST_THEME = {
    "unprepared-reshuffle": "early-reshuffle",
    "spoiled-reshuffle": "early-reshuffle",
    "short-sight": "buried-card",
}


def theme_for(name: str) -> str:
    """The theme of that name, or the nearest to that kind of mistake. Empty if there is neither."""
    return name if name in THEMES else _NEAREST_THEME.get(name, "")


def themes_of(puzzle: Puzzle) -> tuple[str, ...]:
    return (*puzzle.themes, SHORT) if puzzle.is_short else puzzle.themes
