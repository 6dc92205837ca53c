"""Cards for other pages."""

import re

from django.template import Context, Template

from games.rules import deal


def drawn(tag, **context):
    return Template("{% load cards %}" + tag).render(Context(context))


def test_a_pile_is_named_from_its_top_card_down():
    html = drawn('{% pile "7DTSQC" mark=0 %}')
    assert 'aria-label="From the top: Queen of clubs, 10 of spades, 7 of diamonds"' in html
    assert re.findall(r"( data-ringed)?><b>(\w+)", html) == [(" data-ringed", "7"), ("", "10"), ("", "Q")]
    assert "An empty pile" in drawn('{% pile "" %}')


def test_a_position_is_a_picture_with_its_move_marked():
    html = drawn('{% position text move="g+" %}', text=str(deal(1)))
    marks = re.findall(r'data-mark="(\w+)" class="\w+" data-\w+="(.+?)"', html)
    assert marks == [("from", "g"), ("to", "S+")]
    assert "<button" not in html
    assert "data-position" not in html
