"""One navigation, with the same destinations in the same order and words everywhere."""

import re

import pytest

from drivers.table import Table

DESTINATIONS = [
    ("/", "Play"),
    ("/daily/", "Daily"),
    ("/practice/", "Practice"),
    ("/games/", "Games"),
    ("/stats/", "Statistics"),
    ("/rules/", "Guide"),
    ("/preferences/", "Preferences"),
]
LINK = re.compile(r'<a href="([^"]+)"([^>]*)>.*?<span>(.*?)</span>')


def navigations(client, address):
    html = client.get(address, follow=True).text
    return [LINK.findall(nav) for nav in re.findall(r'<nav class="site-nav".*?</nav>', html, re.DOTALL)]


@pytest.mark.parametrize(
    ("who", "last"), [("guest", ("/accounts/login/", "Log in")), ("member", ("/accounts/", "Account"))]
)
def test_every_kind_of_page_has_it_and_says_where_the_player_is(request, who, last):
    client = request.getfixturevalue(who)
    table = Table(client, "/deal/1/")
    table.send("g+")
    game = f"/games/{table.state['game']}/"
    places = {
        game: "Play",
        "/daily/": "Daily",
        "/puzzles/": "Practice",
        "/learn/": "Practice",
        f"{game}replay/": "Games",
        "/stats/": "Statistics",
        "/faq/": "Guide",
        "/preferences/": "Preferences",
    }
    for address, place in places.items():
        found = navigations(client, address)
        assert found, address
        for links in found:
            assert [(href, words) for href, _, words in links] == [*DESTINATIONS, last]
            assert [words for _, attributes, words in links if "aria-current" in attributes] == [place]
