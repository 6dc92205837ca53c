"""Arrange a gentle deal, since no shuffle is kind enough to casual play.

1. Shuffle so that cards needed early tend to lie high. Of many such shuffles, keep the best.
2. Swap two cards at a time, and keep a swap if casual play then does better.
3. Check that the result is a real game under both rule sets, or start again.

All chance comes from the deal's number, so the same number gives the same cards.
"""

from itertools import pairwise
from random import Random
from typing import NamedTuple

from games.catalogue.entries import Level
from games.catalogue.grading import grade
from games.catalogue.slope import SLOPE
from games.rules import (
    ACE,
    ALL_CARDS,
    DECK,
    FIRST_GENTLE_DEAL,
    KING,
    Card,
    Pile,
    Position,
    Reshuffle,
    RuleSet,
    connects,
    starting_position,
)
from games.solver.fallible import CASUAL, RANDOM, Playouts

FEWEST_MOVES = 100
MOST_NEIGHBOURS = 6
"""Cards that lie on a neighbour of their suit. A shuffle has three on average."""

_PILES, _HEIGHT = 16, 6
_PLACES = [(pile, height) for pile in range(_PILES) for height in range(_HEIGHT)]
# Each card, with how many lie on its foundation when it is needed.
_TURNS = [
    *((card.rank - ACE, card) for card in DECK if card.rank > ACE),
    *((KING - card.rank, card) for card in DECK if card.rank < KING),
]

_GAMES_PER_ROUND = 112
_SWAPS_PER_ROUND = 250
# A loss costs this and the cards left, so that a win counts for more than getting far.
_COST_OF_LOSS = 32
_RANDOM_GAMES, _MOST_RANDOM_WINS = 200, 3

Place = tuple[int, int]


class Recipe(NamedTuple):
    rules: RuleSet
    """The cards are arranged for these rules, and graded under both."""
    target: float
    """Swapping stops once casual play wins this share of a round's games."""
    shuffles: int
    disorder: float
    """How many turns early or late a card may lie."""
    buried: int
    """How many piles have a card moved down to the bottom, where it waits for a reshuffle."""
    rounds: int


# The deals take turns, so the whole slope grows together.
_RECIPES = (
    Recipe(RuleSet.STANDARD, target=0.97, shuffles=768, disorder=2, buried=8, rounds=4),
    Recipe(RuleSet.STANDARD, target=0.6, shuffles=64, disorder=3, buried=9, rounds=2),
    Recipe(RuleSet.CLASSIC, target=0.97, shuffles=256, disorder=2, buried=7, rounds=3),
    Recipe(RuleSet.STANDARD, target=0.22, shuffles=48, disorder=4, buried=11, rounds=2),
    Recipe(RuleSet.CLASSIC, target=0.3, shuffles=64, disorder=3.5, buried=12, rounds=2),
)


class Draft:
    """Cards being arranged, and casual games on them."""

    def __init__(self, piles: list[list[Card]], rules: RuleSet) -> None:
        self._piles = piles
        self.playouts = Playouts(starting_position(self.piles, rules))

    @property
    def piles(self) -> tuple[Pile, ...]:
        return tuple(map(tuple, self._piles))

    def card_at(self, place: Place) -> Card:
        return self._piles[place[0]][place[1]]

    def swap(self, one: Place, other: Place) -> None:
        for (pile, height), card in ((one, self.card_at(other)), (other, self.card_at(one))):
            self._piles[pile][height] = card
            self.playouts.put(card, pile, height)

    def cost(self, seed: int) -> int:
        """How badly one game goes: 0 for a win."""
        left = ALL_CARDS - self.playouts.cards_home(seed, CASUAL)
        return left + _COST_OF_LOSS if left else 0


def arrange(number: int) -> tuple[Pile, ...]:
    """The piles of the gentle deal with this number."""
    chance, recipe = Random(number), _RECIPES[(number - FIRST_GENTLE_DEAL) % len(_RECIPES)]
    while True:
        draft = _best_shuffle(recipe, chance)
        _climb(draft, recipe, chance)
        if all(_is_real_game(number, starting_position(draft.piles, rules), chance) for rules in RuleSet):
            return draft.piles


