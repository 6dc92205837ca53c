"""The requests that every exercise answers: its board, commands, a hint, a check and Skip."""

import json
from dataclasses import asdict, replace

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts import work
from accounts.visitors import SiteRequest
from games.models import ExerciseKind, Game, Status
from games.play.batches import read_batch
from games.play.board import Board
from games.play.rendering import MODULES
from games.puzzles import attempts, judging
from games.puzzles.attempts import AttemptState
from games.puzzles.exercises import Exercise
from games.puzzles.judging import Outcome
from games.puzzles.ratings import puzzle_rating, rating_of
from games.puzzles.themes import THEMES
from games.rules import NotationError, parse_move
from games.ui.refusals import refuse
from games.ui.wording import error_message

JUDGING_COST = 200
"""Judging a position takes about as long as replaying this many moves."""
SHORTEST_LESSON_FINISH = 8
"""A learner plays a shorter ending by hand."""


def show(request: SiteRequest, exercise: Exercise, *, is_public: bool = False) -> HttpResponse:
    state = attempts.find_attempt(request.visitor.player_id, exercise, _round(request.GET.get("ticket", "")))
    return _render(request, state, is_public=is_public)


def answer_post(request: SiteRequest, exercise: Exercise) -> HttpResponse:
    """Commands as a game takes them, unless the post has `hint`, `check` or `skip`."""
    visitor, asked = request.visitor, _round(request.POST.get("ticket", ""))
    if request.POST.get("player", visitor.player_id.hex) != visitor.player_id.hex:
        # The login has changed since the page was drawn.
        raise Game.DoesNotExist
    if "skip" in request.POST:
        attempts.skip(visitor, exercise, asked)
        return redirect(exercise.next_url)
    if "hint" in request.POST:
        state, hint = attempts.give_hint(visitor, exercise, asked)
        if not request.htmx:
            return _render(request, state, notice=hint.words, marked=hint.move)
        is_pending = state.outcome is Outcome.PENDING and not hint.move
        return JsonResponse(asdict(hint) | {"position": state.game.position, "pending": is_pending})
    if "check" in request.POST:
        return _render(request, attempts.check(visitor, exercise, asked))
    try:
        batch = read_batch(request.POST)
    except NotationError as error:
        return refuse(request, error_message(error), 400)
    work.charge(request, len(batch.commands) * JUDGING_COST)
    state, refusal = attempts.submit(visitor, exercise, asked, batch)
    if refusal:
        return _render(request, state, notice=str(refusal), status=refusal.status)
    if request.htmx:
        return _render(request, state)
    return redirect(f"{exercise.url}?ticket={state.attempt.round}")


def _round(ticket: str) -> int | None:
    return int(ticket) if ticket.isascii() and ticket.isdigit() and len(ticket) < 9 else None


def _render(
    request: SiteRequest,
    state: AttemptState,
    *,
    notice: str = "",
    marked: str = "",
    status: int = 200,
    is_public: bool = False,
) -> HttpResponse:
    exercise, attempt, game = state.exercise, state.attempt, state.game
    if attempt.is_solved:
        game.status = Status.WON
    objection = judging.objection(exercise, game.line, attempt.wrong_at) if attempt.wrong_at else None
    marks = objection.marks if objection else {}
    board = Board(
        game, picked=request.GET.get("pick", ""), marked=parse_move(marked) if marked else None, trap=marks
    )
    if attempt.is_solved and not game.line.position.is_won:
        board.outlook = replace(board.outlook, words=_("Solved"))
    is_long_finish = game.depth and len(board.outlook.finish.split()) >= SHORTEST_LESSON_FINISH
    is_unjudged = exercise.slip and state.outcome in (Outcome.PENDING, Outcome.UNDECIDED)
    context = {
        "exercise": exercise,
        "attempt": attempt,
        "game": game,
        "board": board,
        "finish": board.outlook.finish if is_long_finish else "",
        "notice": notice,
        "objection": objection,
        "is_pending": state.outcome is Outcome.PENDING,
        "is_rated": state.is_rated,
        "way_back": judging.way_back(exercise, game.line) if is_unjudged else None,
        "marks": json.dumps(marks),
        "theme": THEMES.get(exercise.theme),
        "ticket": str(attempt.round),
        "modules": MODULES,
        "is_public": is_public,
    }
    if exercise.kind is ExerciseKind.PUZZLE:
        context["rating"] = round(rating_of(attempt.player_id).value)
        context["difficulty"] = round(puzzle_rating(exercise.key).value)
    template = "puzzles/partial.html" if request.htmx else "puzzles/board.html"
    return render(request, template, context, status=status)
