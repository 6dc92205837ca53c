"""Two tabs play, close, reload, go offline and lose answers in a seeded order."""

import random
from collections import Counter

import pytest
from playwright.sync_api import expect

from drivers.board import COMMANDS, Board
from drivers.stored_games import long_line
from games.models import Game
from games.play.batches import Batch, SentCommand
from games.play.commands import submit
from games.play.storing import GameRef
from games.rules import Action
from tests.support.board_games import open_stored
from tests.support.devices import WITHOUT_LOCKS, lose_the_answer, until_sent

STEPS = 36
ODDS = {"play": 10, "network": 4, "reload": 2, "close": 2, "other device": 1}
DEPTH = 290

# Each command is an undo of a different length: legal on any deep board, and told apart from the rest.
PLAY = """async (command) => {
    const { game } = await import("/static/games/play/page.js");
    const isShown = game.send(command);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return isShown;
}"""
REPORTED = """() => Object.keys(localStorage)
    .filter((key) => key.startsWith("refused:"))
    .flatMap((key) => JSON.parse(localStorage[key]).commands.map(({ command }) => command))"""


class Network:
    def __init__(self, context):
        self.state = "up"
        context.route(COMMANDS, self.carry)

    def carry(self, route):
        if self.state == "up":
            return route.continue_()
        if self.state == "loses answers":
            return lose_the_answer(route)
        return route.abort()


def play_on_another_device():
    game = Game.objects.get()
    submit(GameRef(game.player_id, game.id), Batch(game.seq, (SentCommand(Action.REDO),)))


@pytest.mark.parametrize(
    ("seed", "has_locks", "is_alone"), [(1, True, True), (2, False, True), (3, True, False)]
)
def test_every_move_shown_is_stored_once_or_reported(page, seed, has_locks, is_alone):
    chooser, context = random.Random(seed), page.context
    if not has_locks:
        context.add_init_script(WITHOUT_LOCKS)
    address = open_stored(page, [*long_line(DEPTH + 10), "undo:10"]).page.url
    start = Game.objects.get().seq
    network, tabs, shown = Network(context), [page, Board(context.new_page()).open(address).page], []

    for step in chooser.choices(list(ODDS), list(ODDS.values()), k=STEPS):
        index = chooser.randrange(2)
        tab = tabs[index]
        if step == "play" and len(shown) < 22:
            shown.append(f"undo:{len(shown) + 2}")
            assert tab.evaluate(PLAY, shown[-1])
            if is_alone:
                # Nobody changes tabs faster than the other one follows.
                depth = DEPTH - sum(range(2, len(shown) + 2))
                expect(tabs[1 - index].locator("#move-count")).to_have_text(str(depth))
        elif step == "network":
            network.state = chooser.choice([s for s in ("up", "down", "loses answers") if s != network.state])
        elif step == "reload":
            tab.reload()
        elif step == "close":
            tab.close()
            tabs[index] = Board(context.new_page()).open(address).page
        elif step == "other device" and not is_alone:
            play_on_another_device()

    network.state = "up"
    for tab in tabs:
        Board(tab).settle()
        until_sent(tab)
    log = Game.objects.get().log.filter(seq__gte=start).exclude(command="redo").order_by("seq")
    stored, reported = [entry.command for entry in log], tabs[0].evaluate(REPORTED)
    assert len(shown) > 10
    if is_alone:
        assert (stored, reported) == (shown, [])
    else:
        assert set(Counter(stored).values()) == {1}
        assert {*stored, *reported} == set(shown)
        expect(tabs[0].locator("#refused")).to_contain_text("also played elsewhere")
