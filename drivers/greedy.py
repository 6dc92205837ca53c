"""A greedy player, for tests and benchmarks that need someone who plays without a plan.

It sends home what it can, else frees a needed card, else uncovers any card, and reshuffles when stuck. It
uses only the rules, and took no part in grading or arranging deals, so it can judge them.
"""

from collections.abc import Iterator
from random import Random

from games.rules import Build, Direction, Move, Position, Reshuffle, connects, foundation_moves, replay

Turn = tuple[Move, ...]


def greedy_game(start: Position, seed: int) -> tuple[Move, ...]:
    """The moves from `start` to a win or a dead end. The same seed gives the same game."""
    chooser, position = Random(seed), start
    moves: list[Move] = []
    while turn := greedy_turn(position, chooser):
        moves += turn
        position = replay(position, turn)
    return tuple(moves)


def greedy_turn(position: Position, chooser: Random) -> Turn:
    """The next move, or the moves that carry one run. Empty at a win or a dead end.

    Each turn sends a card home, frees one that can go, or joins two runs, so turns never go in circles.
    """
    if homes := foundation_moves(position):
        return (chooser.choice(homes),)
    freeing: list[Turn] = []
    uncovering: list[Turn] = []
    for source, target in _builds(position):
        pile, run = position.piles[source], _run_length(position, source)
        for carried in range(1, min(run, len(pile) - 1) + 1):
            turn, card = (Build(source, target),) * carried, pile[-1 - carried]
            if any(position.needed(card.suit, direction) == card for direction in Direction):
                freeing.append(turn)
                break
            if carried == run:
                uncovering.append(turn)
    if turns := freeing or uncovering:
        return chooser.choice(turns)
    return (Reshuffle(),) if position.reshuffles_left and not position.is_won else ()


def _builds(position: Position) -> Iterator[tuple[int, int]]:
    tops = [(index, pile[-1]) for index, pile in enumerate(position.piles) if pile]
    for source, card in tops:
        for target, other in tops:
            if card.suit == other.suit and connects(card, other, position.rules):
                yield source, target


def _run_length(position: Position, source: int) -> int:
    """How many cards on top of the pile connect, each with the next."""
    pile, length = position.piles[source], 1
    while length < len(pile) and connects(pile[-length], pile[-length - 1], position.rules):
        length += 1
    return length
