"""The one lookup of what is known without a search, and the stores behind it.

It draws on the rules, traps, the catalogue, a game's own plan, and what searches have stored by position.
Every winning line is replayed before it is believed.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games.coach import limits
from games.coach.analysis.bounds import Bounds
from games.coach.analysis.lines import (
    Moves,
    PlayedPositions,
    VerifiedWin,
    catalogue_win,
    played_positions,
    verify_win,
)
from games.coach.analysis.traps import has_trap
from games.models import Finding, Game, Plan, StoredChances, WinningLine
from games.rules import (
    Move,
    NotationError,
    Position,
    finishing_line,
    format_moves,
    is_dead_end,
    legal_moves,
    parse_moves,
    play,
    positions_along,
    read_position,
)
from games.solver import Verdict

# Only a stretch's first position and its last few are looked up, which bounds the work on an idle line.
_LOOKED_UP_PER_STRETCH = 30
_ROWS_PER_QUERY = 900
_LEAD_IN = 200

Wins = Sequence[VerifiedWin | None]


def look_up(played: PlayedPositions, deal: int | None = None, wins: Wins = ()) -> Bounds:
    """What is proven along a line. `wins` are any that the caller knows besides."""
    bounds = Bounds(played)
    stored = stored_findings(played.positions[index] for index in _indexes(bounds))
    return _gather(bounds, stored, [*wins, catalogue_win(played.positions[0].rules, deal)])


def look_up_position(position: Position, deal: int | None = None, wins: Wins = ()) -> Bounds:
    return look_up(PlayedPositions(0, (position,), ()), deal, wins)


def look_up_game(game: Game, moves_back: int = limits.MOVES_LOOKED_BACK) -> Bounds:
    return look_up(played_positions(game.line, moves_back), game.deal, [HintPlan(game).win])


def look_up_moves(here: Bounds) -> dict[Move, Bounds]:
    """What is proven after each legal move from a line's last position."""
    position = here.played.positions[-1]
    ends = {move: play(position, move) for move in legal_moves(position)}
    stored = stored_findings(ends.values())
    wins = [verify_win(position, here.proof)] if here.verdict is Verdict.WINNABLE else []
    known = {move: Bounds(PlayedPositions(0, (position, end), (move,))) for move, end in ends.items()}
    for bounds in known.values():
        if here.verdict is Verdict.LOST:
            bounds.learn_loss(0)
        else:
            _gather(bounds, stored, wins)
    return known


def _indexes(bounds: Bounds) -> list[int]:
    return sorted(
        {index for each in bounds.stretches for index in (each[0], *each[-_LOOKED_UP_PER_STRETCH:])}
    )


def _gather(bounds: Bounds, stored: dict[Position, Finding], wins: Wins) -> Bounds:
    positions, indexes = bounds.played.positions, _indexes(bounds)
    last = len(positions) - 1
    for index in indexes:
        if finding := stored.get(positions[index]):
            bounds.learn_effort(index, finding.seconds)
            if finding.verdict == Verdict.LOST:
                bounds.learn_loss(index)
    if has_trap(positions[last]):
        bounds.learn_loss(bisect_left(positions, True, hi=last, key=has_trap))
    elif is_dead_end(positions[last]):
        bounds.learn_loss(last)
    elif (finish := finishing_line(positions[last])) or positions[last].is_won:
        bounds.learn_win(last, finish or ())

    for index in reversed(indexes):
        lines = [win.line_from(positions[index]) for win in wins if win]
        if finding := stored.get(positions[index]):
            lines.append(_line_of(finding))
        if any(line and bounds.learn_win(index, line) for line in lines):
            break
    return bounds


class HintPlan:
    """A game's own winning line. Stored lines cross, so hints keep to one in order not to go in circles."""

    def __init__(self, game: Game) -> None:
        plan = Plan.objects.filter(game_id=game.id).first()
        self.win = verify_win(read_position(plan.start), parse_moves(plan.moves)) if plan else None
        self.line: Moves | None = None
        """The rest of the plan, if the game stands on it."""
        if plan and self.win and self.win.steps.get(position := game.line.position, -1) >= plan.lead_in:
            self.line = self.win.line_from(position)


