"""Thousands of hints, each held to the cards that it names."""

import re
from collections import Counter

import pytest

from games import catalogue
from games.coach.analysis.goals import MOST_MOVES, Aim, Effect, next_goal, purpose
from games.coach.analysis.places import places_of
from games.coach.messages.cards import move_text, place_name
from games.coach.messages.hints import explained, goal_words
from games.rules import (
    SUITS,
    Build,
    Direction,
    Home,
    Reshuffle,
    RuleSet,
    deal,
    legal_moves,
    parse_move,
    parse_moves,
    parse_position,
    positions_along,
    replay,
)


def position_of(start, piles):
    return parse_position(f"standard {start} {piles}" + "/-" * (15 - piles.count("/")))


@pytest.fixture(scope="module")
def hints():
    """Every position along 16 wins, with the rest of its line."""
    entries = [entry for rules in RuleSet for entry in list(catalogue.entries(rules))[:8]]
    found = [
        (position, entry.line[played:])
        for entry in entries
        for played, position in enumerate(positions_along(deal(entry.deal, entry.rules), entry.line[:-1]))
    ]
    assert len(found) > 2000
    return found


def test_no_two_moves_of_a_position_read_the_same(hints):
    told_apart = Counter()
    for position, _ in hints[::3]:
        texts = [move_text(position, move) for move in legal_moves(position)]
        assert len(set(texts)) == len(texts), position
        told_apart.update(re.findall(r"\((on|alone|pile)", " ".join(texts)))
    assert set(told_apart) == {"on", "alone", "pile"}


def test_a_goal_and_its_move_call_a_card_by_one_name_and_its_twin_by_another(hints):
    shared = twins = 0
    for position, line in hints[::2]:
        aimed_at, text = next_goal(position, line).place, explained(position, line).text
        for place in purpose(position, line).places:
            if aimed_at and place.card == aimed_at.card:
                assert place_name(position, place) in text
                assert (place_name(position, place) == place_name(position, aimed_at)) == (place == aimed_at)
                shared, twins = shared + (place == aimed_at), twins + (place != aimed_at)
    assert (shared > 100, twins > 0) == (True, True)


def test_a_purpose_is_true_of_the_cards_that_it_names(hints):
    effects = set()
    for position, line in hints:
        found, after = purpose(position, line), replay(position, line[:1])
        effects.add(found.effect)
        needed = {after.needed(suit, way) for suit in SUITS for way in Direction}
        if found.effect in (Effect.FREES_FOR_HOME, Effect.DIGS_TOWARDS, Effect.BRINGS_UP_FOR_HOME):
            assert found.places[0].card in needed
        if found.effect in (Effect.FREES, Effect.FREES_FOR_HOME, Effect.UNCOVERS_PLACE):
            assert found.places[0] == places_of(position)[line[0].source][-2]
        if found.effect in (Effect.BRINGS_UP, Effect.BRINGS_UP_FOR_HOME):
            assert (line[0], found.places[0].height) == (Reshuffle(), 0)
    assert effects >= set(Effect) - {Effect.KEEPS_WIN, Effect.BRINGS_UP}


def test_a_plan_reaches_its_goal(hints):
    aims = set()
    for position, line in hints:
        goal = next_goal(position, line)
        place, last = goal.place, goal.moves[-1]
        aims.add(goal.aim)
        assert goal.moves == line[: len(goal.moves)]
        assert len(goal.moves) <= MOST_MOVES
        before_last, after = replay(position, goal.moves[:-1]), replay(position, goal.moves)
        if place:
            pile = position.piles[place.pile]
            assert place.card == pile[place.height]
            assert (place.height < len(pile) - 1) == (goal.aim in (Aim.DIG_OUT, Aim.UNCOVER))
        match goal.aim:
            case Aim.RESHUFFLE:
                assert goal.moves == (Reshuffle(),)
            case Aim.DIG_OUT | Aim.USE_FIRST | Aim.MAKE_ROOM:
                assert isinstance(last, Home)
                assert before_last.piles[last.source][-1] == place.card
                assert goal.aim is not Aim.USE_FIRST or any(isinstance(move, Build) for move in goal.moves)
            case Aim.SEND_HOME | Aim.SEND_SEVERAL_HOME:
                assert after.cards_home - position.cards_home == len(goal.moves)
                assert line[0].source == place.pile
            case Aim.UNCOVER:
                assert after.piles[place.pile] == pile[: place.height + 1]
            case Aim.EMPTY_PILE:
                assert not after.piles[place.pile]
            case Aim.PREPARE_RESHUFFLE:
                assert line[len(goal.moves)] == Reshuffle()
            case Aim.TRANSFER:
                assert after.piles == position.piles
    assert aims >= set(Aim) - {Aim.TRANSFER}


def test_a_goal_in_full():
    position, line = position_of("0 8KKK AAAA", "9SJSQS/KS/TS"), parse_moves("ab ab a+ c+ b+ b+ b+")
    goal = next_goal(position, line)
    assert (goal.aim, goal.moves, str(goal.place)) == (Aim.DIG_OUT, line[:3], "a0")
    assert goal_words(position, goal).text == "Dig out the 9♠. It takes 3 moves."


def test_twins_in_full():
    position = position_of("0 TKKK KAAA", "JSQS/KSJS/TSQS/AS2S3S4S5S6S7S8S9S")
    assert move_text(position, parse_move("cb")) == "Q♠ (on 10♠) onto J♠"
    assert move_text(position, parse_move("ab")) == "Q♠ (on J♠) onto J♠"
    words = explained(position, parse_moves("ab a+"))
    assert words.text == "Q♠ (on J♠) onto J♠. That frees the J♠ (under Q♠) for its foundation."
    assert words.spoken.startswith("Queen of spades (on Jack of spades) onto Jack of spades")
