"""The guide's figures are the data file's, whatever it holds."""

from dataclasses import replace

import pytest

from games.guide.figures import Comparison, frequency, percent
from games.guide.views import pages
from games.odds import Odds, Share, StyleResult, load_odds


@pytest.fixture
def measure(monkeypatch):
    """Replace the shipped counts: of 1,000 deals and of 1,000 games in every style."""

    def with_counts(won, lost, wins):
        undecided = tuple(range(1, 1001 - won - lost))
        counts = {"deals": 1000, "won_count": won, "lost_count": lost, "undecided_deals": undecided}
        rule_sets = tuple(
            replace(
                under,
                by_reshuffles=tuple(replace(verdicts, **counts) for verdicts in under.by_reshuffles),
                styles=tuple(replace(style, games=1000, wins=wins) for style in under.styles),
            )
            for under in load_odds().rule_sets
        )
        monkeypatch.setattr(pages, "load_odds", lambda: Odds(rule_sets))

    return with_counts


def words_of(client, page):
    return " ".join(client.get(page).text.split())


def test_the_pages_follow_the_data(guest, measure):
    measure(won=873, lost=104, wins=41)
    odds = words_of(guest, "/odds/")
    assert "Won: 873. Proven impossible: 104. Undecided: 23." in odds
    assert "87.3% <small>85.1% to 89.2%</small>" in odds
    assert "about 1 in 24<" in odds
    assert '>4</a> · <a href="/deal/5/">5</a> </p>' in odds
    assert "won 87.3% of those" in words_of(guest, "/faq/")
    assert "4.1% <small>Too close to call</small>" in words_of(guest, "/strategy/")


def test_the_wording_holds_at_the_extremes(guest, measure):
    measure(won=1000, lost=0, wins=0)
    odds = words_of(guest, "/odds/")
    assert "Won: 1,000. Proven impossible: 0. Undecided: 0." in odds
    assert ">0 of 1,000<" in odds
    assert "left these deals open" not in odds


def test_every_shipped_style_is_charted_under_its_rules(guest):
    charts = guest.get("/odds/").context["style_charts"]
    for chart, under in zip(charts, load_odds().rule_sets, strict=True):
        drawn = {label: datum.value for label, datum in zip(chart.labels, chart.series[0].data, strict=True)}
        assert drawn == {style.name: style.won.value for style in under.styles}


@pytest.mark.parametrize(
    ("wins", "verdict"), [(50, "Wins less"), (120, "Too close to call"), (160, "Wins more")]
)
def test_a_difference_is_called_only_when_the_intervals_part(wins, verdict):
    reference = StyleResult("", "", "", games=1000, wins=100, cards_home=0)
    assert Comparison(replace(reference, wins=wins), reference).verdict == verdict


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0.0%"), (0.00052, "0.05%"), (0.025, "2.5%"), (0.9996, ">99.9%"), (1, "100.0%")]
)
def test_rounding_never_claims_always_or_never(value, text):
    assert percent(value) == text


def test_a_rare_event_is_given_to_two_figures():
    assert frequency(Share(208, 400_000)) == "about 1 in 1,900"
