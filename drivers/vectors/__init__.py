"""Test vectors from an independent implementation of the rules."""

import json
from pathlib import Path
from typing import Any


def load(name: str) -> Any:
    return json.loads((Path(__file__).parent / f"{name}.json").read_text())


WINS: list[dict[str, Any]] = load("wins")


def winning_moves(deal: int = 1, rules: str = "standard") -> list[str]:
    moves: str = next(win["moves"] for win in WINS if (win["deal"], win["rules"]) == (deal, rules))
    return moves.split()
