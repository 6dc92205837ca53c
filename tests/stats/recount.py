"""Every figure of /stats.json, counted the slow and obvious way from the logs.

It shares nothing with the site but the rules of a single move, and reads no counter from a game's row except
hints, which the log does not hold.
"""

from datetime import date, timedelta
from math import ceil, sqrt
from types import SimpleNamespace

from games import catalogue
from games.models import Game, SeenWin
from games.rules import Home, RuleSet, deal, legal_moves, parse_move, play

DAYS = {"today": 1, "week": 7, "month": 30, "quarter": 90, "year": 365}


def cards_home(position):
    return 104 - sum(map(len, position.piles))


def read_log(game, log, first_seen):
    rules = RuleSet(game.rules)
    line, undone = [(None, deal(game.deal, rules))], []
    best, reshuffles_undone, went_back, clock = list(line), 0, False, 0
    for previous, entry in zip([log[0], *log], log, strict=False):
        clock += min((entry.at - previous.at) // timedelta(milliseconds=1), 300_000)
        word, _, number = entry.command.partition(":")
        if word in ("undo", "restart"):
            went_back = True
            for _ in range(len(line) - 1 if word == "restart" else int(number or 1)):
                undone.append(line.pop())
                reshuffles_undone += undone[-1][0] == "r"
        elif word == "redo":
            line.append(undone.pop())
        elif word != "resign":
            line.append((word, play(line[-1][1], parse_move(word))))
            undone = []
        if cards_home(line[-1][1]) >= cards_home(best[-1][1]):
            best = list(line)

    before_reshuffles = [best[index - 1][1] for index, (move, _) in enumerate(best) if move == "r"]
    return SimpleNamespace(
        id=game.id,
        rules=game.rules,
        level=catalogue.level_of(rules, game.deal) or "any",
        began=log[0].at,
        last=log[-1].at,
        won=cards_home(line[-1][1]) == 104,
        given_up=log[-1].command == "resign",
        repeat=first_seen < log[0].at,
        helped=went_back or game.hints > 0,
        clock=clock,
        moves=len(best) - 1,
        home=cards_home(best[-1][1]),
        homes=[cards_home(position) for position in before_reshuffles],
        hasty=sum(any(isinstance(move, Home) for move in legal_moves(at)) for at in before_reshuffles),
        reshuffles_undone=reshuffles_undone,
        review=getattr(game, "review", None),
    )


def read_logs(player_id):
    games = Game.objects.filter(player=player_id).select_related("review")
    logs = {game: list(game.log.order_by("seq").values_list("command", "at", named=True)) for game in games}
    seen = [(game.rules, game.deal, log[0].at) for game, log in logs.items()]
    seen += SeenWin.objects.filter(player=player_id).values_list("rules", "deal", "at")

    def first_seen(game):
        return min(at for rules, number, at in seen if (rules, number) == (game.rules, game.deal))

    return [read_log(game, log, first_seen(game)) for game, log in logs.items() if not game.is_practice]


def wins(games):
    n, won = len(games), len([game for game in games if game.won])
    if not n:
        return {"played": 0, "won": 0, "win_rate": None, "win_rate_interval": None}
    p, z = won / n, 1.959964
    centre, spread = p + z * z / (2 * n), z * sqrt(p * (1 - p) / n + z * z / (4 * n * n))
    interval = [(centre + sign * spread) / (1 + z * z / n) for sign in (-1, 1)]
    return {"played": n, "won": won, "win_rate": p, "win_rate_interval": interval}


def quantile(values, share):
    values, place = sorted(values), (len(values) - 1) * share
    return values[int(place)] + (values[ceil(place)] - values[int(place)]) * (place % 1)


def measure(games, name, best=min):
    if not games:
        return None
    values = [getattr(game, name) for game in games]
    holder = games[values.index(best(values))]
    return {"best": best(values), "median": quantile(values, 0.5), "replay": f"/games/{holder.id}/replay/"}


def habits(games):
    each = []
    for index in range(3):
        stages = [[*game.homes, game.home][index : index + 2] for game in games if len(game.homes) > index]
        each.append(
            {
                "games": len(stages),
                "mean_cards_home": sum(before for before, _ in stages) / len(stages),
                "mean_cards_gained": sum(after - before for before, after in stages) / len(stages),
            }
            if stages
            else None
        )
    spent = sum(len(game.homes) for game in games)
    return {"spent": spent, "with_foundation_move": sum(game.hasty for game in games), "each": each}


def windows(games, day_of):
    for last in sorted({ceil(len(games) * step / 24) for step in range(1, 25)} - {0}):
        inside = games[:last][-max(20, len(games) // 6) :]
        yield {"first": last - len(inside) + 1, "last": last, "day": str(day_of(inside[-1].last))}, inside


def recount(games, now, zone, period="all", rules="", level=""):
    def day_of(moment):
        return moment.astimezone(zone).date()

    since = day_of(now) - timedelta(days=DAYS[period] - 1) if period in DAYS else date.min
    games = [game for game in games if day_of(game.last) >= since]
    games = [game for game in games if rules in ("", game.rules) and level in ("", game.level)]
    games.sort(key=lambda game: game.last)
    finished = [game for game in games if game.won or game.given_up]
    won, lost = [game for game in games if game.won], [game for game in games if game.given_up]
    first_wins = [game for game in won if not game.repeat]
    runs = "".join("W" if game.won else " " for game in finished).split(" ")
    by_used = [wins([game for game in finished if len(game.homes) == used]) for used in range(4)]
    reviews = [game.review for game in lost if game.review and game.review.finished_at]
    turns = [(review.stage, review.mistake) for review in reviews if review.mistake]
    days = {day_of(moment) for game in games for moment in (game.began, game.last)}
    return wins(finished) | {
        "recent": wins(finished[-20:]) | {"before": wins(finished[-40:-20])},
        "started": len(games),
        "given_up": len(lost),
        "in_progress": len(games) - len(finished),
        "win_rate_of_started": len(won) / len(games) if games else None,
        "without_repeats": wins([game for game in finished if not game.repeat]),
        "clean_wins": len([game for game in first_wins if not game.helped]),
        "current_streak": len(runs[-1]),
        "best_streak": max(map(len, runs)),
        "total_time_ms": sum(game.clock for game in games),
        "time_ms": measure(first_wins, "clock"),
        "moves": measure(first_wins, "moves"),
        "cards_home": measure([game for game in lost if not game.repeat], "home", best=max),
        "levels": {
            game.level: wins([alike for alike in finished if alike.level == game.level]) for game in finished
        },
        "wins_by_reshuffles": [each["won"] for each in by_used],
        "reshuffles": {
            "by_used": by_used,
            "won": habits(won),
            "given_up": habits(lost),
            "undone": sum(game.reshuffles_undone for game in games),
        },
        "reviewed": len(reviews),
        "turning_points": [
            {"stage": stage, "move": move, "games": turns.count((stage, move))}
            for stage, move in sorted(set(turns))
        ],
        "win_rate_trend": [window | wins(inside) for window, inside in windows(finished, day_of)],
        "cards_home_trend": [
            window | {"quartiles": [quantile([game.home for game in inside], q) for q in (0.25, 0.5, 0.75)]}
            for window, inside in windows(lost, day_of)
        ],
        "days": {
            str(day): {
                "games": len([game for game in games if day in (day_of(game.began), day_of(game.last))]),
                "won": len([game for game in won if day_of(game.last) == day]),
            }
            for day in days
            if day >= since
        },
    }
