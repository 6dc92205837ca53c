from datetime import date, timedelta
from hashlib import sha256

import pytest

from games import catalogue
from games.catalogue import Level, daily, daily_deal, daily_level
from games.rules import RuleSet

DAYS = [date(2026, 1, 1) + timedelta(days) for days in range(2300)]
PINNED = [
    (date(2026, 12, 25), Level.MEDIUM, 28017),
    (date(2026, 12, 26), Level.HARD, 122),
    (date(2027, 1, 4), Level.EASY, 298156),
    (date(2040, 2, 29), Level.MEDIUM, 24309),
]


@pytest.mark.parametrize(("day", "level", "number"), PINNED)
def test_a_date_keeps_its_deal_for_ever(day, level, number):
    assert (daily_level(day), daily_deal(day)) == (level, number)


def test_the_pool_is_frozen():
    levels = (Level.EASY, Level.MEDIUM, Level.HARD)
    pool = [catalogue.deals(RuleSet.STANDARD, level)[: daily.POOL_SIZE] for level in levels]
    assert sha256(repr(pool).encode()).hexdigest()[:16] == "2b55cdcc3a667d07"


def test_a_larger_catalogue_changes_no_day(monkeypatch):
    before = [daily_deal(day) for day in DAYS]
    monkeypatch.setattr(daily, "deals", lambda *shelf: (*catalogue.deals(*shelf), *range(10**8, 10**8 + 77)))
    assert [daily_deal(day) for day in DAYS] == before


def test_no_deal_returns_for_six_years():
    assert len({daily_deal(day) for day in DAYS}) == len(DAYS)


def test_every_date_has_a_deal_of_its_weekdays_level():
    for day in (date.min, *DAYS[:14], date.max):
        assert catalogue.level_of(RuleSet.STANDARD, daily_deal(day)) is daily_level(day)
