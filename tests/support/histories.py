"""Storing games at chosen times, through the same tally as live play."""

from datetime import timedelta
from itertools import repeat

from django.utils import timezone

from accounts.models import Player
from drivers.vectors import winning_moves
from games import catalogue
from games.models import LogEntry
from games.play.game_state import apply_command, blank_game
from games.play.storing import insert_game
from games.rules import RuleSet, parse_command

WIN = winning_moves(1)
LOSS = ["r", "resign"]
UNFINISHED = ["r"]


def store_game(player_id, commands, *, deal=1, rules="standard", start=None, gaps=1, daily=None, **columns):
    """`gaps` is the seconds between commands: one number, or one for each gap."""
    Player.objects.get_or_create(pk=player_id)
    at = start or timezone.now()
    game = blank_game(
        player_id, RuleSet(rules), catalogue.daily_deal(daily) if daily else deal, at, daily_date=daily
    )
    gaps = iter(gaps) if isinstance(gaps, list) else repeat(gaps)
    log = []
    for seq, command in enumerate(commands.split() if isinstance(commands, str) else commands):
        at += timedelta(seconds=next(gaps) if seq else 0)
        apply_command(game, parse_command(str(command)), at)
        log.append(LogEntry(game=game, seq=seq, command=game.last_command, at=at))
    vars(game).update(columns)
    insert_game(game)
    LogEntry.objects.bulk_create(log)
    return game


def store_win(player_id, deal, **options):
    return store_game(player_id, winning_moves(deal), deal=deal, **options)


def daily_win(day):
    return [str(move) for move in catalogue.lookup(RuleSet.STANDARD, catalogue.daily_deal(day)).line]


def set_clock(monkeypatch, now):
    monkeypatch.setattr(timezone, "now", lambda: now)
