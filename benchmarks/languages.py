"""What each language adds to the board's first load and to a move.

The first load is measured as in `benchmarks.board`, in a browser that asks for the language. For moves, one
guest for each language plays the first 100 moves of deal 1's win, all in turn, against one `crescent serve`.
"""

import argparse
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.board import MOST_LOAD_KB, first_load
from benchmarks.report import against, milliseconds, print_table
from benchmarks.sites import running_site
from benchmarks.tabs import Tab, open_browser
from drivers.board import Board
from drivers.chromium import find_chromium, launch
from drivers.vectors import winning_moves

LANGUAGES = ("en", "de", "es", "fr", "nl", "pl")
MOST_TRANSLATED_KB, MOST_TIMES_ENGLISH = 160, 1.1
MOVES_TIMED = 100


def kilobytes(browser: Browser, url: str, language: str) -> float:
    with browser.new_context(base_url=url, locale=language) as context:
        page = context.new_page()
        return first_load(Board(page), context.new_cdp_session(page))[0]


def move_seconds(url: str, rounds: int) -> dict[str, float]:
    guests = {language: open_browser(url) for language in LANGUAGES}
    for language, guest in guests.items():
        guest.get("/")
        token = guest.cookies["csrftoken"].value
        guest.post("/preferences/", {"language": language, "csrfmiddlewaretoken": token})
        if not guest.get("/").headers["Content-Language"].startswith(language):
            raise RuntimeError(f"The site did not switch to {language}.")
    times: dict[str, list[float]] = {language: [] for language in LANGUAGES}
    for _ in range(rounds):
        tabs = [(language, Tab(guest)) for language, guest in guests.items()]
        for move in winning_moves(1)[:MOVES_TIMED]:
            # Whichever goes first finds the caches cold, so they take turns.
            tabs.append(tabs.pop(0))
            for language, tab in tabs:
                times[language].append(tab.send(move))
    return {language: median(each) for language, each in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    rounds, rows = parser.parse_args().rounds, []
    with running_site("sqlite") as site, sync_playwright() as playwright:
        moves = move_seconds(site.url, rounds)
        browser = launch(playwright, find_chromium(playwright))
        for language in LANGUAGES:
            most = MOST_LOAD_KB if language == "en" else MOST_TRANSLATED_KB
            load = against(kilobytes(browser, site.url, language), most, "{:.0f} KB")
            ratio = against(moves[language] / moves["en"], MOST_TIMES_ENGLISH)
            rows.append([language, load, milliseconds(moves[language]), ratio])
        browser.close()
    print_table("Languages", ["Language", "First load", "Move", f"÷ English ≤ {MOST_TIMES_ENGLISH}"], rows)


if __name__ == "__main__":
    main()
