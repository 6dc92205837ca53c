"""List the shipped puzzles, one JSON object a line."""

import argparse
import json
from dataclasses import asdict

from games.puzzles.shipped import shipped_puzzles


def configure(parser: argparse.ArgumentParser) -> None:
    """There are no options."""


def run(args: argparse.Namespace) -> int:
    for puzzle in shipped_puzzles().values():
        print(json.dumps(asdict(puzzle)))
    return 0
