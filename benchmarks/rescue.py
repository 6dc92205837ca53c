"""How many rescues a greedy player needs to win, and how soon each is ready, on a real site with its workers.

The player sends home what it can and plans nothing. At each dead end it waits for the rescue as the page
does, takes it, and plays the better moves that are offered. It uses no warning. Where it is stuck short of a
dead end it follows a hint, which counts as a rescue too.
"""

import argparse
import re
import time
from random import Random
from statistics import median

from benchmarks.hints import FIRST_PAUSE, LONGEST_PAUSE, PAUSE_GROWTH
from benchmarks.report import against, print_table
from benchmarks.sites import running_site
from benchmarks.tabs import HTMX, MoveForm, open_browser
from drivers.greedy import greedy_game
from drivers.servers import Site
from games import catalogue
from games.catalogue import Level
from games.rules import RuleSet, format_moves, parse_position

MOST_RESCUES_ON_EASY = 3
MOST_SECONDS = 2
GIVES_UP_AFTER = 30


class Player:
    def __init__(self, site: Site, number: int) -> None:
        self._browser = open_browser(site.url)
        self.board = self._browser.get(f"/deal/{number}/").text
        self._form = MoveForm.of_new_game(self.board)
        self.waits: list[float] = []

    def play_to_the_end(self, chooser: Random) -> bool:
        """Whether it won."""
        while True:
            position = parse_position(_attribute("data-position", self.board))
            if moves := greedy_game(position, chooser.getrandbits(32)):
                self._send(format_moves(moves))
            if _attribute("data-status", self.board) == "won":
                return True
            if len(self.waits) == GIVES_UP_AFTER or not self._rescue():
                return False

    def _rescue(self) -> bool:
        began = time.perf_counter()
        button = self._ask("rescue/")
        if not button:
            # Some card could still go home, by a way that this player does not see. So it presses Hint.
            button = self._ask("hint/")
        self.waits.append(time.perf_counter() - began)
        if "data-plan" in button:
            self._send(_attribute("data-plan", button))
            return True
        if 'value="undo:' not in button:
            return False
        self._send(_attribute("value", button))
        self._send(_attribute("data-plan", self._ask("hint/?rescued")))
        return True

    def _ask(self, route: str) -> str:
        path, pause = self._form.action.replace("commands/", route), FIRST_PAUSE
        answer = self._browser.post(path, {**self._form.hidden, "seq": self._form.seq}, headers=HTMX)
        while "data-may-change" in answer.text:
            time.sleep(pause)
            pause = min(pause * PAUSE_GROWTH, LONGEST_PAUSE)
            answer = self._browser.get(path, headers=HTMX)
        return answer.text

    def _send(self, text: str) -> None:
        commands = text.split()
        for at in range(0, len(commands), 100):
            batch = commands[at : at + 100]
            fields = {**self._form.hidden, "seq": self._form.seq, "commands": " ".join(batch)}
            answer = self._browser.post(self._form.action, fields, headers=HTMX)
            if answer.status_code != 200:
                raise RuntimeError(f"The commands {batch} were refused.")
            self._form.seq, self.board = self._form.seq + len(batch), answer.text


def _attribute(name: str, html: str) -> str:
    if not (found := re.search(rf'\b{name}="([^"]*)"', html)):
        raise RuntimeError(f"No {name} in {html}")
    return found[1]


def measure(site: Site, level: Level, games: int, seed: int) -> list[object]:
    chooser = Random(seed)
    wins, rescues, waits = 0, [], []
    for number in chooser.sample(catalogue.deals(RuleSet.STANDARD, level), games):
        player = Player(site, number)
        wins += player.play_to_the_end(chooser)
        rescues.append(len(player.waits))
        waits += player.waits
        print(f"Deal {number}: {len(player.waits)} rescues", flush=True)
    usual = median(rescues)
    return [
        level.title(),
        f"{wins} of {games}",
        against(usual, MOST_RESCUES_ON_EASY, "{:g}") if level is Level.EASY else f"{usual:g}",
        max(rescues),
        against(median(waits), MOST_SECONDS, "{:.2f} s") if waits else "",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--levels", nargs="+", type=Level, default=[Level.GENTLE, Level.EASY])
    parser.add_argument("--games", type=int, default=30, help="for each level")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    with running_site("sqlite", workers=True) as site:
        rows = [measure(site, level, args.games, args.seed) for level in args.levels]
    heads = ["Level", "Won", "Median rescues", "Most", f"Median wait ≤ {MOST_SECONDS} s"]
    print_table("A greedy player that takes each rescue", heads, rows)


if __name__ == "__main__":
    main()
