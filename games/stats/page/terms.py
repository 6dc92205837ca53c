"""What each figure means. The page shows a definition one click from its figure."""

from enum import Enum

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy
from django_stubs_ext import StrOrPromise


class Term(Enum):
    WIN_RATE = (
        _("Win rate"),
        _("Games won, out of games won or lost. Practice, and deals that you only looked at, do not count."),
    )
    CURRENT_STREAK = (
        _("Current streak"),
        _("Wins since your last loss. A game in progress does not break it."),
    )
    BEST_STREAK = (_("Best streak"), _("Your longest run of wins."))
    BEST_TIME = (_("Best time"), _("Your quickest win. A deal that you had seen before sets no record."))
    IN_PROGRESS = (
        pgettext_lazy("games", "In progress"),
        _("Games that you can resume. They are not in the win rate."),
    )
    RESHUFFLES_USED = (
        _("Reshuffles used"),
        _("Your games, by the reshuffles that they used to get furthest. Undone ones are left out."),
    )
    HASTY = (
        _("Used with a card to play"),
        _("Reshuffles used while a card could have gone home. That can be right, but it buries the card."),
    )
    UNDONE = (_("Reshuffles undone"), _("Reshuffles taken back by an undo or a restart."))
    WIN_RATE_TREND = (
        _("Win rate over time"),
        _("Each point covers the 20 games leading up to it, or a sixth of a long history."),
    )
    CARDS_HOME_TREND = (
        _("Cards home in lost games"),
        _("The curve is the median of the games leading up to each point. The band holds half of them."),
    )
    WEAKNESS = (
        _("Your costliest kind of mistake"),
        _("In the reviews of your last 50 games, this kind cut your estimated chances most."),
    )
    MEDIAN_TIME = (_("Median time"), _("Half of your wins were quicker, and half slower."))
    FEWEST_MOVES = (_("Fewest moves"), _("Your shortest win. Reshuffles count, and undone moves do not."))
    MEDIAN_MOVES = (_("Median moves"), _("Half of your wins were shorter, and half longer."))
    NEAREST_MISS = (_("Nearest miss"), _("The most cards that you brought home in a lost game."))
    MEDIAN_HOME = (_("Median cards home"), _("Half of your lost games got further, and half less far."))
    OF_STARTED = (_("Of all started"), _("The win rate if games in progress count too."))
    WITHOUT_REPEATS = (_("Without repeats"), _("The win rate on deals that you had not seen before."))
    CLEAN_WINS = (_("Clean wins"), _("Wins on a new deal, with no undo, restart or hint."))
    TOTAL_TIME = (_("Time played"), _("The clocks of all these games, added up."))
    LEVELS = (
        _("Win rate by level"),
        _("The thin line under a bar is the likely range. Where two overlap, the difference may be luck."),
    )
    TURNING_POINTS = (_("Where your games turn"), _("Reviewed games whose losing move is proven."))
    DAYS = (_("Days played"), _("A larger mark is more games. Days are those of your time zone."))

    def __init__(self, title: StrOrPromise, definition: StrOrPromise) -> None:
        self._title, self._definition = title, definition

    @property
    def title(self) -> str:
        return str(self._title)

    @property
    def definition(self) -> str:
        return str(self._definition)

    @property
    def anchor(self) -> str:
        return "about-" + self.name.lower().replace("_", "-")