def neighbours_in(piles: tuple[Pile, ...]) -> int:
    return sum(connects(*cards, RuleSet.STANDARD) for pile in piles for cards in pairwise(pile))


def _seeds(count: int, chance: Random) -> range:
    """These lie below every `game_seed` of a deal, so grading and benchmarks play other games."""
    first = chance.getrandbits(31)
    return range(first, first + count)


def _kind_shuffle(recipe: Recipe, chance: Random) -> list[list[Card]]:
    """Deal the cards in layers, roughly the last needed first."""
    turns = sorted((turn + chance.uniform(-recipe.disorder, recipe.disorder), card) for turn, card in _TURNS)
    cards = [card for _, card in reversed(turns)]
    layers = [chance.sample(cards[at : at + _PILES], _PILES) for at in range(0, len(cards), _PILES)]
    piles = [list(pile) for pile in zip(*layers, strict=True)]
    for pile in chance.sample(piles, recipe.buried):
        pile.insert(0, pile.pop(chance.choice((1, 2))))
    return piles


def _best_shuffle(recipe: Recipe, chance: Random) -> Draft:
    """Each round drops three in four, and plays more games on the rest."""
    drafts, games = [Draft(_kind_shuffle(recipe, chance), recipe.rules) for _ in range(recipe.shuffles)], 2
    while len(drafts) > 1:
        seeds = _seeds(games, chance)
        drafts.sort(key=lambda draft: sum(map(draft.cost, seeds)))
        drafts, games = drafts[: max(1, len(drafts) // 4)], games * 3
    return drafts[0]


def _climb(draft: Draft, recipe: Recipe, chance: Random) -> None:
    """Each round makes at most one swap, judged on new seeds so that luck does not build up."""
    for _ in range(recipe.rounds):
        costs, leftovers = {}, {}
        for seed in _seeds(_GAMES_PER_ROUND, chance):
            costs[seed] = draft.cost(seed)
            if costs[seed]:
                leftovers[seed] = draft.playouts.cards_left()
        if 1 - len(leftovers) / len(costs) >= recipe.target:
            return
        _swap_once(draft, costs, leftovers, chance)


def _swap_once(draft: Draft, costs: dict[int, int], leftovers: dict[int, list[Card]], chance: Random) -> None:
    """Look for a swap that wins one of the lost games, by moving a card that it left, and helps overall."""
    for _ in range(_SWAPS_PER_ROUND):
        seed = chance.choice(list(leftovers))
        stuck = chance.choice(leftovers[seed])
        one = chance.choice([place for place in _PLACES if draft.card_at(place) == stuck])
        # A swap within a pile or within a layer keeps most of the order.
        other = chance.choice([(one[0], chance.randrange(_HEIGHT)), (chance.randrange(_PILES), one[1])])
        draft.swap(one, other)
        if not draft.cost(seed) and _does_better(draft, costs, chance):
            return
        draft.swap(one, other)


def _does_better(draft: Draft, costs: dict[int, int], chance: Random) -> bool:
    """Play the same games again, and stop once they are going worse. A small gain would be noise."""
    gain = 0
    for seed in chance.sample(list(costs), len(costs)):
        gain += costs[seed] - draft.cost(seed)
        if gain < -1.5 * _COST_OF_LOSS:
            return False
    return gain > sum(costs.values()) / 4 and neighbours_in(draft.piles) <= MOST_NEIGHBOURS


def _is_real_game(number: int, start: Position, chance: Random) -> bool:
    """It looks shuffled, lies on the slope, and takes some thought, a reshuffle and a full game's moves."""
    if neighbours_in(start.piles) > MOST_NEIGHBOURS:
        return False
    entry = grade(number, start, Level.GENTLE)
    if entry is None or (entry.casual_percent or 0) < SLOPE[-1]:
        return False
    playouts = Playouts(start)
    random_wins = sum(playouts.wins(seed, RANDOM) for seed in _seeds(_RANDOM_GAMES, chance))
    return len(entry.line) >= FEWEST_MOVES and Reshuffle() in entry.line and random_wins <= _MOST_RANDOM_WINS
