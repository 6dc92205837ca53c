"""What can be said of a position without a solver: stuck, or going round in circles."""

from games.rules.cards import DECK, SUITS, Direction
from games.rules.moves import Home
from games.rules.positions import Position, RuleSet
from games.rules.referee import connects, legal_moves, play

# The search runs while a move is answered, so it gives up early and then claims nothing.
_MOST_POSITIONS = 100
_NEIGHBOURS = {
    (rules, card): {other for other in DECK if connects(card, other, rules)}
    for rules in RuleSet
    for card in DECK
}


def is_stuck(position: Position) -> bool:
    """No legal move and no reshuffle."""
    return not position.reshuffles_left and not position.is_won and not legal_moves(position)


def only_idle_moves_remain(position: Position) -> bool:
    """Cards can still be moved about, but no sequence of moves brings another one home."""
    if position.reshuffles_left or _could_reach_a_needed_card(position):
        return False
    return bool(legal_moves(position))


def is_dead_end(position: Position) -> bool:
    """The game is not won, and no further card can go home. It also finds what the two tests above miss."""
    if position.reshuffles_left or position.is_won:
        return False
    if not _could_reach_a_needed_card(position):
        return True
    waiting, seen = [position], {position}
    for before in waiting:
        moves = legal_moves(before)
        if len(seen) > _MOST_POSITIONS or any(isinstance(move, Home) for move in moves):
            return False
        for move in moves:
            if (after := play(before, move)) not in seen:
                seen.add(after)
                waiting.append(after)
    return True


def _could_reach_a_needed_card(position: Position) -> bool:
    """Errs towards yes: every card once uncovered is taken to stay in reach as a place to build."""
    needed = {position.needed(suit, direction) for suit in SUITS for direction in Direction}
    if position.rules is RuleSet.CLASSIC:
        # Where two foundations meet, transfers can make them need any card of the suit.
        met = [
            suit for suit, up, down in zip(SUITS, position.up, position.down, strict=True) if up + 1 == down
        ]
        needed.update(card for card in DECK if card.suit in met)
    piles = [list(pile) for pile in position.piles if pile]
    uncovered = {pile[-1] for pile in piles}
    while needed.isdisjoint(uncovered):
        movable = [
            pile for pile in piles if pile and not _NEIGHBOURS[position.rules, pile[-1]].isdisjoint(uncovered)
        ]
        if not movable:
            return False
        for pile in movable:
            pile.pop()
            uncovered.update(pile[-1:])
    return True
