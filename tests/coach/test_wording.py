"""The words of thousands of hints, each held to the cards that it names."""

import re
from collections import Counter

import pytest

from games import catalogue
from games.coach.goals import MOST_MOVES, next_goal
from games.coach.purposes import explained
from games.coach.wording import move_text, named_play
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

CARD = r"(?:10|[2-9AJQK])[♠♥♦♣]"
COUNTS = ["one", "two", "three", "four", "five", "six", "seven", "eight"]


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


def test_a_hint_never_calls_two_cards_by_one_name(hints):
    twins = 0
    for position, line in hints:
        move, _, purpose = explained(position, line).text.partition(": ")
        played = re.findall(CARD, re.sub(rf"\(.*?\)|the other {CARD}", "", move))
        named = Counter(re.findall(rf"(?<!other )(?<!1){CARD}", f"{' '.join(played)} {purpose}"))
        assert max(named.values(), default=1) == 1, f"{move}: {purpose}"
        for other in re.finditer(rf"the other ({CARD})", whole := f"{move}: {purpose}"):
            assert other[1] in whole[: other.start()], whole
            twins += 1
        if freed := re.match(rf"(?:frees|uncovers|gets it off) the (other )?({CARD})", purpose):
            assert freed[2] == position.piles[line[0].source][-2].label
            assert freed[1] or freed[2] not in played
    assert twins > 50


def test_a_card_is_for_its_foundation_only_if_one_can_take_it(hints):
    later = 0
    for position, line in hints[::5]:
        purpose, after = explained(position, line).text.partition(": ")[2], replay(position, line[:1])
        needed = {card.label for suit in SUITS for way in Direction if (card := after.needed(suit, way))}
        named = set(re.findall(CARD, purpose))
        if re.search("for (its|their) foundation", purpose):
            assert named <= needed, purpose
        elif "home later" in purpose:
            assert not named & needed, purpose
            later += 1
    assert later > 5


def test_a_plan_reaches_the_goal_that_it_names(hints):
    aims = Counter()
    for position, line in hints:
        goal = next_goal(position, line)
        text, place, last = goal.words.text, goal.place, goal.moves[-1]
        aims[aim := text.split()[0]] += 1
        assert goal.moves == line[: len(goal.moves)]
        assert len(goal.moves) <= MOST_MOVES
        if aim == "It":
            assert goal.moves == (Reshuffle(),)
            continue
        assert re.search(r": (\w+) moves?\.$", text)[1] == COUNTS[len(goal.moves) - 1]
        before_last, after = replay(position, goal.moves[:-1]), replay(position, goal.moves)
        if place:
            pile = position.piles[place.pile]
            assert re.search(CARD, text)[0] == pile[place.height].label
            assert (place.height < len(pile) - 1) == (aim in ("Dig", "Uncover"))
        match aim:
            case "Dig" | "Use" | "Make":
                assert isinstance(last, Home)
                assert before_last.piles[last.source][-1] == place.card
            case "Send":
                assert after.cards_home - position.cards_home == len(goal.moves)
                assert line[0].source == place.pile
            case "Uncover":
                assert after.piles[place.pile] == pile[: place.height + 1]
            case "Empty":
                assert not after.piles[place.pile]
            case "Get":
                assert line[len(goal.moves)] == Reshuffle()
            case _:
                assert (aim, after.piles) == ("Shift", position.piles)
        if aim in ("Dig", "Uncover"):
            assert ("(" in text) == (sum(each.count(place.card) for each in position.piles) == 2)
        if aim == "Use":
            assert any(isinstance(move, Build) for move in goal.moves)
    assert set(aims) >= {"It", "Dig", "Use", "Make", "Send", "Uncover", "Empty", "Get"}


def test_a_goal_in_full():
    position, line = position_of("0 8KKK AAAA", "9SJSQS/KS/TS"), parse_moves("ab ab a+ c+ b+ b+ b+")
    goal = next_goal(position, line)
    assert (goal.words.text, goal.moves, str(goal.place)) == ("Dig out the 9♠: three moves.", line[:3], "a0")


def test_twins_in_full():
    position = position_of("0 TKKK KAAA", "JSQS/KSJS/TSQS/AS2S3S4S5S6S7S8S9S")
    assert move_text(position, parse_move("cb")) == "Q♠ (on 10♠) onto J♠"
    assert move_text(position, parse_move("ab")) == "Q♠ (on J♠) onto the other J♠"
    words = explained(position, parse_moves("ab a+"))
    assert words.text == "Q♠ (on J♠) onto the other J♠: frees the J♠ for its foundation"
    assert words.spoken.startswith("Queen of spades (on Jack of spades) onto the other Jack of spades")


def test_a_better_play_says_which_card_goes_home():
    position = position_of("0 TKKK AAAA", "JSQS/KS")
    words = "Q♠ onto K♠, then the J♠ beneath it to its up foundation"
    assert named_play(position, parse_moves("ab a+")).text == words
    position = position_of("0 9KKK AAAA", "TSJSQS/KS")
    words = "Q♠ onto K♠, and its run as far as the 10♠, which goes to its up foundation"
    assert named_play(position, parse_moves("ab ab a+")).text == words