def set_plan(game: Game, line: Moves, lead_in: int = _LEAD_IN) -> None:
    """Make a line that wins from the game's position its plan."""
    played = played_positions(game.line, lead_in)
    start, moves = str(played.positions[0]), format_moves(played.moves + line)
    plan = Plan(game_id=game.id, start=start, moves=moves, lead_in=len(played.moves))
    fields = ["start", "moves", "lead_in"]
    Plan.objects.bulk_create([plan], update_conflicts=True, unique_fields=["game"], update_fields=fields)


def _key_of(position: Position) -> UUID:
    return UUID(bytes=blake2b(str(position).encode(), digest_size=16).digest())


def stored_findings(positions: Iterable[Position]) -> dict[Position, Finding]:
    by_key = {_key_of(position): position for position in positions}
    keys = list(by_key)
    return {
        by_key[finding.key]: finding
        for at in range(0, len(keys), _ROWS_PER_QUERY)
        for finding in Finding.objects.select_related("line").filter(key__in=keys[at : at + _ROWS_PER_QUERY])
    }


def _line_of(finding: Finding) -> Moves | None:
    """The stored line, which the caller must replay before trusting it."""
    try:
        return parse_moves(finding.line.moves)[finding.step :] if finding.line else None
    except NotationError:
        return None


@transaction.atomic
def store_win(start: Position, moves: Moves, *, whole_line: bool = True) -> None:
    """For every position along the line, or else for its start alone."""
    line = WinningLine.objects.create(moves=format_moves(moves))
    positions = positions_along(start, moves) if whole_line else [start]
    steps = {_key_of(position): step for step, position in enumerate(positions)}
    # In the order of their keys, so that two workers storing the same positions cannot deadlock.
    _overwrite([Finding(key, Verdict.WINNABLE, line=line, step=steps[key]) for key in sorted(steps)])


def store_loss(position: Position) -> None:
    _overwrite([Finding(_key_of(position), Verdict.LOST)])


def store_unknown(position: Position, seconds: float) -> None:
    """Never replaces a verdict, nor the record of a longer search."""
    key = _key_of(position)
    Finding.objects.bulk_create([Finding(key, Verdict.UNKNOWN, seconds=seconds)], ignore_conflicts=True)
    Finding.objects.filter(key=key, verdict=Verdict.UNKNOWN, seconds__lt=seconds).update(seconds=seconds)


def _overwrite(findings: list[Finding]) -> None:
    fields = ["verdict", "line", "step", "seconds", "found_at"]
    Finding.objects.bulk_create(findings, update_conflicts=True, unique_fields=["key"], update_fields=fields)


def stored_chances(positions: Iterable[Position]) -> dict[Position, float]:
    """The model player's, for those positions that have been played out. An estimate, never a proof."""
    by_key = {_key_of(position): position for position in positions}
    return {by_key[row.key]: row.share for row in StoredChances.objects.filter(key__in=by_key)}


def store_chances(position: Position, share: float) -> None:
    StoredChances.objects.bulk_create([StoredChances(_key_of(position), share)], ignore_conflicts=True)


def delete_oldest() -> int:
    """Keep the stores within their limit. Returns how many rows were deleted."""
    deleted = 0
    for results in (Finding.objects.all(), StoredChances.objects.all()):
        excess = max(0, results.count() - limits.STORED_POSITIONS)
        deleted += _delete(results.order_by("found_at")[:excess])
    return deleted + _delete(WinningLine.objects.filter(~Exists(Finding.objects.filter(line=OuterRef("pk")))))


def _delete(rows: QuerySet[Any]) -> int:
    """In small transactions, so that no move waits long for SQLite's one write lock."""
    keys = list(rows.values_list("pk", flat=True))
    batches = (keys[at : at + _ROWS_PER_QUERY] for at in range(0, len(keys), _ROWS_PER_QUERY))
    return sum(rows.model.objects.filter(pk__in=batch).delete()[0] for batch in batches)
