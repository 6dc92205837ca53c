"""The page's own idea of the rules and of the markup must be the server's."""

from drivers.board import Board
from drivers.vectors import load, winning_moves
from games.rules import RuleSet, deal, describe, parse_move, positions_along
from games.ui.table import table_html

LEGAL_MOVES = """async (texts) => {
    const {parsePosition, SPOTS} = await import("/static/games/ui/table/position.js");
    const {looksLegal, moveBetween} = await import("/static/games/ui/table/moves.js");
    return texts.map(parsePosition).map((position) => {
        const tries = SPOTS.flatMap((from) => SPOTS.map((to) => moveBetween(position, from, to)));
        return [...tries, "r"].filter((move) => move && looksLegal(position, move)).sort();
    });
}"""

# For each move: its words, and whether the table equals the server's after it, and after taking it back.
REDRAWN = """async ([moves, tables]) => {
    const {game: {view}} = await import("/static/games/play/page.js");
    const {applyStep, stepOf, takeBack} = await import("/static/games/ui/table/position.js");
    const {describe} = await import("/static/games/ui/table/words.js");
    const drawn = (root) => JSON.stringify([...root.querySelectorAll(".pile, .foundation")].map((spot) =>
        [{...spot.dataset, flightLead: undefined, landed: undefined},
            spot.ariaLabel, spot.ariaDescription,
            [...spot.children].map((card) =>
                [card.className, card.dataset.card, card.dataset.aid, card.innerHTML])]));
    const agrees = (position, at) => {
        view.show(position, {animate: false});
        return drawn(view.stage) === drawn(new DOMParser().parseFromString(tables[at], "text/html"));
    };
    const steps = [];
    const told = moves.map((move, at) => {
        steps.push(stepOf(view.position, move));
        return [describe(view.position, move), agrees(applyStep(view.position, steps[at]), at + 1)];
    });
    for (let at = moves.length - 1; at >= 0; at--) {
        told[at].push(agrees(takeBack(view.position, steps[at]), at));
    }
    return told;
}"""


def test_the_page_expects_exactly_the_legal_moves(page):
    vectors = load("positions")
    found = Board(page).open().page.evaluate(LEGAL_MOVES, [vector["position"] for vector in vectors])
    assert found == [sorted(vector["legal"]) for vector in vectors]


def test_the_page_draws_and_words_a_whole_game_as_the_server_does(new_page):
    # All but the last move, which would start the celebration.
    texts = winning_moves(3, "classic")[:-1]
    moves = [parse_move(text) for text in texts]
    positions = list(positions_along(deal(3, RuleSet.CLASSIC), moves))
    page = Board(new_page(reduced_motion="reduce")).open("/deal/3/?rules=classic").page
    told = page.evaluate(REDRAWN, [texts, [table_html(position) for position in positions]])
    assert told == [[describe(*played), True, True] for played in zip(positions, moves, strict=False)]
