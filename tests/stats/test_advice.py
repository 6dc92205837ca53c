"""What the page opens with: recent form, the costliest kind of slip, and the level to play."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from games import catalogue
from games.models import Job, Review, Slip, Status
from games.rules import RuleSet, deal
from tests.support.histories import LOSS, store_game


def store_results(user, results, **columns):
    """A letter a game, oldest first: W is won and L is lost."""
    start = timezone.now() - timedelta(days=len(results))
    return [
        store_game(
            user.player_id,
            LOSS,
            deal=index + 1,
            start=start + timedelta(days=index),
            **({"status": Status.WON, "cards_home": 104} if result == "W" else {}),
            **columns,
        )
        for index, result in enumerate(results)
    ]


def add_slip(game, kind, cost, move=1):
    position = str(deal(game.deal, RuleSet.STANDARD))
    chances = {"before": 0.9, "after": 0.9 - cost, "better_chances": 0.9}
    Slip.objects.create(
        game=game, move=move, position=position, played="r", better="g+", kind=kind, **chances
    )


def words(html):
    return " ".join(strip_tags(html).split())


def test_the_page_leads_with_the_players_figures_and_one_chart(member, user):
    games = store_results(user, "W" * 8 + "L" * 25 + "WWL" * 4)
    html = member.get("/stats/").text
    assert "Recent form " + "L " * 8 + "W W L " * 4 + "You won 8 of your last 20 games." in words(html)
    assert "Before that, you won 3 of 20." in words(html)
    assert re.findall(r'href="/games/([\w-]+)/replay/" title', html) == [str(game.id) for game in games[-20:]]
    assert html.count("<figure") == 1
    order = [
        "Win rate",
        "Current streak",
        "Best time",
        "Recent form",
        "Reshuffles used",
        "Progress",
        "In detail",
    ]
    assert sorted(order, key=words(html).index) == order
    assert 'id="weakness"' not in html


def test_proven_losses_count_even_where_the_chances_did_not_fall(member, user):
    *lost, other = store_results(user, "LLL")
    for game in lost:
        add_slip(game, "buried-card", 0)
    Slip.objects.update(is_fatal=True)
    add_slip(other, "wrong-twin", 0.2)
    assert member.get("/stats.json").json()["weakness"] == {"kind": "buried-card", "slips": 2, "mean_cost": 0}


def test_reviews_that_wait_to_be_judged_again_cost_no_query_each(member, user):
    def queries_once_queued():
        member.get("/stats/")
        with CaptureQueriesContext(connection) as captured:
            member.get("/stats/")
        return len(captured)

    games, counts = store_results(user, "LLLL"), []
    for game in games:
        add_slip(game, "wrong-twin", 0.2)
        Review.objects.create(game=game, is_outdated=True, finished_at=timezone.now())
        counts.append(queries_once_queued())
    assert len(set(counts)) == 1
    assert Job.objects.count() == len(games)


def test_the_kind_that_cost_most_in_all_is_named_with_its_worst_positions(member, user):
    long_ago, *games = store_results(user, "L" * 51)
    for move in (1, 2, 3):
        add_slip(long_ago, "buried-card", 0.9, move)
    add_slip(games[0], "wrong-twin", 0.8)
    for game in games[1:7]:
        add_slip(game, "lost-place", 0.1)
    for game, cost in zip(games[7:11], (0.2, 0.5, 0.1, 0.4), strict=True):
        add_slip(game, "early-reshuffle", cost)
    Review.objects.create(game=games[10], line="r")

    html = member.get("/stats/").text

    assert re.search(r'id="weakness"[^>]*>Reshuffling too early<', html)
    assert "found it 4 times." in html
    assert 'href="/strategy/#play-on"' in html
    main = html[html.index('id="figures"') : html.index("</main>")]
    (practise,) = re.findall(r'class="button primary" href="([^"]+)"', main)
    assert practise == "/puzzles/?theme=early-reshuffle"
    assert member.get(practise, follow=True).status_code == 200
    links = re.findall(r'href="([^"]+)">See it in the review', unescape(html))
    assert links == [
        f"/games/{games[index].id}/replay/?view={view}&move=0&mark=r"
        for index, view in ((8, "final"), (10, "best"), (7, "final"))
    ]
    assert member.get(links[0]).status_code == 200
    assert html.count('aria-label="Piles"') == 3
    weakness = member.get("/stats.json").json()["weakness"]
    assert weakness == {"kind": "early-reshuffle", "slips": 4, "mean_cost": pytest.approx(0.3)}
    assert member.get("/stats.json", {"rules": "classic"}).json()["weakness"] is None


def test_one_button_deals_the_suggested_level(member, user):
    store_results(user, "WWW", level="gentle")
    html = member.get("/stats/").text
    assert "You are ready for the next level. Try easy deals" in words(html)
    main = html[html.index('id="figures"') : html.index("</main>")]
    assert main.count("button primary") == 1
    assert "You are ready" not in member.get("/stats/", {"period": "year"}).text

    action, level = re.search(r'action="([^"]+)".*name="level" value="(\w+)"', main, re.DOTALL).groups()
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', main)[1]
    number = int(member.post(action, {"level": level, "csrfmiddlewaretoken": token}).url.split("/")[2])

    assert catalogue.level_of(RuleSet.STANDARD, number) == "easy"
    assert "You are ready" not in member.get("/stats/").text


def test_parts_that_say_nothing_yet_are_not_offered(member, user):
    store_results(user, "L")
    assert member.get("/stats/").context["summary"].folds == ["records", "calendar"]
    assert "There is nothing to show here yet." in member.get("/stats/", {"part": "reviews"}).text
    assert member.get("/stats/", {"part": "nonsense"}).status_code == 400
