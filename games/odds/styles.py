"""The styles of play that are compared. Most are the fallible player with one habit changed.

The odds file repeats each name and description, and the guide translates them from there.
"""

from math import inf
from typing import NamedTuple

from games.rules import Phrase
from games.solver.fallible import CASUAL, FALLIBLE, RANDOM, Habits


class Style(NamedTuple):
    key: str
    name: str
    description: str
    habits: Habits


STYLES = (
    Style(
        "random",
        Phrase("At random"),
        Phrase("Sends a card home or moves a run, whichever comes to hand, and reshuffles when stuck."),
        RANDOM,
    ),
    Style(
        "casual",
        Phrase("Casual"),
        Phrase("Sends home any card it can, else uncovers any card it can, and reshuffles when stuck."),
        CASUAL,
    ),
    Style(
        "fallible",
        Phrase("The model player"),
        Phrase(
            "Looks two steps ahead, digs into mixed piles, keeps places to build on, slips once in 20 steps, "
            "and reshuffles when no step seems to help. Each style below changes one of its habits."
        ),
        FALLIBLE,
    ),
    Style(
        "reshuffle-early",
        Phrase("Reshuffles early"),
        Phrase("Reshuffles as soon as it sees no step worth as much as a card sent home."),
        Habits(least_gain=FALLIBLE.card_home),
    ),
    Style(
        "reshuffle-when-stuck",
        Phrase("Reshuffles only when stuck"),
        Phrase("Takes every step there is, even a poor one, before it reshuffles."),
        Habits(least_gain=-inf),
    ),
    Style(
        "home-at-once",
        Phrase("Sends cards home at once"),
        Phrase("Sends a card home whenever one can go, without first building on it."),
        Habits(home_at_once=True),
    ),
    Style(
        "empties-piles",
        Phrase("Empties piles freely"),
        Phrase("Thinks nothing of emptying a pile, however many reshuffles are left."),
        Habits(emptying=0.0),
    ),
    Style(
        "keeps-piles",
        Phrase("Never empties a pile early"),
        Phrase("Refuses to empty a pile while a reshuffle is left."),
        Habits(emptying=-1000.0),
    ),
    Style(
        "ignores-places",
        Phrase("Ignores places to build"),
        Phrase("Pays no heed to which cards the piles would accept after its move."),
        Habits(open_place=0.0),
    ),
    Style(
        "reads-bottom-cards",
        Phrase("Reads the bottom cards"),
        Phrase("Steers the foundations towards the cards that the next reshuffle will bring up."),
        Habits(needed_at_bottom=1.0),
    ),
    Style(
        "look-ahead-1",
        Phrase("Looks one step ahead"),
        Phrase("Judges each step by itself, not by what it leads to."),
        Habits(look_ahead=1),
    ),
    Style(
        "look-ahead-4",
        Phrase("Looks four steps ahead"),
        Phrase("Follows each step through three more before it chooses."),
        Habits(look_ahead=4),
    ),
    Style(
        "careful", Phrase("Never slips"), Phrase("Never takes a step without thinking."), Habits(slips=0.0)
    ),
)
