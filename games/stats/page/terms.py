"""What each figure means. The page shows a definition one click from its figure."""

from enum import Enum


class Term(Enum):
    WEAKNESS = (
        "Your costliest kind of slip",
        "A slip is a move after which a model player’s chances of winning fell sharply. Of the slips in the "
        "reviews of your last 50 games, this kind lost most in all. Chances are estimates, not proofs.",
    )
    WIN_RATE = (
        "Win rate",
        "Games won, out of games won or lost. With few games luck has a large part, so the likely range "
        "(a 95% Wilson interval) shows where your true rate probably lies. It narrows as you play.",
    )
    PLAYED = (
        "Played",
        "Games won or lost. A deal that you only looked at is not a game, and practice games count nowhere.",
    )
    WON = ("Won", "Games with all 104 cards home, repeats and hinted games included.")
    GIVEN_UP = ("Lost", "Games that you ended without a win. Closing the page loses nothing.")
    IN_PROGRESS = (
        "In progress",
        "Games begun and not yet won or lost. They are not in the win rate, and you can resume any of them.",
    )
    OF_STARTED = (
        "Of all started",
        "Games won, out of every game begun, those in progress included. Leaving a hard game unfinished "
        "flatters the win rate, but not this figure.",
    )
    WITHOUT_REPEATS = (
        "Without repeats",
        "The win rate of first tries. A repeat is a game on a deal and rule set that you had played, or "
        "been shown a win for, before.",
    )
    CLEAN_WINS = ("Clean wins", "Wins that are not repeats and had no undo, restart or hint.")
    CURRENT_STREAK = (
        "Current streak",
        "Wins since the last game that you lost, in the order that games ended. A game in progress does "
        "not break it.",
    )
    BEST_STREAK = ("Best streak", "The longest run of wins, in the order that games ended.")
    TOTAL_TIME = (
        "Time played",
        "The clocks of all these games added up. Only time at the board counts.",
    )
    BEST_TIME = (
        "Best time",
        "Your quickest win. Repeats set no record. The clock starts with the first move.",
    )
    MEDIAN_TIME = ("Median time", "Half of your wins were quicker and half slower. Repeats are left out.")
    FEWEST_MOVES = (
        "Fewest moves",
        "Your shortest winning line. Reshuffles are moves; undone moves are not. Repeats set no record.",
    )
    MEDIAN_MOVES = (
        "Median moves",
        "Half of your winning lines were shorter and half longer. Repeats are left out.",
    )
    NEAREST_MISS = (
        "Nearest miss",
        "The most cards you got home in a game that you lost. A win is 104. Repeats set no record.",
    )
    MEDIAN_HOME = (
        "Median cards home",
        "Half of the games that you lost got further, and half less far. Repeats are left out.",
    )
    WIN_RATE_TREND = (
        "Win rate over time",
        "Each point is the win rate of the games leading up to it: the last 20, or the last sixth of a long "
        "history. The band is the likely range. Games are evenly spaced, in the order that they ended.",
    )
    CARDS_HOME_TREND = (
        "Cards home in games not won",
        "The most cards you got home in games that you lost, from 8 at the deal to 104 for a win. The "
        "line is the median of the games leading up to each point, and the band holds their middle half.",
    )
    LEVELS = (
        "Win rate by level",
        "Easy, medium and hard deals are proven winnable and graded by how much they forgive. An ungraded "
        "deal is any other. The white line on a bar is the likely range.",
    )
    RESHUFFLES_USED = (
        "Games by reshuffles used",
        "Reshuffles in the winning line or, in a lost game, in the line that got most cards home.",
    )
    RESHUFFLE_WIN_RATE = (
        "Win rate by reshuffles used",
        "Of the finished games that used this many reshuffles, the share won. The white line is the likely "
        "range. A game that goes well needs fewer, so this does not show that saving them wins games.",
    )
    RESHUFFLE_TIMING = (
        "When you reshuffle",
        "The average number of cards home at the moment that you spent each reshuffle, in games that used "
        "it.",
    )
    RESHUFFLE_GAINS = (
        "What each reshuffle gains",
        "The average number of cards that went home after each reshuffle, until the next one or the end.",
    )
    HASTY = (
        "Spent with a card to play",
        "Reshuffles spent while a card could have gone to a foundation, out of all that finished games "
        "used. Holding a card back can be right, but a reshuffle buries it.",
    )
    UNDONE = (
        "Reshuffles undone",
        "Reshuffles taken back by an undo or a restart, in any game. They are counted apart from those used.",
    )
    TURNING_POINTS = (
        "Where your games turn",
        "Reviewed games in which the solver proved the very move that made a winnable position lost, by the "
        "kind of move and by how many reshuffles had been used before it.",
    )
    DAYS = (
        "Days played",
        "A game marks the day that it began and the day that it was last played, in your time zone. A "
        "larger mark is more games, and a filled one is a day with a win.",
    )

    def __init__(self, title: str, definition: str) -> None:
        self.title = title
        self.definition = definition

    @property
    def anchor(self) -> str:
        return "about-" + self.name.lower().replace("_", "-")
