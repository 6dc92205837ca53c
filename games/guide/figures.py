"""The odds file as charts and sentences. Any wording that depends on a figure is chosen here."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.odds import Odds, RuleSetOdds, Share, StyleResult
from games.ui.charts import Chart, Datum, Kind, Series, percent_scale
from games.ui.wording import number, out_of

REFERENCE_STYLE = "fallible"


def percent(value: float) -> str:
    """Small shares get a second decimal, so that they can still be told apart."""
    return percent_scale("", decimals=2 if 0 < value < 0.01 else 1).text(value)


def frequency(share: Share) -> str:
    """Such as "about 1 in 1,900": two figures are as many as the samples bear."""
    if not share.count or share.value > 0.2:
        return out_of(share)
    return _("about 1 in %(number)s") % {"number": number(float(f"{1 / share.value:.2g}"))}


def under_rules(rules: str) -> str:
    return _("Under classic rules") if rules == "classic" else _("Under standard rules")


@dataclass(frozen=True, slots=True)
class Comparison:
    """The model player against itself with one habit changed."""

    style: StyleResult
    reference: StyleResult

    @property
    def verdict(self) -> str:
        if self.style.won.low > self.reference.won.high:
            return _("Wins more")
        if self.style.won.high < self.reference.won.low:
            return _("Wins less")
        return _("Too close to call")


def comparisons(odds: RuleSetOdds, keys: Iterable[str]) -> list[Comparison]:
    return [Comparison(odds.style(key), odds.style(REFERENCE_STYLE)) for key in keys]


def reshuffles_chart(odds: Odds) -> Chart:
    allowed = [verdicts.reshuffles for verdicts in odds.standard.by_reshuffles]
    return Chart(
        Kind.COLUMNS,
        _("Deals won by the solver, by reshuffles allowed"),
        labels=list(map(str, allowed)),
        series=[
            Series(
                under_rules(under.rules), [Datum.of_share(verdicts.won) for verdicts in under.by_reshuffles]
            )
            for under in odds.rule_sets
        ],
        scale=percent_scale(_("Found winnable"), top=1, decimals=1),
        label_title=_("Reshuffles allowed"),
    )


def styles_chart(odds: RuleSetOdds) -> Chart:
    styles = sorted(odds.styles, key=lambda style: (style.won.value, style.mean_cards_home), reverse=True)
    return Chart(
        Kind.ROWS,
        under_rules(odds.rules),
        labels=[_(style.name) for style in styles],
        series=[Series(_("Games won"), [Datum.of_share(style.won) for style in styles])],
        scale=percent_scale(_("Games won"), decimals=1),
        label_title=_("Style of play"),
    )
