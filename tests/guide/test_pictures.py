"""The rules page shows what the rules do."""

from dataclasses import replace

import pytest

from games.guide.pictures import PICTURED_DEAL, one_pile_through_every_reshuffle, reshuffle_steps
from games.rules import CARDS, Build, RuleSet, refusal


@pytest.fixture
def pictured_moves(guest):
    """(source, target, refused) of each example on the page."""
    response = guest.get("/rules/")
    return [
        (context["source"], context["target"], context.get("refused", False))
        for template, context in zip(response.templates, response.context, strict=True)
        if template.name == "guide/parts/move.html"
    ]


def is_refused(source, target, rules):
    piles = tuple((CARDS[codes[-2:]],) if codes else () for codes in (source, target))
    return refusal(replace(PICTURED_DEAL, rules=rules, piles=piles), Build(0, 1)) is not None


def test_the_referee_agrees_with_each_yes_and_no(pictured_moves):
    *standard, (king, ace, _), _transfer = pictured_moves
    assert len(standard) == 4
    for source, target, refused in standard:
        assert is_refused(source, target, RuleSet.STANDARD) == refused
    assert is_refused(king, ace, RuleSet.STANDARD)
    assert not is_refused(king, ace, RuleSet.CLASSIC)


def test_the_steps_carry_the_bottom_card_to_the_top():
    first = reshuffle_steps()[0]
    assert (first.before, first.bottom, first.rest) == ("7D6S7CJCASJD", "7D", "6S7CJCASJD")
    assert first.after == "6S7CJCASJD7D"


def test_three_reshuffles_bring_up_the_three_lowest_cards_in_turn():
    dealt, *later = one_pile_through_every_reshuffle()
    assert "".join(pile[-2:] for pile in later) == dealt[:6]
