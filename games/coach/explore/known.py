"""What is known of positions without a search: dead ends, and stored results."""

from collections.abc import Collection
from dataclasses import dataclass

from games.coach.analysis import findings
from games.coach.analysis.traps import has_trap
from games.coach.analysis.verified_win import verify_win
from games.models import Finding, StoredChances
from games.rules import Position
from games.solver import Verdict


@dataclass(frozen=True, slots=True)
class Known:
    verdict: Verdict
    chances: float | None = None
    """The model player's. A lost position has none."""
    is_weighed: bool = True
    """False while a job could add something."""


LOST = Known(Verdict.LOST)


def known_of(positions: Collection[Position]) -> dict[Position, Known]:
    found = findings.look_up(positions)
    keys = {position: findings.key_of(position) for position in positions}
    shares = dict(StoredChances.objects.filter(key__in=keys.values()).values_list("key", "share"))
    return {
        position: _known(position, found.get(position), shares.get(key)) for position, key in keys.items()
    }


def _known(position: Position, finding: Finding | None, chances: float | None) -> Known:
    if position.is_won:
        return Known(Verdict.WINNABLE, 1.0)
    if finding and (line := findings.line_of(finding)) and verify_win(position, line):
        return Known(Verdict.WINNABLE, chances, chances is not None)
    if (finding and finding.verdict == Verdict.LOST) or has_trap(position):
        return LOST
    return Known(Verdict.UNKNOWN, chances, chances is not None and finding is not None)
