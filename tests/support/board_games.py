"""Games for the board's tests: positions made to measure, opened in a real browser."""

from datetime import timedelta
from itertools import islice

from django.utils import timezone

from drivers.board import Board
from drivers.stored_games import store_game
from games.models import LogEntry
from games.rules import RuleSet, deal, parse_position


def dealt_as(**sizes):
    """The cards of deal 1, with the named piles at these sizes and the rest as even as can be."""
    cards = [card.code for pile in deal(1, RuleSet.STANDARD).piles for card in pile]
    others = [name for name in "abcdefghijklmnop" if name not in sizes]
    each, extra = divmod(len(cards) - sum(sizes.values()), len(others))
    sizes |= {name: each + (index < extra) for index, name in enumerate(others)}
    undealt = iter(cards)
    return "standard 3 AAAA KKKK " + "/".join(
        "".join(islice(undealt, sizes[name])) or "-" for name in sorted(sizes)
    )


def endgame(head, *piles):
    """A position with only its first piles in use."""
    return str(parse_position(f"{head} {'/'.join([*piles, *'-' * (16 - len(piles))])}"))


def both_fit(rules):
    """Both foundations of spades need the 7 on pile a."""
    return endgame(f"{rules} 3 6KKK 8AAA", "7S", "AS2S3S4S5S6S7S8S9STSJSQSKS")


STUCK = endgame("standard 0 JKKK 3AAA", "QSKS", "2SAS")
ONLY_A_RESHUFFLE = endgame("standard 1 TKKK AAAA", "KSJSQS")
ONLY_IDLE_MOVES = endgame("standard 0 9JKK AAAA", "QHTSKH", "KSQS", "JS")


def logged():
    """Every command that the server has stored, in order."""
    return list(LogEntry.objects.values_list("command", flat=True))


def open_stored(page, commands="g+", *, touch=False, ago=timedelta(), **fields):
    """Store a game for this browser's guest, and open it. `fields` may set its `position`."""
    html = page.request.get("/deal/1/").text()
    player_id = html.split('name="player" value="')[1][:32]
    if "position" in fields:
        fields |= {"rules": fields["position"].split()[0], "steps": "", "depth": 0}
    game = store_game(player_id, commands, at=timezone.now() - ago, seconds=(0,), **fields)
    return Board(page, touch).open(game.get_absolute_url())
