"""A puzzle's theme is the kind of mistake that it tempts a player into."""

from django.utils.translation import gettext_lazy as _

THEMES = {
    "early-reshuffle": _("When to reshuffle"),
    "buried-card": _("Keeping a card in reach"),
    "lost-place": _("Keeping a place to build"),
    "home-too-soon": _("Letting a card wait"),
    "wrong-foundation": _("Which foundation"),
    "wrong-twin": _("Which twin"),
}
"""By the kind of mistake. Each has at least 100 puzzles."""

_NEAREST_THEME = {
    "unprepared-reshuffle": "early-reshuffle",
    "spoiled-reshuffle": "early-reshuffle",
    "short-sight": "buried-card",
}


def theme_for(kind: str) -> str:
    """The theme that practises a kind of mistake. Empty if there is no such kind."""
    return kind if kind in THEMES else _NEAREST_THEME.get(kind, "")
