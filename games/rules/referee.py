"""Which moves a position allows, why it refuses the others, and what a move does."""

from collections.abc import Iterable, Iterator

from games.rules.cards import ACE, KING, SUIT_NAMES, SUITS, Card, Direction
from games.rules.errors import IllegalMoveError, Phrase
from games.rules.moves import Build, Home, Move, Reshuffle, Transfer
from games.rules.positions import Pile, Position, RuleSet


def connects(card: Card, other: Card, rules: RuleSet) -> bool:
    """Whether either card may lie on the other in a pile."""
    gap = abs(card.rank - other.rank)
    return card.suit == other.suit and (gap == 1 or (gap == KING - ACE and rules is RuleSet.CLASSIC))


def foundation_moves(position: Position) -> list[Home]:
    moves = []
    for source, pile in enumerate(position.piles):
        if pile:
            rank, suit = pile[-1].rank, SUITS.index(pile[-1].suit)
            if rank == position.up[suit] + 1:
                moves.append(Home(source, Direction.UP))
            if rank == position.down[suit] - 1:
                moves.append(Home(source, Direction.DOWN))
    return moves


def legal_moves(position: Position) -> list[Move]:
    """Foundation moves, then builds, transfers and the reshuffle. A won position has none."""
    if position.is_won:
        return []
    moves: list[Move] = [*foundation_moves(position)]
    tops: dict[str, list[tuple[int, Card]]] = {suit: [] for suit in SUITS}
    for index, pile in enumerate(position.piles):
        if pile:
            tops[pile[-1].suit].append((index, pile[-1]))
    moves += (
        Build(source, target)
        for suited in tops.values()
        for source, card in suited
        for target, other in suited
        if connects(card, other, position.rules)
    )
    if position.rules is RuleSet.CLASSIC:
        transfers = (Transfer(suit, direction) for suit in SUITS for direction in Direction)
        moves += (move for move in transfers if not _transfer_refusal(position, move))
    if position.reshuffles_left:
        moves.append(Reshuffle())
    return moves


def refusal(position: Position, move: Move) -> str | None:
    """Why the move is not allowed, or None if it is."""
    if position.is_won:
        return Phrase("The game is already won.")
    match move:
        case Reshuffle():
            return None if position.reshuffles_left else Phrase("No reshuffles are left.")
        case Transfer():
            return _transfer_refusal(position, move)
        case Build(source) | Home(source) if not position.piles[source]:
            return Phrase("That pile has no card to move.")
        case Home(source, direction):
            return _foundation_refusal(position, position.piles[source][-1], direction)
        case Build():
            return _build_refusal(position, move)


def play(position: Position, move: Move) -> Position:
    if reason := refusal(position, move):
        raise IllegalMoveError(reason)
    match move:
        case Build(source, target):
            return _with_top_moved(position, source, target)
        case Home(source, direction):
            *rest, card = position.piles[source]
            return _with_home_moved(position, source, tuple(rest), card.suit, direction, direction.step)
        case Transfer(suit, direction):
            return _with_transfer(position, suit, direction)
        case Reshuffle():
            piles = tuple(pile[1:] + pile[:1] for pile in position.piles)
            return Position(position.rules, position.reshuffles_left - 1, position.up, position.down, piles)


def take_back(position: Position, move: Move, suit: str) -> Position:
    """The position before `move`. A foundation move's notation leaves out its `suit`."""
    match move:
        case Build(source, target):
            return _with_top_moved(position, target, source)
        case Home(source, direction):
            pile = (*position.piles[source], position.foundation_top(suit, direction))
            return _with_home_moved(position, source, pile, suit, direction, -direction.step)
        case Transfer():
            return _with_transfer(position, move.suit, move.direction.opposite)
        case Reshuffle():
            piles = tuple(pile[-1:] + pile[:-1] for pile in position.piles)
            return Position(position.rules, position.reshuffles_left + 1, position.up, position.down, piles)


def positions_along(start: Position, moves: Iterable[Move]) -> Iterator[Position]:
    """The start, then the position after each move."""
    position = start
    yield position
    for number, move in enumerate(moves, 1):
        try:
            position = play(position, move)
        except IllegalMoveError as error:
            raise IllegalMoveError(
                Phrase(
                    "Move %(number)s (%(move)s): %(cause)s",
                    number=str(number),
                    move=str(move),
                    cause=error.args[0],
                )
            ) from None
        yield position


def replay(start: Position, moves: Iterable[Move]) -> Position:
    """The position after all the moves."""
    final = start
    for position in positions_along(start, moves):
        final = position
    return final


def _build_refusal(position: Position, move: Build) -> str | None:
    if move.source == move.target:
        return Phrase("The card is already on that pile.")
    if not position.piles[move.target]:
        return Phrase("Empty piles stay empty.")
    card, other = position.piles[move.source][-1], position.piles[move.target][-1]
    if connects(card, other, position.rules):
        return None
    if card.suit != other.suit:
        return Phrase(
            "%(card)s can't go on %(other)s: the suits must match.", card=card.label, other=other.label
        )
    if {card.rank, other.rank} == {ACE, KING}:
        return Phrase("Kings and Aces don't connect under standard rules.")
    return Phrase(
        "%(card)s can't go on %(other)s: it must be one rank higher or lower.",
        card=card.label,
        other=other.label,
    )


def _foundation_refusal(position: Position, card: Card, direction: Direction) -> str | None:
    needed = position.needed(card.suit, direction)
    if needed == card:
        return None
    suit = SUIT_NAMES[card.suit]
    if direction is Direction.UP:
        if needed:
            return Phrase("The up foundation of %(suit)s needs %(card)s next.", suit=suit, card=needed.label)
        return Phrase("The up foundation of %(suit)s is complete.", suit=suit)
    if needed:
        return Phrase("The down foundation of %(suit)s needs %(card)s next.", suit=suit, card=needed.label)
    return Phrase("The down foundation of %(suit)s is complete.", suit=suit)


def _transfer_refusal(position: Position, move: Transfer) -> str | None:
    if position.rules is not RuleSet.CLASSIC:
        return Phrase("Cards move between foundations only under classic rules.")
    source = move.direction.opposite
    card = position.foundation_top(move.suit, source)
    if card.rank == source.first_rank:
        return Phrase("A foundation's starting card never moves.")
    return _foundation_refusal(position, card, move.direction)


def _with_top_moved(position: Position, source: int, target: int) -> Position:
    piles = list(position.piles)
    piles[source], piles[target] = piles[source][:-1], piles[target] + piles[source][-1:]
    return Position(position.rules, position.reshuffles_left, position.up, position.down, tuple(piles))


def _with_home_moved(
    position: Position, index: int, pile: Pile, suit: str, direction: Direction, by: int
) -> Position:
    up = _shifted(position.up, suit, by) if direction is Direction.UP else position.up
    down = _shifted(position.down, suit, by) if direction is Direction.DOWN else position.down
    piles = (*position.piles[:index], pile, *position.piles[index + 1 :])
    return Position(position.rules, position.reshuffles_left, up, down, piles)


def _with_transfer(position: Position, suit: str, direction: Direction) -> Position:
    # One foundation grows as the other shrinks, so both tops move the same way.
    up, down = (_shifted(tops, suit, direction.step) for tops in (position.up, position.down))
    return Position(position.rules, position.reshuffles_left, up, down, position.piles)


def _shifted(tops: tuple[int, ...], suit: str, by: int) -> tuple[int, ...]:
    at = SUITS.index(suit)
    return (*tops[:at], tops[at] + by, *tops[at + 1 :])
