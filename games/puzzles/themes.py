"""A puzzle's theme is the kind of slip that it tempts a player into."""

from games.coach.analysis.slip_kinds import SlipKind

THEME_NAMES: dict[str, str] = {
    SlipKind.EARLY_RESHUFFLE: "When to reshuffle",
    SlipKind.UNPREPARED_RESHUFFLE: "Preparing a reshuffle",
    SlipKind.WRONG_FOUNDATION: "Which foundation",
    SlipKind.WRONG_TWIN: "Which twin",
    SlipKind.HOME_TOO_SOON: "Letting a card wait",
    SlipKind.LOST_PLACE: "Keeping a place to build",
    SlipKind.BURIED_CARD: "Keeping a card in reach",
    SlipKind.SPOILED_RESHUFFLE: "Leaving the piles alone",
    SlipKind.SHORT_SIGHT: "Looking ahead",
}

NEAREST_THEME: dict[str, str] = {
    SlipKind.UNPREPARED_RESHUFFLE: SlipKind.EARLY_RESHUFFLE,
    SlipKind.SPOILED_RESHUFFLE: SlipKind.EARLY_RESHUFFLE,
    SlipKind.WRONG_TWIN: SlipKind.WRONG_FOUNDATION,
    SlipKind.SHORT_SIGHT: SlipKind.BURIED_CARD,
}
"""What to practise when a theme has few puzzles or none."""
