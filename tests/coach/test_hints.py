"""What a hint says, and where following it leads."""

import json
import random
import re

import pytest
from django_tasks_db.models import DBTaskResult

from drivers.coaching import (
    BLUNDERS,
    DEAL,
    WIN,
    Pupil,
    announce_worker,
    blundered,
    departure,
    easy_entry,
    position_after,
    work,
)
from games.coach import knowledge, limits
from games.coach.analysis.chances import Trials, model_win
from games.coach.knowledge import HintPlan
from games.coach.messages.cards import move_text
from games.models import Finding, Game, SolverState, StoredChances, WinningLine
from games.rules import deal, format_moves, legal_moves, parse_move, parse_moves, parse_position
from games.solver import tidy


def main_button(hint):
    return next((each["id"] for each in hint.having("class") if "primary" in each["class"]), None)


def at_easy_deal(client, rules="standard"):
    return Pupil(client, f"/deal/{easy_entry(rules).deal}/?rules={rules}")


@pytest.mark.parametrize("rules", ["standard", "classic"])
def test_on_the_known_line_hints_are_immediate_and_win_with_no_worker(guest, rules):
    game = at_easy_deal(guest, rules).follow_hints().game
    assert game.record.moves == tidy(game.record.start, easy_entry(rules).line)
    assert not DBTaskResult.objects.filter(queue_name="hints").exists()
    assert game.hints == game.hint_log.count() == game.depth
    assert not game.is_clean_win


def test_one_hint_is_enough_to_spoil_a_clean_win(guest):
    pupil = at_easy_deal(guest)
    pupil.ask()
    game = pupil.play(format_moves(easy_entry().line)).game
    assert (game.status, game.hints, game.is_clean_win) == ("won", 1, False)


def test_a_hint_before_the_first_move_stores_the_game_and_leaves_seq_alone(guest):
    pupil = at_easy_deal(guest)
    first, again = pupil.ask(), pupil.ask()
    assert first.text == again.text
    assert (pupil.game.seq, pupil.game.hints) == (0, 1)
    assert pupil.play(first.move).game.seq == 1


def test_a_hint_names_the_move_and_what_it_is_for(workers, seated):
    knowledge.store_win(deal(DEAL), parse_moves(" ".join(WIN)))
    hint = seated(WIN[:7]).ask()
    assert hint.move == "pg"
    assert hint.value("data-plan") == "pg p-"
    assert re.match(r"Dig out the .*\. It takes 2 moves\.", hint.text)
    assert move_text(position_after(WIN[:7]), parse_move("pg")) + ". That frees the " in hint.text
    assert "Reshuffle. That brings up the " in seated(WIN[:82]).ask().text


def test_off_the_line_a_worker_searches_and_hints_then_keep_to_its_line(workers, guest):
    pupil = at_easy_deal(guest).play(departure(easy_entry()))
    thinking = pupil.ask()
    assert (thinking.state, thinking.text, thinking.move) == ("thinking", "Thinking…", None)
    assert pupil.look().state == "thinking"
    work("hints")
    assert pupil.look().state == "winnable"
    pupil.follow_hints()
    assert WinningLine.objects.count() == 1


@pytest.mark.parametrize(("rules", "seed"), [("standard", 1), ("classic", 3)])
def test_after_any_wandering_the_coach_leads_to_a_win(workers, guest, rules, seed):
    pupil, dice = at_easy_deal(guest, rules), random.Random(seed)
    for _ in range(4):
        for _ in range(dice.randint(1, 5)):
            moves = legal_moves(parse_position(pupil.state["position"]))
            pupil.play([str(dice.choice(moves[:-1] or moves))])
        if (hint := pupil.answer()).state != "winnable":
            pupil.play(hint.way_back)
    pupil.follow_hints()


def test_hints_keep_to_their_line_when_other_games_store_other_lines(workers, seated):
    pupil = seated(WIN[:100])
    knowledge.store_win(position_after(WIN[:100]), parse_moves(" ".join(WIN[100:])))
    pupil.play(pupil.ask().move)
    here = position_after(WIN[:101])
    Finding.objects.all().delete()
    knowledge.store_win(here, parse_moves(" ".join(["gf", "fg", *WIN[101:]])))
    assert format_moves(pupil.follow_hints().game.record.moves).split() == WIN


def test_an_answer_for_an_earlier_position_is_never_given(workers, seated):
    pupil = seated(WIN[:100])
    assert pupil.ask().state == "thinking"
    pupil.play(WIN[100])
    work("hints")
    assert pupil.look().response.status_code == 204
    assert not Finding.objects.exists()
    assert pupil.ask(seq=100).response.status_code == 409
    assert pupil.game.hints == 1


def test_a_hint_cannot_be_read_without_being_counted(guest):
    pupil = at_easy_deal(guest).play(str(easy_entry().line[0]))
    assert pupil.look().response.status_code == 204
    pupil.ask("light")
    assert pupil.look().response.status_code == 204


@pytest.mark.parametrize("kind", BLUNDERS)
def test_a_lost_position_says_so_and_one_step_leads_back(workers, seated, ample_time, kind):
    moves = blundered(kind)
    pupil = seated(moves)
    hint = pupil.answer()
    assert (hint.state, hint.move) == ("lost", None)
    assert "proven lost" in hint.text
    assert pupil.play(hint.way_back).state["position"] == str(position_after(WIN[: BLUNDERS[kind][0]]))
    assert pupil.ask().state == "winnable"


