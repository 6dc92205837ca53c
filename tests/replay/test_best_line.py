"""The line that got furthest, as a view of the replay and as a record."""

import random

from drivers.coaching import DEAL, WIN, Answer, position_after
from drivers.stored_games import store_game
from games.replay.timeline import Timeline
from games.rules import Action, Line, Undo, deal, legal_moves, parse_record


def test_a_game_restarted_and_given_up_keeps_its_miss(member, user):
    game = store_game(user.player_id, [*WIN[:140], "restart", "resign"], deal=DEAL)
    miss, url = position_after(WIN[:140]), f"/games/{game.id}/"
    assert f'href="{url}replay/"' in member.get("/stats/?part=records").text
    opened = Answer(member.get(f"{url}replay/"))
    (last,) = (link["href"] for link in opened.having("data-go") if link["data-go"] == "last")
    assert Answer(member.get(f"{url}replay/{last}")).value("data-position") == str(miss)

    final, best = (member.get(link["href"]) for link in reversed(opened.having("download")))
    assert parse_record(final.text).moves == ()
    assert parse_record(best.text).final_position() == miss
    assert f"{miss.cards_home} of 104 cards home" in best.text
    assert member.get(f"{url}record.txt?view=all").status_code == 400


def test_without_a_better_line_the_best_is_the_final_one(member, user):
    game = store_game(user.player_id, "g+ ie undo ie i- resign")
    page = Answer(member.get(f"/games/{game.id}/replay/?view=best&move=3"))
    assert (page.value("data-shown"), page.value("data-position")) == ("final", game.position)


def test_the_best_line_is_the_one_whose_figures_the_history_gives(user):
    chance = random.Random(1)
    for number in range(1, 16):
        line, commands = Line(deal(number)), []
        for _ in range(60):
            options = [*legal_moves(line.position), *[Action.REDO] * bool(line.redoable)]
            options += [Undo(chance.randint(1, line.undoable))] if line.undoable else []
            commands.append(chance.choice(options))
            line = line.after(commands[-1])
        game = store_game(user.player_id, list(map(str, commands)), deal=number)
        best = game.record_of(Timeline.of_game(game).best_moves)
        assert (best.final_position().cards_home, len(best.moves)) == (game.cards_home, game.moves)
