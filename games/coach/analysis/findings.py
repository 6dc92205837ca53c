"""Storing search results by position, for every game that comes the same way."""

from collections.abc import Iterable
from hashlib import blake2b
from uuid import UUID

from django.db import transaction

from games.coach.analysis.verified_win import Moves
from games.models import Finding, WinningLine
from games.rules import NotationError, Position, format_moves, parse_moves, positions_along
from games.solver import Verdict

_KEYS_PER_QUERY = 900


def key_of(position: Position) -> UUID:
    return UUID(bytes=blake2b(str(position).encode(), digest_size=16).digest())


def look_up(positions: Iterable[Position]) -> dict[Position, Finding]:
    by_key = {key_of(position): position for position in positions}
    keys = list(by_key)
    return {
        by_key[finding.key]: finding
        for at in range(0, len(keys), _KEYS_PER_QUERY)
        for finding in Finding.objects.select_related("line").filter(key__in=keys[at : at + _KEYS_PER_QUERY])
    }


def line_of(finding: Finding) -> Moves | None:
    """The stored line, which the caller must replay before trusting it."""
    try:
        return parse_moves(finding.line.moves)[finding.step :] if finding.line else None
    except NotationError:
        return None


@transaction.atomic
def store_win(start: Position, moves: Moves) -> None:
    line = WinningLine.objects.create(moves=format_moves(moves))
    steps = {key_of(position): step for step, position in enumerate(positions_along(start, moves))}
    # In the order of their keys, so that two workers storing the same positions cannot deadlock.
    _overwrite([Finding(key, Verdict.WINNABLE, line=line, step=steps[key]) for key in sorted(steps)])


def store_loss(position: Position) -> None:
    _overwrite([Finding(key_of(position), Verdict.LOST)])


def store_unknown(position: Position, seconds: float) -> None:
    """Never replaces a verdict, nor the record of a longer search."""
    key = key_of(position)
    Finding.objects.bulk_create([Finding(key, Verdict.UNKNOWN, seconds=seconds)], ignore_conflicts=True)
    Finding.objects.filter(key=key, verdict=Verdict.UNKNOWN, seconds__lt=seconds).update(seconds=seconds)


def _overwrite(findings: list[Finding]) -> None:
    fields = ["verdict", "line", "step", "seconds", "found_at"]
    Finding.objects.bulk_create(findings, update_conflicts=True, unique_fields=["key"], update_fields=fields)
