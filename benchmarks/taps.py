"""How many taps a win takes, on the winning lines of the easy catalogue under standard rules.

Each line is played move for move, until Finish is offered. A tap on a card, a place or a button counts
one, and a drag counts two. Keep going is pressed only when the line plays every card that it would send.
A browser test wins a game with exactly the gestures that are counted here.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

from benchmarks.report import against, print_table
from games import catalogue
from games.rules import (
    Build,
    Home,
    Move,
    Position,
    Reshuffle,
    RuleSet,
    deal,
    finishing_line,
    legal_moves,
    play,
    replay,
)
from games.ui.table import spots_of

MOST_TAPS = 125
WAYS = {"Card, then place": False, "One-tap play": True}


@dataclass(frozen=True)
class Gesture:
    kind: str
    """`tap` a spot, `drag` from one to another, or `press` the control for an action."""
    targets: tuple[str, ...]


def gestures(position: Position, line: Sequence[Move], *, one_tap: bool) -> Iterator[Gesture]:
    """What a player does to win by this line."""
    while not finishing_line(position):
        move, line = line[0], line[1:]
        yield from _one_move(position, move, one_tap)
        followers = _followers(position, move)
        position = play(position, move)
        if followers and tuple(line[: len(followers)]) == followers and not finishing_line(position):
            yield Gesture("press", ("keep-going",))
            position, line = replay(position, followers), line[len(followers) :]
    yield Gesture("press", ("finish",))


def _one_move(position: Position, move: Move, one_tap: bool) -> list[Gesture]:
    if isinstance(move, Reshuffle):
        return [Gesture("press", ("reshuffle",))]
    source, target = spots_of(position, move)
    obvious = _obvious_move(position, source) if one_tap else None
    if obvious is None:
        return [Gesture("tap", (source,)), Gesture("tap", (target,))]
    return [Gesture("tap", (source,)) if obvious == move else Gesture("drag", (source, target))]


def _obvious_move(position: Position, source: str) -> Move | None:
    moves = [move for move in legal_moves(position) if spots_of(position, move)[:1] == (source,)]
    homes: list[Move] = [move for move in moves if isinstance(move, Home)]
    return next((choice[0] for choice in (homes, moves) if len(choice) == 1), None)


def _followers(position: Position, move: Move) -> tuple[Move, ...]:
    """The moves that Keep going would play after this one."""
    if not isinstance(move, Build | Home):
        return ()
    spots, count = spots_of(position, move), 0
    while move in legal_moves(position := play(position, move)) and spots_of(position, move) == spots:
        count += 1
    return (move,) * count


def count_taps(entry: catalogue.Entry, *, one_tap: bool) -> int:
    made = gestures(deal(entry.deal, entry.rules), entry.line, one_tap=one_tap)
    return sum(len(gesture.targets) for gesture in made)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=1000, help="how many of the easy deals")
    most = parser.parse_args().deals
    easy = [entry for entry in catalogue.entries(RuleSet.STANDARD) if entry.level == "easy"][:most]
    rows = []
    for way, one_tap in WAYS.items():
        taps = [count_taps(entry, one_tap=one_tap) for entry in easy]
        middle = against(median(taps), MOST_TAPS, "{:g}") if one_tap else f"{median(taps):g}"
        rows.append([way, middle, f"{quantiles(taps, n=10)[-1]:.0f}"])
    title = f"Taps a win on {len(easy):,} easy deals, of a median {median(len(e.line) for e in easy):g} moves"
    print_table(title, ["Way of playing", f"Median (at most {MOST_TAPS})", "90th percentile"], rows)


if __name__ == "__main__":
    main()