def test_a_trap_is_shown_with_its_reason_and_needs_no_worker(seated):
    pupil = seated(blundered())
    hint = pupil.ask()
    assert (hint.state, pupil.ask("light").state) == ("lost", "lost")
    assert "The A♦ can never move: every 2♦ is home or lies beneath it" in hint.text
    cards = {each["data-trap"]: each["data-card"] for each in pupil.ask(htmx=False).having("data-trap")}
    assert cards == {"trapped": "AD", "taker": "2D"}
    assert set(json.loads(hint.value("data-trap-marks")).values()) == set(cards)


def test_a_loss_that_only_a_search_proves_gives_its_consequence(workers, seated):
    hint = seated(blundered("foundation", more=0)).answer()
    assert (hint.state, hint.value("data-trap-marks"), main_button(hint)) == ("lost", None, "hint-back")
    assert "some cards end up trapped" in hint.text


def test_a_worker_prefers_a_win_of_the_model_player(workers, seated):
    pupil = seated(WIN[:100])
    pupil.answer()
    assert tuple(HintPlan(pupil.game).line) == model_win(position_after(WIN[:100]))


@pytest.mark.parametrize(("wins", "words"), [(24, "wins about 12% of its games"), (0, "hardly ever wins")])
def test_going_back_is_never_the_main_advice_on_the_model_players_word(workers, guest, wins, words):
    pupil = at_easy_deal(guest).play(departure(easy_entry()))
    knowledge.store_unknown(pupil.game.line.position, limits.HINT_SECONDS)
    pupil.answer()
    position = pupil.game.line.position
    assert (
        knowledge.stored_chances([position])[position]
        == Trials().chances(position, limits.ESTIMATE_GAMES).share
    )
    StoredChances.objects.update(share=wins / 200)
    hint = pupil.ask()
    assert f"The model player {words} from here" in hint.text
    assert (hint.state, hint.way_back, main_button(hint)) == ("unknown", "undo:1", "hint-play")


@pytest.mark.parametrize("state", [SolverState.ABSENT, SolverState.WARMING])
def test_going_back_is_never_the_advice_because_a_worker_is_starting(guest, state):
    if state is SolverState.WARMING:
        announce_worker("hints", state)
    hint = at_easy_deal(guest).play(departure(easy_entry())).ask()
    assert hint.state in ("no-worker", "thinking")
    assert main_button(hint) is None


def test_when_the_search_cannot_tell_it_offers_an_unproven_move_and_the_way_back(workers, guest, no_time):
    moves = departure(easy_entry())
    pupil = at_easy_deal(guest).play(moves)
    hint = pupil.answer()
    assert hint.state == "unknown"
    assert all(words in hint.text for words in ("can’t tell", "Unproven", "Back 1 move"))
    assert parse_move(hint.move) in legal_moves(parse_position(pupil.state["position"]))
    assert hint.way_back == "undo:1"


def test_unproven_moves_do_not_go_round_in_circles(workers, seated, no_time):
    pupil = seated(WIN[:30])
    seen = {pupil.state["position"]}
    for _ in range(15):
        hint = pupil.answer()
        assert hint.way_back is None
        assert "Unproven" in hint.text
        assert pupil.play(hint.move).state["position"] not in seen
        seen.add(pupil.state["position"])


def test_the_way_back_never_leads_out_of_a_practice_game(workers, seated):
    source = seated(blundered())
    data = {"rules": "standard", "deal": DEAL, "moves": " ".join(blundered())}
    url = source.client.post("/games/practice/", {**source.hidden, **data}).url
    hint = Pupil(source.client, url).answer()
    assert (hint.state, hint.way_back) == ("lost", None)
    assert "No earlier position is known" in hint.text


def test_a_finish_by_foundation_moves_needs_no_search(seated):
    last_cards = seated(WIN[:-2]).follow_hints()
    assert last_cards.game.hints == 2


def test_without_javascript_the_hint_comes_on_the_board(workers, seated):
    pupil = seated(WIN[:100])
    waiting = pupil.ask(htmx=False)
    assert (waiting.state, waiting.value("http-equiv")) == ("thinking", "refresh")
    work("hints")
    page = pupil.ask(htmx=False)
    assert (page.state, page.value("http-equiv")) == ("winnable", None)
    assert page.value("data-position") == pupil.state["position"]


@pytest.mark.parametrize("seq", ["", "-1", "x", "\0", "9" * 40])
def test_a_bad_seq_is_named_and_stores_nothing(guest, seq):
    answer = at_easy_deal(guest).ask(seq=seq)
    assert (answer.response.status_code, answer.text[:8]) == (400, "seq must")
    assert not Game.objects.exists()


def test_a_game_that_is_over_has_no_hints(seated):
    pupil = seated("a- resign")
    assert pupil.ask().response.status_code == 422
    assert pupil.game.hints == 0


def test_the_rate_of_hints_is_limited(guest, settings):
    settings.RATE_LIMITS = {**settings.RATE_LIMITS, "hints": (2, 0.001)}
    pupil = at_easy_deal(guest)
    answers = [pupil.ask() for _ in range(3)]
    assert [answer.response.status_code for answer in answers] == [200, 200, 429]
    assert "Too many hints" in answers[-1].text
