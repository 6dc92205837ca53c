"""The requests that every exercise answers: its board, a command and a hint."""

import json
from dataclasses import asdict, replace

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render

from accounts import work
from accounts.visitors import SiteRequest
from games.models import ExerciseKind, Game
from games.play.batches import read_batch
from games.play.board import Board
from games.play.rendering import MODULES
from games.puzzles import judging
from games.puzzles.attempts import Sitting, find_sitting, note_help, submit
from games.puzzles.exercises import Exercise
from games.puzzles.ratings import puzzle_rating, rating_of
from games.puzzles.themes import THEME_NAMES
from games.rules import NotationError, parse_move
from games.ui.refusals import refuse

JUDGING_COST = 50
"""Looking for a trap takes about as long as replaying this many moves."""
SHORTEST_LESSON_FINISH = 8
"""A learner plays a shorter ending by hand."""


def show(request: SiteRequest, exercise: Exercise, *, is_public: bool = False) -> HttpResponse:
    sitting = find_sitting(request.visitor.player_id, exercise, _round(request.GET.get("ticket", "")))
    return _render(request, sitting, is_public=is_public)


def answer_post(request: SiteRequest, exercise: Exercise) -> HttpResponse:
    """Commands as a game takes them, or with `hint`, a hint."""
    visitor, asked = request.visitor, _round(request.POST.get("ticket", ""))
    if request.POST.get("player", visitor.player_id.hex) != visitor.player_id.hex:
        # The login has changed since the page was drawn.
        raise Game.DoesNotExist
    if "hint" in request.POST:
        return _hint(request, note_help(visitor.player_id, visitor.address, exercise, asked))
    try:
        batch = read_batch(request.POST)
    except NotationError as error:
        return refuse(request, str(error), 400)
    work.charge(request, len(batch.commands) * JUDGING_COST)
    sitting, refusal = submit(visitor.player_id, visitor.address, exercise, asked, batch)
    if refusal:
        return _render(request, sitting, notice=str(refusal), status=refusal.status)
    if request.htmx:
        return _render(request, sitting)
    return redirect(f"{exercise.url}?ticket={sitting.attempt.round}")


def _hint(request: SiteRequest, sitting: Sitting) -> HttpResponse:
    is_solved = sitting.game.is_over
    hint = (
        judging.Hint("You have solved it.")
        if is_solved
        else judging.hint(sitting.exercise, sitting.game.line)
    )
    if request.htmx:
        return JsonResponse(asdict(hint) | {"position": sitting.game.position})
    return _render(request, sitting, notice=hint.words, marked=hint.move)


def _round(ticket: str) -> int | None:
    return int(ticket) if ticket.isascii() and ticket.isdigit() and len(ticket) < 9 else None


def _render(
    request: SiteRequest,
    sitting: Sitting,
    *,
    notice: str = "",
    marked: str = "",
    status: int = 200,
    is_public: bool = False,
) -> HttpResponse:
    exercise, attempt, game = sitting.exercise, sitting.attempt, sitting.game
    objection = judging.objection(exercise, game.line, attempt.wrong_at) if attempt.wrong_at else None
    marks = objection.marks if objection else {}
    board = Board(
        game, picked=request.GET.get("pick", ""), marked=parse_move(marked) if marked else None, trap=marks
    )
    if game.is_over and not game.line.position.is_won:
        board.outlook = replace(board.outlook, words="Solved")
    finish = board.outlook.finish
    if exercise.kind is ExerciseKind.LESSON and (
        not game.depth or len(finish.split()) < SHORTEST_LESSON_FINISH
    ):
        finish = ""
    context = {
        "exercise": exercise,
        "attempt": attempt,
        "game": game,
        "board": board,
        "finish": finish,
        "notice": notice,
        "objection": objection,
        "way_back": judging.way_back(exercise, game.line) if exercise.slip else None,
        "marks": json.dumps(marks),
        "theme": THEME_NAMES.get(exercise.theme),
        "ticket": str(attempt.round),
        "modules": MODULES,
        "is_public": is_public,
    }
    if exercise.kind is ExerciseKind.PUZZLE:
        context["rating"] = round(rating_of(attempt.player_id).value)
        context["difficulty"] = round(puzzle_rating(exercise.key).value)
    template = "puzzles/partial.html" if request.htmx else "puzzles/board.html"
    return render(request, template, context, status=status)
