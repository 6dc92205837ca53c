"""Months of play by one player who improves."""

from collections import defaultdict
from copy import copy
from datetime import date, datetime, timedelta
from random import Random
from uuid import UUID, uuid4

from django.db import connection, transaction
from django.db.models import F, Value
from django.utils import timezone

from accounts.players import lock_player
from games import catalogue
from games.catalogue import Level
from games.management.demo.player import DemoPlayer
from games.models import Game, LogEntry, SeenWin, Status
from games.play.game_state import blank_game
from games.rules import RuleSet

MOST_DAYS = 720
DAILY_DAYS = 45
STREAK_DAYS = 5
LEFT_UNFINISHED = 2
GAMES_PER_INSERT = 50

_WIN_CHANCE = {Level.EASY: 1.0, Level.MEDIUM: 0.65, Level.HARD: 0.35}


def fill_history(
    player_id: UUID, count: int, *, seed: int = 0, logs: bool = True, distinct: int = 300
) -> None:
    """Give a player `count` more games, all in the past.

    About `distinct` of them, spread evenly, are played move by move. Any others are earlier games played
    again, which is many times quicker. Without `logs`, only the rows are stored.
    """
    career = Career(player_id, Random(seed), logs)
    starts = _start_times(count, career.chance)
    for index, start in enumerate(starts):
        skill = index / count
        if index >= count - LEFT_UNFINISHED > 0:
            career.play(start, skill, finish=False)
        elif index * distinct % count < distinct or career.daily_to_play(start):
            career.play(start, skill, finish=True)
        else:
            career.play_again(start, skill)
    career.store()


def _start_times(count: int, chance: Random) -> list[datetime]:
    """A few games at each visit, the last visit some hours ago, and one on each of the last few days."""
    latest = timezone.now() - timedelta(hours=4)
    span = timedelta(days=min(count, MOST_DAYS))
    starts: list[datetime] = []
    recent = (timedelta(days=days) for days in range(STREAK_DAYS + 1))
    while len(starts) < count:
        visit = latest - next(recent, span * chance.random() ** 1.3)
        starts += [visit - timedelta(minutes=40 * game) for game in range(chance.choice((1, 1, 2, 3, 5)))]
    return sorted(starts[:count])


class Career:
    def __init__(self, player_id: UUID, chance: Random, keeps_logs: bool) -> None:
        self.player_id, self.chance, self.keeps_logs = player_id, chance, keeps_logs
        games = Game.objects.owned_by(player_id)
        self._had = {*games.values_list("rules", "deal")}
        self._had.update(SeenWin.objects.filter(player_id=player_id).values_list("rules", "deal"))
        self._dailies = {*games.values_list("daily_date", flat=True)}
        self._finished: dict[bool, list[Game]] = defaultdict(list)
        self._games: list[Game] = []
        self._entries: list[LogEntry] = []
        self._copies: list[tuple[Game, Game]] = []

    def play(self, start: datetime, skill: float, *, finish: bool) -> None:
        day = self.daily_to_play(start) if finish else None
        rules, number = (RuleSet.STANDARD, catalogue.daily_deal(day)) if day else self._pick_deal(skill)
        game = blank_game(self.player_id, rules, number, start, daily_date=day)
        game.is_repeat = (rules, number) in self._had
        self._had.add((rules, number))
        self._dailies.add(day)
        entry = catalogue.lookup(rules, number)
        assert entry
        player, line = DemoPlayer(game, skill, self.chance), entry.line
        is_in_streak = day and (timezone.localdate() - day).days <= STREAK_DAYS
        if finish and (is_in_streak or self._will_win(skill, entry.level)):
            player.follow(line)
        else:
            player.follow(line[: 1 + int(len(line) * self.chance.uniform(0, 0.1 + 0.7 * skill))])
            if finish:
                player.muddle_through()
        if game.is_over:
            self._finished[game.status == Status.WON].append(game)
        self._add(game, player.log)

    def play_again(self, start: datetime, skill: float) -> None:
        wins = self._will_win(skill, Level.EASY)
        original = self.chance.choice(self._finished[wins] or self._finished[not wins])
        game = copy(original)
        game.id, game.is_repeat, game.daily_date = uuid4(), True, None
        game.dealt_at = game.started_at = game.moves_refilled_at = start
        game.ended_at = game.last_played_at = start + (original.last_played_at - original.started_at)
        self._copies.append((original, game))
        self._add(game, [])

    def daily_to_play(self, start: datetime) -> date | None:
        """Today's is left for whoever logs in."""
        day = timezone.localdate(start)
        is_recent = 0 < (timezone.localdate() - day).days <= DAILY_DAYS
        return day if is_recent and day not in self._dailies else None

    @transaction.atomic
    def store(self) -> None:
        """A batch at a time, so that a running site's moves are not held up for long."""
        lock_player(self.player_id)
        Game.objects.bulk_create(self._games)
        if self.keeps_logs:
            LogEntry.objects.bulk_create(self._entries, batch_size=5000)
            for original, game in self._copies:
                _copy_log(original, game)
        self._games, self._entries, self._copies = [], [], []

    def _add(self, game: Game, log: list[LogEntry]) -> None:
        self._games.append(game)
        self._entries += log
        if len(self._games) == GAMES_PER_INSERT:
            self.store()

    def _will_win(self, skill: float, level: Level) -> bool:
        return self.chance.random() < (0.1 + 0.85 * skill) * _WIN_CHANCE[level]

    def _pick_deal(self, skill: float) -> tuple[RuleSet, int]:
        rules = RuleSet.CLASSIC if self.chance.random() < 0.15 else RuleSet.STANDARD
        (level,) = self.chance.choices(list(_WIN_CHANCE), weights=(1, 0.1 + 0.4 * skill, 0.2 * skill))
        return rules, self.chance.choice(catalogue.deals(rules, level))


def _copy_log(original: Game, game: Game) -> None:
    """Inside the database: a model instance for each of a million commands would take minutes."""
    later = F("at") + (game.started_at - original.started_at)
    copied = original.log.values_list(Value(game.id), "seq", "command", "time_ms", later)
    select, values = copied.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f'INSERT INTO {LogEntry._meta.db_table} (game_id, seq, command, time_ms, "at") {select}', values
        )
