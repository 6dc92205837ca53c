"""Test vectors from an independent implementation of the rules."""

import json
from pathlib import Path


def load(name):
    return json.loads((Path(__file__).parent / f"{name}.json").read_text())


WINS = load("wins")


def winning_moves(deal=1, rules="standard"):
    return next(win["moves"].split() for win in WINS if (win["deal"], win["rules"]) == (deal, rules))
