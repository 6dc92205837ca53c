"""What hints and the light cost, on a real site with its workers.

Both use games of the fallible player on catalogue deals, taken from the three levels in turn.

The crowd: each player stands between a third and two thirds of the way through a game, and all press Hint at
the same moment. Each then looks again as often as the page does, until the hint has a verdict.

The light: each game is played twice, first plain and then reading the light to its answer after every move.
The figure is the processor time of the web process, and includes every look at a search that is under way.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice
from statistics import median

from benchmarks.report import against, milliseconds, print_table
from benchmarks.sites import DATABASES, add_database_option, running_site
from benchmarks.tabs import HTMX, MoveForm, open_browser
from drivers.servers import Site
from games import catalogue
from games.rules import RuleSet, deal
from games.solver.fallible import play_game

MOST_SECONDS = 3
MOST_TIMES_PLAIN = 3
# As in static/games/coach/asking.js.
FIRST_PAUSE, PAUSE_GROWTH, LONGEST_PAUSE = 0.12, 1.2, 1.0


class Player:
    def __init__(self, site: Site, number: int) -> None:
        self._browser = open_browser(site.url)
        self._form = MoveForm.of_new_game(self._browser.get(f"/deal/{number}/").text)

    def play(self, moves: list[str]) -> None:
        fields = {**self._form.hidden, "seq": self._form.seq, "commands": " ".join(moves)}
        if self._browser.post(self._form.action, fields, headers=HTMX).status_code != 200:
            raise RuntimeError(f"The moves {moves} were refused.")
        self._form.seq += len(moves)

    def ask(self, kind: str) -> tuple[str, float]:
        """The verdict of the "hint" or the "light", and the seconds until it came."""
        path, began = self._form.action.replace("commands", kind), time.perf_counter()
        answer = self._browser.post(path, {**self._form.hidden, "seq": self._form.seq}, headers=HTMX)
        pause = FIRST_PAUSE
        while f'data-{kind}="thinking"' in answer.text:
            time.sleep(pause)
            pause = min(pause * PAUSE_GROWTH, LONGEST_PAUSE)
            answer = self._browser.get(path, headers=HTMX)
        if not (verdict := re.search(rf'data-{kind}="(winnable|lost|unknown)"', answer.text)):
            raise RuntimeError(f"The {kind} gave no verdict: {answer.status_code} {answer.text}")
        return verdict[1], time.perf_counter() - began


def games(first: int) -> Iterator[tuple[int, list[str]]]:
    levels = [iter(catalogue.deals(RuleSet.STANDARD, level)[first:]) for level in catalogue.Level]
    for number in map(next, cycle(levels)):
        yield number, [str(move) for move in play_game(deal(number), number)]


def crowd(site: Site, size: int) -> list[object]:
    players = []
    for index, (number, moves) in enumerate(islice(games(first=0), size)):
        players.append(Player(site, number))
        players[-1].play(moves[: len(moves) * (size + index) // (3 * size)])
    with ThreadPoolExecutor(size) as threads:
        verdicts, times = zip(*threads.map(lambda player: player.ask("hint"), players), strict=True)
    return [against(median(times), MOST_SECONDS, "{:.1f} s"), f"{max(times):.1f} s", _tally(verdicts)]


def light(site: Site, count: int) -> list[object]:
    spent, verdicts, moves_played = {False: 0.0, True: 0.0}, [], 0
    for number, moves in islice(games(first=100), count):
        # The last move is left out, since a game that is won has no light.
        moves_played += len(moves) - 1
        for is_lit in spent:
            player = Player(site, number)
            before = _web_seconds(site)
            for move in moves[:-1]:
                player.play([move])
                if is_lit:
                    verdicts.append(player.ask("light")[0])
            spent[is_lit] += _web_seconds(site) - before
    each = [milliseconds(seconds / moves_played) for seconds in spent.values()]
    return [*each, against(spent[True] / spent[False], MOST_TIMES_PLAIN, "{:.1f}"), _tally(tuple(verdicts))]


def _web_seconds(site: Site) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in site.processes("web"))


def _tally(verdicts: tuple[str, ...]) -> str:
    return ", ".join(f"{count} {verdict}" for verdict, count in Counter(verdicts).most_common())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_database_option(parser)
    parser.add_argument("--players", type=int, default=30, help="in the crowd; 0 leaves it out")
    parser.add_argument("--games", type=int, default=3, help="played with the light; 0 leaves it out")
    args = parser.parse_args()
    crowds, lights = [], []
    for database in args.database:
        with running_site(database, workers=True) as site:
            if args.games:
                lights.append([DATABASES[database], *light(site, args.games)])
            if args.players:
                crowds.append([DATABASES[database], *crowd(site, args.players)])
    if lights:
        heads = ["Database", "Plain move", "With the light", f"Ratio ≤ {MOST_TIMES_PLAIN}", "Readings"]
        print_table(f"Web processor time, in {args.games} games", heads, lights)
    if crowds:
        heads = ["Database", f"Median ≤ {MOST_SECONDS} s", "Longest", "Verdicts"]
        print_table(f"{args.players} hints asked at once", heads, crowds)


if __name__ == "__main__":
    main()
