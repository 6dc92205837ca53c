"""Thousands of generated hints and reasons come out whole in each language."""

import re
from functools import partial

import pytest
from django.utils import translation

from drivers.greedy import greedy_game
from games import catalogue
from games.coach.analysis.goals import next_goal
from games.coach.analysis.traps import find_trap, what_changed
from games.coach.messages.hints import explained, goal_words, warning_words
from games.coach.messages.mistakes import change_words, reason
from games.rules import RuleSet, deal, positions_along
from tests.support.languages import TRANSLATED

CARD = re.compile("(?:10|[2-9AJQK])[♠♥♦♣]")
BROKEN = re.compile(r"[%{}<>]|\bNone\b|  | [,.]|\(\)")


@pytest.fixture(scope="module")
def sentences():
    """Calls that each word one set of facts."""
    found = []
    for rules in RuleSet:
        for number in catalogue.deals(rules, catalogue.Level.MEDIUM)[:4]:
            start, line = deal(number, rules), catalogue.lookup(rules, number).line
            for played, position in enumerate(positions_along(start, line[:-1])):
                ahead = line[played : played + 12]
                found += [
                    partial(explained, position, ahead),
                    partial(goal_words, position, next_goal(position, ahead)),
                ]
            for seed in range(8):
                moves = greedy_game(start, seed)
                positions = list(positions_along(start, moves))
                for before, move, after in list(zip(positions, moves, positions[1:], strict=False))[-4:]:
                    if trap := find_trap(after):
                        found += [partial(reason, trap), partial(warning_words, trap)]
                        if change := what_changed(before, move, trap):
                            found.append(partial(change_words, change))
    assert len(found) > 2000
    assert sum(each.func is reason for each in found) > 100
    return [(say, say().text) for say in found]


@pytest.mark.parametrize("language", TRANSLATED)
def test_hints_and_reasons_come_out_whole(sentences, language):
    with translation.override(language):
        for say, english in sentences:
            words = say()
            assert words.text != english
            assert words.text.endswith((".", "!")), words.text
            assert not words.text[0].islower(), words.text
            assert not BROKEN.search(words.text), words.text
            assert set(CARD.findall(words.text)) == set(CARD.findall(english)), words.text
            assert not CARD.search(words.spoken)
