"""The pages of a player with a past, in the pseudo-language. tests/routes walks every route."""

from django.utils import timezone

from drivers.coaching import DEAL, HTMX, announce_worker, blundered, dead_end, work
from drivers.stored_games import store_game
from drivers.table import Table, post
from games.guide.first_steps import FIRST_STEPS
from games.management.demo.career import fill_history
from games.models import Slip
from tests.support.histories import daily_win
from tests.support.languages import untranslated


def pages(member, user, friend):
    """Each page's address and text."""

    def visit(*paths, client=member, **options):
        for path in paths:
            response = client.get(path, follow=True, **options)
            assert response.status_code == 200, path
            yield path, response.text

    fill_history(user.player_id, 12, seed=1)
    today = timezone.localdate()
    daily = Table(member, "/daily/")
    daily.send_batch(" ".join(daily_win(today)))
    games = [
        daily.game,
        *(store_game(user.player_id, [*line, "resign"], deal=DEAL) for line in (blundered(), dead_end())),
    ]
    announce_worker("reviews")
    for game in games:
        post(member, f"/games/{game.id}/review/")
        work("reviews")
        path = game.get_absolute_url()
        yield from visit(path, f"{path}replay/", f"{path}replay/?view=all")
        yield from visit(f"{path}review/", headers=HTMX)
    yield from visit(
        "/stats/?part=all", "/games/", "/daily/calendar/", f"/daily/{today}/result/", "/practice/"
    )
    assert Slip.objects.exists()
    yield from visit("/puzzles/mistakes/")

    post(member, f"/games/{daily.game.id}/challenge/", {"name": "Luna"})
    link = daily.game.challenge.get_absolute_url()
    yield from visit(link, client=friend)
    board = post(friend, link, {"name": "Sol"}).url
    yield "friend's ending", Table(friend, board).play("r").send("resign").text
    yield from visit(link, client=friend)
    yield from visit("/deal/7/", link)

    for step in FIRST_STEPS:
        yield step.key, Table(member, f"/learn/{step.key}/").send_batch(step.solution).text
    for text in ("Crescent 1\nDeal: 1\nMoves: g+ g+", "Crescent 1\nDeal: 0\nMoves:", "7D 6S"):
        yield (
            "refused record",
            post(member, "/records/", {"text": text}).text.replace("7D", "").replace("6S", ""),
        )


def test_no_page_says_anything_untranslated(transactional_db, member, user, new_browser, pseudo_language):
    friend = new_browser()
    for client in (member, friend):
        client.cookies["django_language"] = pseudo_language
    found = {
        text: path for path, html in pages(member, user, friend) for text in untranslated(html, "Luna", "Sol")
    }
    assert not found, "\n".join(f"{path}: {text}" for text, path in found.items())
