"""Every fact of a trap is held to exhaustive search."""

from collections import Counter
from random import Random

import pytest

from drivers.vectors import WINS, load
from games.coach.analysis.traps import Cause, find_trap, what_changed
from games.coach.messages.mistakes import change_words, reason
from games.rules import (
    DECK,
    Build,
    Home,
    Reshuffle,
    RuleSet,
    Transfer,
    connects,
    deal,
    legal_moves,
    parse_move,
    parse_moves,
    parse_position,
    play,
    positions_along,
)
from tests.support.exhaustive import small_position


def position_of(start, piles):
    return parse_position(f"{start} {piles}" + "/-" * (15 - piles.count("/")))


def every_play(start, most=400):
    """Each position that can be reached, with its legal moves. None if there are too many."""
    found, waiting = {}, [start]
    while waiting:
        if (position := waiting.pop()) not in found:
            found[position] = legal_moves(position)
            waiting += (play(position, move) for move in found[position])
        if len(found) > most:
            return None
    return found


def cards_moved(plays, reshuffles_left=None):
    return {
        position.piles[move.source][-1]
        for position, moves in plays.items()
        for move in moves
        if isinstance(move, Build | Home) and reshuffles_left in (None, position.reshuffles_left)
    }


def check_trap(trap, plays):
    start, trapped = trap.position, {place.card for place in trap.trapped}
    assert all(start.piles[place.pile][place.height] == place.card for place in trap.trapped + trap.takers)
    assert cards_moved(plays).isdisjoint(trapped)
    takers = {other for other in DECK for card in trapped if connects(card, other, start.rules)}
    assert len(trap.takers) == sum(card in takers for pile in start.piles for card in pile)
    for position in plays:
        tops = [pile[-1] for pile in position.piles if pile]
        assert not any(connects(card, top, start.rules) for card in trapped if card in tops for top in tops)
        for pile in () if trap.stages else position.piles:
            for height, card in enumerate(pile):
                assert card not in takers or set(pile[height + 1 :]) & trapped
    for taker in () if trap.stages else trap.takers:
        assert any(place.pile == taker.pile and place.height > taker.height for place in trap.trapped)
    for used, places in enumerate(trap.stages):
        assert used <= start.reshuffles_left
        assert cards_moved(plays, start.reshuffles_left - used).isdisjoint(place.card for place in places)
    for suit in {card.suit for card in trapped} if start.rules is RuleSet.CLASSIC else ():
        at = "SHDC".index(suit)
        assert all(position.up[at] + 1 != position.down[at] for position in plays)
        assert not any(isinstance(m, Transfer) and m.suit == suit for ms in plays.values() for m in ms)


def check_change(before, move, change, plays):
    after, card = play(before, move), change.card
    assert card not in cards_moved(plays, after.reshuffles_left)
    match change.cause:
        case Cause.BUILT_OVER:
            assert after.piles[move.target][-2:] == (change.other, card)
        case Cause.LIFTED_OVER:
            assert move == Reshuffle()
            assert any(len(pile) > 1 and pile[0] == card for pile in before.piles)
        case Cause.TAKER_WENT_HOME:
            assert after.foundation_top(card.suit, move.direction) == change.other
            assert connects(card, change.other, before.rules)
        case Cause.TWIN_WENT_HOME:
            assert after.foundation_top(card.suit, move.direction) == card
            assert any(card in pile for pile in after.piles)
        case Cause.FOUNDATIONS_PASSED:
            assert any(isinstance(m, Transfer) and m.suit == card.suit for m in legal_moves(before))


def position_with_twins(dice, rules, reshuffles):
    """Small positions seldom hold both copies of a card. Here both foundations need the J♠ and the Q♠."""
    cards, piles = [rank + "S" for rank in "JQKA23456789TJQ"], [""] * 4
    for card in dice.sample(cards, len(cards)):
        piles[dice.randrange(len(piles))] += card
    return position_of(f"{rules} {reshuffles} TKKK KAAA", "/".join(filter(None, piles)))


@pytest.mark.parametrize("rules", RuleSet)
def test_every_claim_holds_in_exhaustive_search(rules):
    dice, seen = Random(rules), Counter()
    for number in range(720):
        before = (small_position if number % 3 else position_with_twins)(dice, rules, number % 4)
        # Any trapped position tests the reason; one that a move has just trapped tests the change too.
        moves = [None] if find_trap(before) else legal_moves(before)
        for move in moves:
            after = play(before, move) if move else before
            if (trap := find_trap(after)) and (plays := every_play(after)):
                assert not any(position.is_won for position in plays), after
                check_trap(trap, plays)
                seen[bool(trap.stages), len(trap.trapped) > 1] += 1
                if move and (change := what_changed(before, move, trap)):
                    check_change(before, move, change, plays)
                    seen[change.cause] += 1
    causes = set(Cause) - {Cause.FOUNDATIONS_PASSED if rules is RuleSet.STANDARD else Cause.TWIN_WENT_HOME}
    assert set(seen) >= causes | {(False, False), (False, True), (True, False), (True, True)}


def test_no_position_known_to_be_winnable_has_a_trap():
    for win in WINS:
        start = deal(win["deal"], RuleSet(win["rules"]))
        assert not any(map(find_trap, positions_along(start, parse_moves(win["moves"]))))
    verdicts = {each["verdict"] for each in load("endgames") if find_trap(parse_position(each["position"]))}
    assert verdicts == {"lost"}


def test_the_reason_names_the_card_its_takers_and_the_move_that_trapped_it():
    before, move = position_of("standard 1 QKTK AAAA", "KSJDQD/KD"), parse_move("ba")
    assert find_trap(before) is None
    trap = find_trap(play(before, move))
    assert reason(trap).text == (
        "The K♦ can never move: every Q♦ is home or lies beneath it, too deep for a reshuffle."
    )
    assert reason(trap).spoken.startswith("The King of diamonds can never move: every Queen of diamonds ")
    assert trap.marks == {"a2": "taker", "a3": "trapped"}
    assert change_words(what_changed(before, move, trap)).text == ("This move laid the K♦ on the Q♦.")


@pytest.mark.parametrize(
    ("number", "moves", "words", "marks"),
    [
        (
            232,
            "g- a+ e+ i- i- mf m+ ek e- g- hg hm hp h+ ho h- d- da d+ ad ap a+ a+ k+ k+ m+ f+ e+ fm f+ f- "
            "ia i+ fm f+ bo bc b- pd p-",
            "Whatever you play, the K♠ stays trapped.",
            {"j0": "trapped"},
        ),
        (
            1,
            "r r r e- i- db ln jf gj gf",
            "Whatever you play, the 6♠, 8♥ and 3♥ stay trapped.",
            {"a4": "trapped", "b6": "trapped", "c5": "trapped"},
        ),
    ],
)
def test_a_trap_that_rests_on_many_cards_gives_its_consequence_and_no_reason(number, moves, words, marks):
    *_, position = positions_along(deal(number), parse_moves(moves))
    trap = find_trap(position)
    assert (reason(trap).text, trap.marks) == (words, marks)
