"""What the board says about a game. None of it queries the database or grows with the game."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.models import Game, Status
from games.models.game import LEVELS
from games.play.batches import MOST_COMMANDS
from games.play.plain_buttons import spot_buttons
from games.rules import (
    STEP_WIDTH,
    Action,
    Line,
    Move,
    Position,
    Reshuffle,
    Undo,
    finishing_line,
    format_moves,
    foundation_moves,
    is_dead_end,
    is_stuck,
    only_idle_moves_remain,
)
from games.ui.table import table_html
from games.ui.wording import clock, short_day

# `get_level_display` would translate every level on every move.
_LEVEL_NAMES = dict(LEVELS)

STEP_WINDOW = 300
"""Steps either side of the present that the page gets, so as to show an undo or redo before the answer."""


@dataclass(frozen=True, slots=True)
class Outlook:
    """The line of status under the cards. `kind` tells the page what to light or offer."""

    words: str
    kind: str = "plain"
    finish: str = ""
    """Foundation moves and reshuffles that win."""

    @property
    def is_dead_end(self) -> bool:
        return self.kind in ("stuck", "warning")


class Board:
    def __init__(
        self,
        game: Game,
        *,
        picked: str = "",
        marked: Move | None = None,
        trap: Mapping[str, str] | None = None,
    ) -> None:
        self._game = game
        self.line = game.line
        self.reshuffled_at = _reshuffle_depths(self.line)
        self.outlook = _outlook(self.line.position) if not game.is_over else _outcome(game)
        buttons = spot_buttons(self.line.position, "" if game.is_over else picked)
        self.table = table_html(self.line.position, buttons=buttons, marked=marked, trap=trap)

    @property
    def state(self) -> SafeString:
        """The attributes that the page's script, and any other, reads the game from."""
        game, line = self._game, self.line
        present = line.depth * STEP_WIDTH
        reach = min(line.undoable, STEP_WINDOW) * STEP_WIDTH
        joined = line.joined_steps(max(line.depth - STEP_WINDOW + 1, 0), line.depth + STEP_WINDOW)
        return format_html(
            'data-position="{}" data-seq="{}" data-status="{}" data-game="{}" data-last="{}" {}',
            game.position,
            game.seq,
            game.status,
            game.id,
            game.last_command,
            # Numbers and steps hold nothing to escape.
            SafeString(
                f'data-past="{line.steps[present - reach : present]}" '
                f'data-future="{line.steps[present : present + STEP_WINDOW * STEP_WIDTH]}" '
                f'data-undoable="{line.undoable}" data-redoable="{line.redoable}" '
                f'data-reshuffled-at="{" ".join(map(str, self.reshuffled_at))}" '
                f'data-depth="{line.depth}" data-elapsed="{game.elapsed_ms}" '
                f'data-joined="{" ".join(map(str, joined))}"'
            ),
        )

    @property
    def facts(self) -> list[str]:
        """Which deal this is, the most telling first: a narrow screen drops those at the end."""
        game = self._game
        facts = [game.title]
        if game.rules == "classic":
            facts.append(_("Classic"))
        if game.is_practice:
            # It starts part-way, where the proof of the deal says nothing.
            return [*facts, pgettext("kind of game", "Practice")]
        if game.is_repeat:
            facts.append(pgettext("a deal played before", "Repeat"))
        if game.level:
            # Translators: said of a gentle deal, whose cards were put in order and not shuffled.
            level = _("Arranged") if game.level == "gentle" else _LEVEL_NAMES[game.level]
            facts += [str(level), _("Proven winnable")]
        return facts

    @property
    def daily_name(self) -> str:
        day = self._game.daily_date
        return _("Daily, %(day)s") % {"day": short_day(day)} if day else ""

    @property
    def clock(self) -> str:
        return clock(self._game.elapsed_ms)

    @property
    def can_reshuffle(self) -> bool:
        return self.line.position.reshuffles_left > 0 and not self._game.is_over

    @property
    def back_command(self) -> str:
        """The undo that returns to before the last reshuffle, if one can be taken back."""
        if not self.reshuffled_at or self._game.is_over:
            return ""
        return f"undo:{self.line.depth - self.reshuffled_at[-1]}"

    @property
    def undo_command(self) -> str:
        """Takes back what the latest gesture played."""
        return str(Undo(self.line.last_run or 1))

    @property
    def redo_commands(self) -> str:
        return ",".join([Action.REDO] * min(self.line.next_run or 1, MOST_COMMANDS))


def _reshuffle_depths(line: Line) -> list[int]:
    """How many moves came before each reshuffle that can be undone."""
    depths = []
    at = line.opening * STEP_WIDTH
    while (at := line.steps.find(str(Reshuffle()), at, line.depth * STEP_WIDTH)) >= 0:
        depths.append(at // STEP_WIDTH)
        at += STEP_WIDTH
    return depths


def _outlook(position: Position) -> Outlook:
    if finish := finishing_line(position):
        return Outlook(_finish_words(finish.count(Reshuffle())), "finish", format_moves(finish))
    if ready := len({move.source for move in foundation_moves(position)}):
        words = ngettext(
            "%(count)s card can go to a foundation", "%(count)s cards can go to a foundation", ready
        )
        return Outlook(words % {"count": ready})
    if is_stuck(position):
        return Outlook(_("No moves left"), "stuck")
    if is_dead_end(position):
        return Outlook(_("Only back-and-forth moves remain: none can bring another card home."), "warning")
    unshuffled = replace(position, reshuffles_left=0)
    if is_stuck(unshuffled) or only_idle_moves_remain(unshuffled):
        return Outlook(_("No card can go home until you reshuffle"), "reshuffle")
    return Outlook(_("Build on the piles to free a card"))


def _finish_words(reshuffles: int) -> str:
    if not reshuffles:
        return _("The rest can all go home")
    return ngettext(
        "The rest can all go home, with %(count)s reshuffle",
        "The rest can all go home, with %(count)s reshuffles",
        reshuffles,
    ) % {"count": reshuffles}


def _outcome(game: Game) -> Outlook:
    return Outlook(_("All 104 cards are home") if game.status == Status.WON else _("This game has ended"))
