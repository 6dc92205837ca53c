"""Keep a database of this release in tests/releases/, which every later migration must open whole.

Run it as `python -m scripts.make_release_database`, before the release and never after. It plays on a real
site, so that every table holds what the site itself would put there.
"""

import os
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

import django

from drivers.releases import SETTINGS, Release
from drivers.remote import Browser, everything
from drivers.remote_coach import HTMX, UNCATALOGUED_DEAL, ask_for_hint, final_hint
from drivers.servers import Site
from drivers.vectors import winning_moves
from drivers.waiting import wait_for
from games.puzzles.shipped import shipped_puzzles
from games.rules import deal

USERNAME = "Луна月"


def play(browser: Browser, guest: Browser) -> None:
    # It imports the models, which need Django set up.
    from drivers.table import PASSWORD, Table, post

    Table(guest).play("g+ ie i- undo")
    won = Table(browser).play(["r", "undo", *winning_moves()])
    account = {"username": USERNAME, "email": "moon@cards.example"}
    post(browser, "/accounts/signup/", {**account, "password1": PASSWORD, "password2": PASSWORD})
    post(
        browser,
        "/preferences/",
        {"four_colours": "true", "time_zone": "Asia/Tokyo", "language": "pl", "felt": "wine"},
    )
    post(browser, f"/games/{won.state['game']}/share/")
    post(browser, "/games/practice/", {"rules": "standard", "deal": 1, "moves": "g+ ie r"})
    Table(browser, "/daily/").play("r resign")
    Table(browser, "/deal/1000000001/").play("r r r resign")
    Table(browser, f"/position/?{urlencode({'start': deal(3)})}").play("r")
    Table(browser, "/deal/4/").send_batch("r r", times="0 1")

    challenge = f"/games/{won.state['game']}/challenge/"
    post(browser, challenge, {"name": "Luna"})
    invitation = next(game["challenge"]["path"] for game in everything(browser)["games"] if game["challenge"])
    friend = Browser(browser.url)
    friend.get(invitation)
    Table(friend, post(friend, invitation, {"name": "Sol"}).headers["Location"]).play("g+ resign")

    puzzle = next(iter(shipped_puzzles().values()))
    Table(browser, f"/puzzles/{puzzle.id}/").play(puzzle.line)
    Table(browser, "/deal/2/?rules=classic").play("r r undo:2 redo restart r")

    coached = Table(browser, f"/deal/{UNCATALOGUED_DEAL}/")
    ask_for_hint(coached)
    final_hint(coached)
    review = f"/games/{coached.play('r r r resign').state['game']}/review/"
    post(browser, review)
    wait_for(lambda: 'data-review="finished"' in browser.get(review, headers=HTMX).text, "the review")


def main() -> None:
    release = Release(version("crescent-solitaire"))
    if release in Release.all():
        raise SystemExit(f"Release {release.version} has its database. Raise the version, and run uv sync.")
    os.environ["DJANGO_SETTINGS_MODULE"] = "drivers.settings"
    django.setup()
    with TemporaryDirectory() as folder, Site(folder, workers=True, env=SETTINGS) as site:
        site.wait_for_workers()
        member, guest = Browser(site.url), Browser(site.url)
        play(member, guest)
        # A review still under way would change the export after it was written down.
        unfinished = "SELECT 1 FROM games_review WHERE finished_at IS NULL OR chances = '[]'"
        wait_for(lambda: not site.sql(unfinished), "every review", 300)
        facts = {
            "username": USERNAME,
            "member": everything(member),
            "guest_cookie": guest.cookies["guest"].value,
            "guest": everything(guest),
        }
        site.stop()
        site.run("backup", database := Path(folder, "release.sqlite3"))
        release.save(database, facts)
    print(f"Kept the database of release {release.version}.")


if __name__ == "__main__":
    main()
