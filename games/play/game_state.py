"""How a game's row follows from its commands. Nothing here touches the database."""

from datetime import date, datetime
from itertools import pairwise
from uuid import UUID, uuid4

from django.utils import timezone
from django.utils.translation import gettext as _

from games import catalogue
from games.models import Game, LogEntry, Status
from games.play.clock import counted_gap_ms, quickest_win_ms
from games.rules import (
    RESHUFFLES,
    Action,
    Command,
    IllegalMoveError,
    Move,
    Position,
    RuleSet,
    Undo,
    foundation_moves,
    line_opening_with,
    positions_along,
)


def blank_game(
    player_id: UUID,
    rules: RuleSet,
    number: int | None,
    now: datetime,
    *,
    start: Position | None = None,
    game_id: UUID | None = None,
    daily_date: date | None = None,
    opening: tuple[Move, ...] = (),
) -> Game:
    """An unsaved game of deal `number`. With no number it is practice from `start`."""
    entry = catalogue.lookup(rules, number) if number else None
    game = Game(
        id=game_id or uuid4(),
        player_id=player_id,
        rules=rules.value,
        deal=number,
        start="" if number else str(start),
        is_practice=not number,
        level=entry.level.value if entry else "",
        daily_date=daily_date,
        dealt_at=now,
        started_at=now,
        last_played_at=now,
        moves_refilled_at=now,
    )
    start = game.start_position
    game.line = line = line_opening_with(start, opening)
    for before, after in pairwise(positions_along(start, opening)):
        _mark_reshuffles(game, before, after)
    _keep_if_best(game, line.position)
    return game


def apply_command(
    game: Game, command: Command, at: datetime, *, time_ms: int | None = None, joined: bool = False
) -> LogEntry:
    """Bring the row up to date with one more command and return its unsaved entry for the log.

    A refused command changes nothing.
    """
    if game.is_over:
        raise IllegalMoveError(
            _("This game is won.") if game.status == Status.WON else _("That game has already ended.")
        )
    before = game.line
    game.line = after = before.after(command, joined=joined)

    if time_ms is not None:
        game.elapsed_ms = time_ms
    elif game.seq:
        game.elapsed_ms += counted_gap_ms(game.last_played_at, at)
    game.seq += 1
    game.last_command, game.last_played_at = str(command), at
    game.undos += isinstance(command, Undo)
    game.restarts += command is Action.RESTART
    _mark_reshuffles(game, before.position, after.position)
    _keep_if_best(game, after.position)

    if command is Action.RESIGN:
        game.status, game.ended_at = Status.GIVEN_UP, at
    elif after.position.is_won:
        game.status, game.ended_at = Status.WON, at
        game.is_timed &= game.elapsed_ms >= quickest_win_ms(after.moves())
        if game.daily_date and not game.is_practice:
            game.won_on_the_day = timezone.localdate(at) <= game.daily_date
    return LogEntry(
        game_id=game.id, seq=game.seq - 1, command=game.last_command, at=at, time_ms=time_ms, joined=joined
    )


def _mark_reshuffles(game: Game, before: Position, after: Position) -> None:
    regained = after.reshuffles_left - before.reshuffles_left
    if regained < 0:
        game.reshuffle_marks = [*game.reshuffle_marks, [before.cards_home, bool(foundation_moves(before))]]
    elif regained > 0:
        game.reshuffle_marks = game.reshuffle_marks[:-regained]
        game.reshuffles_undone += regained


def _keep_if_best(game: Game, position: Position) -> None:
    if position.cards_home < game.cards_home:
        return
    marks = game.reshuffle_marks
    game.cards_home, game.moves, game.reshuffles_used = position.cards_home, game.depth, len(marks)
    homes = [home for home, _ in marks] + [None] * (RESHUFFLES - len(marks))
    game.home_at_reshuffle_1, game.home_at_reshuffle_2, game.home_at_reshuffle_3 = homes
    game.hasty_reshuffles = sum(hasty for _, hasty in marks)
