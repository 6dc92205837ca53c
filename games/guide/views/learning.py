"""The home of practice, and the lessons, which are played on the board."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import SiteRequest
from games.catalogue import Level
from games.coach.reviews import recheck
from games.guide.exercises import lesson_exercise, next_step
from games.guide.first_steps import FIRST_STEPS
from games.guide.lessons import LESSONS
from games.models import ExerciseKind, Game
from games.play.dealing import next_deal
from games.puzzles.board import answer_post, show
from games.puzzles.choosing import mistakes_due, unfinished_puzzle
from games.puzzles.exercises import Exercise
from games.puzzles.progress import puzzle_progress, rating_course, solved_keys, theme_counts
from games.rules import RuleSet
from games.ui.refusals import answers_refusals


@require_safe
def practice_home(request: SiteRequest) -> HttpResponse:
    player_id = request.visitor.player_id
    recheck(Game.objects.owned_by(player_id))
    progress, solved = puzzle_progress(player_id), solved_keys(player_id, ExerciseKind.LESSON)
    context = {
        "progress": progress,
        "course": rating_course(player_id, progress.rating),
        "unfinished": unfinished_puzzle(player_id),
        "themes": theme_counts(player_id),
        "mistakes": mistakes_due(player_id).count(),
        "steps": FIRST_STEPS,
        "lessons": LESSONS,
        "next_step": next_step(player_id),
        "solved": solved,
        "lessons_done": sum(each.key in solved for each in FIRST_STEPS + LESSONS),
        "lessons_total": len(FIRST_STEPS + LESSONS),
    }
    return render(request, "guide/practice.html", context)


@require_safe
def learn(request: SiteRequest) -> HttpResponse:
    step = next_step(request.visitor.player_id) or FIRST_STEPS[0]
    return show(request, _lesson(step.key), is_public=True)


@require_safe
def lesson(request: SiteRequest, key: str) -> HttpResponse:
    return show(request, _lesson(key))


@require_POST
@answers_refusals
def lesson_command(request: SiteRequest, key: str) -> HttpResponse:
    return answer_post(request, _lesson(key))


@require_safe
def first_deal(request: SiteRequest) -> HttpResponse:
    return redirect("deal", next_deal(request.visitor.player_id, RuleSet.STANDARD, Level.GENTLE))


def _lesson(key: str) -> Exercise:
    if found := lesson_exercise(key):
        return found
    raise Http404
