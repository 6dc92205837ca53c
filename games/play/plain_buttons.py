"""Playing without JavaScript: one button picks a card up through the address, the next posts its move."""

from games.rules import PILE_NAMES, Position, RuleSet, legal_moves
from games.ui.table import FOUNDATIONS, spots_of

_PICKS = {spot: f'form="pick-form" name="pick" value="{spot}"' for spot in (*PILE_NAMES, *FOUNDATIONS)}


def spot_buttons(position: Position, picked: str) -> dict[str, str]:
    """The attributes of each spot's button. Anything but a spot with a card to lift picks nothing up."""
    if picked not in _PICKS:
        return _PICKS
    moves = _moves_from(position, picked)
    if not moves:
        return _PICKS
    legal = {spots_of(position, move) for move in legal_moves(position)}
    posts = {
        spot: f'form="move-form" name="move" value="{move}"' + " data-target" * ((picked, spot) in legal)
        for spot, move in moves.items()
    }
    return _PICKS | posts | {picked: 'form="pick-form" aria-pressed="true"'}


def _moves_from(position: Position, spot: str) -> dict[str, str]:
    """Each try that has a notation, legal or not, by where it ends."""
    if spot in FOUNDATIONS:
        suit, direction = FOUNDATIONS[spot]
        other = suit + direction.opposite
        return {other: f"x{other.lower()}"} if position.rules is RuleSet.CLASSIC else {}
    pile = position.piles[PILE_NAMES.index(spot)]
    if not pile:
        return {}
    homes = {
        name: spot + direction for name, (suit, direction) in FOUNDATIONS.items() if suit == pile[-1].suit
    }
    return {name: spot + name for name in PILE_NAMES} | homes
