"""Seeded histories of erratic play: every figure must equal a naive recount from the logs."""

from datetime import UTC, datetime, timedelta
from random import Random
from uuid import uuid4
from zoneinfo import ZoneInfo

import pytest

from drivers.vectors import WINS
from games import catalogue
from games.catalogue import Level
from games.models import Mistake, Review, SeenWin, Status
from games.rules import Action, Line, RuleSet, Undo, deal, legal_moves, parse_moves
from tests.stats.recount import DAYS, read_logs, recount
from tests.support.histories import WIN, set_clock, store_game

NOW = datetime(2024, 4, 8, 11, 30, tzinfo=UTC)  # Both hemispheres have just changed their clocks.
ZONES = ["UTC", "Pacific/Auckland", "America/Los_Angeles", "Asia/Kathmandu", "Europe/London"]


def pick_deal(chance):
    if chance.random() < 0.5:
        win = chance.choice(WINS[:8])
        return RuleSet(win["rules"]), win["deal"], parse_moves(win["moves"])
    rules = chance.choice(list(RuleSet))
    if chance.random() < 0.3:
        return rules, chance.randint(900_000_000, 900_000_005), ()
    number = chance.choice(catalogue.deals(rules, chance.choice(list(Level)))[:3])
    return rules, number, catalogue.lookup(rules, number).line


def erratic_commands(chance, rules, number, winning_line):
    line, commands = Line(deal(number, rules)), []

    def send(command):
        nonlocal line
        if not line.position.is_won:
            line = line.after(command)
            commands.append(command)

    def flail(times):
        for _ in range(times):
            back = [Undo(1), Undo(chance.randint(1, line.depth))] if line.depth else []
            if options := [*legal_moves(line.position), *back, *[Action.REDO] * min(line.redoable, 3)]:
                send(chance.choice(options))

    if chance.random() < 0.3:
        flail(12)
        if line.depth:
            send(Action.RESTART)
    for move in winning_line[: None if chance.random() < 0.45 else chance.randint(0, 110)]:
        send(move)
        if chance.random() < 0.004:
            back = chance.randint(1, line.depth)
            for command in (Undo(back), *[Action.REDO] * back):
                send(command)
    flail(chance.randint(1, 25))
    if chance.random() < 0.8:
        send(Action.RESIGN)
    return commands


def store_history(chance, player_id, count):
    ages = [chance.choice((1, 9, 40, 500)) * chance.random() for _ in range(count)]
    for age in sorted(ages, reverse=True):
        start = NOW - timedelta(days=age)
        rules, number, winning_line = pick_deal(chance)
        if chance.random() < 0.1:
            shown = {"at": start - timedelta(microseconds=1)}
            SeenWin.objects.get_or_create(player_id=player_id, rules=rules, deal=number, defaults=shown)
        commands = erratic_commands(chance, rules, number, winning_line)
        gaps = [chance.choice((1, 1, 1, 20, 700)) * chance.random() for _ in commands]
        if chance.random() < 0.3:
            gaps[0] = age * 86_400 * chance.random()
        game = store_game(
            player_id,
            commands,
            deal=number,
            rules=rules,
            start=start,
            gaps=gaps,
            hints=int(chance.random() < 0.2),
            is_practice=chance.random() < 0.1,
        )
        if game.status == Status.GIVEN_UP and chance.random() < 0.5:
            exact = {
                "stage": chance.randrange(4),
                "mistake": chance.choice(Mistake.values),
                "finished_at": NOW,
            }
            Review.objects.create(game=game, **chance.choice([exact, exact, {"finished_at": NOW}, {}]))


def roughly(value):
    if isinstance(value, dict):
        return {key: roughly(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(roughly, value))
    return pytest.approx(value, abs=1e-6) if isinstance(value, float) else value


@pytest.mark.parametrize(("seed", "count"), list(enumerate([0, 1, 2, 5, 12, 12, 30, 30, 190])))
def test_every_figure_equals_a_recount_from_the_logs(member, user, monkeypatch, seed, count):
    chance, zone = Random(seed), ZONES[seed % len(ZONES)]
    store_history(chance, user.player_id, count)
    store_game(uuid4(), WIN, start=NOW)
    games = read_logs(user.player_id)
    member.cookies["time_zone"] = zone
    set_clock(monkeypatch, NOW)

    selections = [{}, *({"period": period} for period in DAYS), {"rules": "classic"}, {"level": "any"}]
    selections += [{"period": "month", "rules": "standard", "level": level.value} for level in Level]
    drawn = []
    for selection in selections:
        figures = member.get("/stats.json", selection).json()
        assert figures.pop("selection")["time_zone"] == zone
        assert (figures.pop("rating"), figures.pop("puzzles")["solved"]) == (1200, 0)
        assert figures.pop("weakness") is None
        assert figures == roughly(recount(games, NOW, ZoneInfo(zone), **selection)), selection
        # Filters that leave the same figures draw the same page, and drawing is the slow part.
        if (shown := (figures, bool(selection))) not in drawn:
            drawn.append(shown)
            for part in ("", "all"):
                assert member.get("/stats/", selection | {"part": part}).status_code == 200
