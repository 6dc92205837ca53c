"""The figures as /stats.json gives them. A rate is null when there is nothing to divide by."""

from dataclasses import asdict

from django.urls import reverse

from games.odds.shares import Share
from games.stats.figures import Figures
from games.stats.mistakes import Weakness
from games.stats.outcomes import Habits, Measure

Document = dict[str, object]


def document(figures: Figures) -> Document:
    selection, reshuffles = figures.selection, figures.reshuffles
    return {
        "selection": {
            "period": selection.period,
            "first_day": selection.first_day,
            "rules": selection.rules or None,
            "level": selection.level or None,
            "time_zone": str(selection.zone),
        },
        "recent": _wins(figures.recent.wins) | {"before": _wins(figures.recent.wins_before)},
        "weakness": _weakness(figures.weakness),
        "started": figures.started,
        "given_up": figures.given_up,
        "in_progress": figures.in_progress,
        **_wins(figures.wins),
        "win_rate_of_started": _rate(figures.wins_of_started),
        "without_repeats": _wins(figures.wins_without_repeats),
        "clean_wins": figures.clean_wins,
        "current_streak": figures.streaks.current,
        "best_streak": figures.streaks.best,
        "total_time_ms": figures.elapsed_ms,
        "time_ms": _measure(figures.time),
        "moves": _measure(figures.moves),
        "cards_home": _measure(figures.cards_home),
        "levels": {level: _wins(share) for level, share in figures.wins_by_level.items()},
        "wins_by_reshuffles": reshuffles.won.games_by_used,
        "reshuffles": {
            "by_used": [_wins(share) for share in reshuffles.wins_by_used],
            "won": _habits(reshuffles.won),
            "given_up": _habits(reshuffles.given_up),
            "undone": reshuffles.undone,
        },
        "reviewed": figures.turning_points.reviewed,
        "turning_points": [
            {"stage": stage, "move": kind, "games": count}
            for (stage, kind), count in figures.turning_points.exact.items()
        ],
        "win_rate_trend": [asdict(point.window) | _wins(point.wins) for point in figures.win_rate_trend],
        "cards_home_trend": [
            asdict(point.window) | {"quartiles": [point.lower_quartile, point.median, point.upper_quartile]}
            for point in figures.cards_home_trend
        ],
        "days": {str(day): asdict(played) for day, played in figures.days.items()},
    }


def _rate(share: Share) -> float | None:
    return share.value if share.total else None


def _wins(share: Share) -> Document:
    return {
        "played": share.total,
        "won": share.count,
        "win_rate": _rate(share),
        "win_rate_interval": [share.low, share.high] if share.total else None,
    }


def _measure(measure: Measure | None) -> Document | None:
    if measure is None:
        return None
    return {
        "best": measure.best,
        "median": measure.median,
        "replay": reverse("replay", args=[measure.best_game]),
    }


def _weakness(weakness: Weakness | None) -> Document | None:
    if weakness is None:
        return None
    return {"kind": weakness.kind, "slips": len(weakness.slips), "mean_cost": weakness.mean_cost}


def _habits(habits: Habits) -> Document:
    return {
        "spent": habits.hasty.total,
        "with_foundation_move": habits.hasty.count,
        "each": [spending and asdict(spending) for spending in habits.spending],
    }
