"""The tiny positions in first_steps.toml, which teach a newcomer the game."""

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from games.rules import Position, parse_position

SOURCE = Path(__file__).with_name("first_steps.toml")


@dataclass(frozen=True)
class FirstStep:
    key: str
    title: str
    goal: str
    position: Position
    solution: str
    why_it_wins: str
    mistake: str = ""
    """A move after which no win exists, if there is one to make."""
    why_it_loses: str = ""


@cache
def load_first_steps() -> tuple[FirstStep, ...]:
    steps = tomllib.loads(SOURCE.read_text(encoding="utf-8"))
    return tuple(
        FirstStep(key, **fields | {"position": parse_position(fields["position"])})
        for key, fields in steps.items()
    )
