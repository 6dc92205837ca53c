"""Two tabs play, end games, change preferences and lose the connection, in a seeded order.

The orders in which moves and answers can cross are covered far more widely by tests/play/reconcile.test.js.
"""

import random
from collections import defaultdict

import pytest

from drivers.board import Board
from drivers.stored_games import store_game
from drivers.vectors import winning_moves
from games.models import Game, LogEntry
from games.play.batches import Batch, SentCommand
from games.play.commands import give_up, submit
from games.play.storing import GameRef
from games.rules import Undo
from tests.support.devices import fill_storage, launch, log_in, until_cached, until_sent, when_settled

WIN = winning_moves()
ENDINGS = ["resign", "win", "deal_again", "end_in_list", "end_elsewhere"]
STEPS = [
    *ENDINGS,
    *["play"] * 12,
    *["change_network"] * 6,
    *["reload", "close", "play_elsewhere", "switch", "switch", "play_with_full_storage"],
]

WITH_GAME = """async (argument) => {
    const { game } = await import("/static/games/play/page.js");
    if (!game.playable || game.line.undoable < 30) return null;
    (%s)(game, argument);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return game.confirmed.id;
}"""
SEND = WITH_GAME % "(game, command) => game.send(command)"
WIN_NOW = WITH_GAME % "(game, last) => game.sendRun([...Array(game.line.redoable).fill('redo'), last])"
FROM_DEVICE = """async () => {
    const { lastOutbox, savedGames } = await import("/static/games/offline/saved.js");
    const { refused } = lastOutbox();
    return {
        reported: refused.flatMap(({ game, commands }) => commands.map((c) => [game, c.command])),
        offered: savedGames(lastOutbox()).filter(({ status }) => status === "playing").map(({ id }) => id),
    };
}"""


class Walk:
    def __init__(self, page, proxy, user, seed):
        self.context, self.proxy, self.user, self.chooser = page.context, proxy, user, random.Random(seed)
        self.tabs = [launch(tab, "/").page for tab in (page, self.context.new_page())]
        self.tab, self.network = page, "up"
        self.shown, self.reported, self.large_print = defaultdict(list), set(), False

    def connect(self, network):
        self.network = network
        self.proxy.state = "up" if network == "offline" else network
        self.context.set_offline(network == "offline")

    def change_network(self):
        states = ["up", "offline", "bad gateway", "loses answers"]
        self.connect(self.chooser.choice([state for state in states if state != self.network]))

    def play(self):
        """Each command is an undo of a different length, so that it can be told from the rest."""
        shown = self.shown[when_settled(self.tab).state("game")]
        command = f"undo:{len(shown) + 2}"
        if self.tab.evaluate(SEND, command):
            shown.append(command)

    def play_with_full_storage(self):
        fill_storage(self.tab)
        self.play()
        self.tab.evaluate("localStorage.removeItem('filler')")
        self.collect_reports()

    def play_elsewhere(self):
        for game in Game.objects.filter(pk=Board(self.tab).state("game"), status="playing"):
            submit(GameRef(game.player_id, game.id), Batch(game.seq, (SentCommand(Undo(1)),)))

    def reload(self):
        self.tab.reload(wait_until="commit")
        when_settled(self.tab)

    def close(self):
        self.tabs.remove(self.tab)
        self.tab.goto("about:blank")
        self.tab.close()
        self.tab = launch(self.context.new_page(), "/").page
        self.tabs.append(self.tab)

    def switch(self):
        switch = self.tab.locator("#switches [name=large_print]")
        self.large_print = switch.evaluate("(input) => { input.click(); return input.checked; }")
        if self.network == "up":
            self.tab.wait_for_function("() => !localStorage['unsent-preferences']")

    def resign(self):
        self.expect_gone(self.tab.evaluate(SEND, "resign"))

    def win(self):
        self.expect_gone(self.tab.evaluate(WIN_NOW, WIN[-1]))

    def deal_again(self):
        game = self.open_online()
        Board(self.tab).press("new")
        with self.tab.expect_navigation():
            self.tab.locator("#new-game [name=give_up]").click()
        self.expect_gone(game)

    def end_in_list(self):
        game = self.open_online()
        self.tab.goto(f"/games/{game}/give-up/")
        with self.tab.expect_navigation():
            self.tab.locator("#give-up-form button").click()
        self.expect_gone(game)

    def end_elsewhere(self):
        give_up(self.user.player_id, Board(self.tab).state("game"))

    def open_online(self):
        self.settle()
        return launch(self.tab, "/").settle().state("game")

    def expect_gone(self, game):
        """Even if the signal goes at once."""
        network = self.network
        self.connect("offline")
        shown = launch(self.tab, "/").state("game")
        self.collect_reports()
        # The server refuses the end of a game that has moved on elsewhere.
        assert shown != game or {(game, "resign"), (game, WIN[-1])} & self.reported
        assert self.tab.locator("html.large-print").count() == self.large_print
        self.connect(network)

    def settle(self):
        self.connect("up")
        for tab in self.tabs:
            until_sent(tab)
            when_settled(tab).settle()

    def collect_reports(self):
        for tab in self.tabs:
            self.reported |= set(map(tuple, tab.evaluate(FROM_DEVICE)["reported"]))


@pytest.mark.parametrize("seed", [1])
def test_no_ended_game_is_offered_and_every_move_is_stored_once_or_reported(new_page, proxy, user, seed):
    # One game for each way of ending it, and two to spare.
    for _ in range(len(ENDINGS) + 2):
        store_game(user.player_id, WIN[:-1])
    page = new_page(service_workers="allow", reduced_motion="reduce")
    log_in(page, then="/")
    until_cached(page)
    walk = Walk(page, proxy, user, seed)
    for step in walk.chooser.sample(STEPS, len(STEPS)):
        walk.tab = walk.chooser.choice(walk.tabs)
        if step != "change_network" and when_settled(walk.tab).page.locator("#ending").count():
            launch(walk.tab, "/")
        getattr(walk, step)()

    walk.settle()
    walk.collect_reports()
    log = LogEntry.objects.filter(command__startswith="undo:").values_list("game", "command")
    stored = [(str(game), command) for game, command in log]
    shown = {(game, command) for game, commands in walk.shown.items() for command in commands}
    assert len(shown) >= 8
    assert len(stored) == len(set(stored))
    assert shown <= {*stored, *walk.reported}

    until_cached(launch(walk.tab, "/").page)
    walk.connect("bad gateway")
    board = launch(walk.tab, "/")
    unfinished = {str(game.id) for game in Game.objects.filter(status="playing")}
    assert board.state("game") in unfinished
    assert set(walk.tab.evaluate(FROM_DEVICE)["offered"]) == unfinished
    assert len(unfinished) <= 4
    assert walk.tab.locator("html.large-print").count() == walk.large_print
    user.refresh_from_db()
    assert user.preferences.get("large_print", False) == walk.large_print
