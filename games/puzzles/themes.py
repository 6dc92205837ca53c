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
