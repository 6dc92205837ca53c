"""Hypothesis strategies for positions that real play reaches."""

from hypothesis import strategies as st

from drivers.vectors import WINS
from games.rules import FIRST_DEAL, LAST_DEAL, Record, RuleSet, deal, legal_moves, parse_moves, play, replay


@st.composite
def records(draw, most_random_moves=40):
    """Random play from a fresh deal, or from some way into a known win, where the late game lies."""
    if draw(st.booleans()):
        win = draw(st.sampled_from(WINS))
        rules, number, line = RuleSet(win["rules"]), win["deal"], parse_moves(win["moves"])
        moves = list(line[: draw(st.integers(0, len(line)))])
    else:
        rules, number, moves = draw(st.sampled_from(RuleSet)), draw(st.integers(FIRST_DEAL, LAST_DEAL)), []
    position = replay(deal(number, rules), moves)
    for choice in draw(st.lists(st.integers(0, 1000), max_size=most_random_moves)):
        if options := legal_moves(position):
            moves.append(options[choice % len(options)])
            position = play(position, moves[-1])
    return Record(rules, number, tuple(moves))


def positions():
    return records().map(Record.final_position)
