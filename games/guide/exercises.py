"""The first steps and the strategy page's positions as exercises, and how far a player has got with them."""

from collections.abc import Sequence
from uuid import UUID

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from games.guide.first_steps import FIRST_STEPS, FirstStep
from games.guide.lessons import LESSONS, Lesson
from games.models import Attempt, ExerciseKind
from games.puzzles.choosing import unfinished_key
from games.puzzles.exercises import Exercise
from games.rules import parse_moves, replay

Link = tuple[str, str]


def lesson_exercise(key: str) -> Exercise | None:
    """Each leads on to the next of its series."""
    for number, step in enumerate(FIRST_STEPS, 1):
        if step.key == key:
            names = {"number": number, "total": len(FIRST_STEPS), "title": step.title}
            title = _("Lesson %(number)s of %(total)s: %(title)s") % names
            onward = _next(FIRST_STEPS[number:]) or (reverse("first-deal"), _("Play a gentle deal"))
            return _exercise(step, title, str(step.goal), onward)
    for number, lesson in enumerate(LESSONS, 1):
        if lesson.key == key:
            onward = _next(LESSONS[number:]) or (reverse("puzzles"), _("Solve a puzzle"))
            return _exercise(lesson, str(lesson.title), str(lesson.question), onward)
    return None


def next_step(player_id: UUID) -> FirstStep | None:
    """The one that the player left unfinished, or else the first that they neither solved nor skipped."""
    attempts = Attempt.objects.filter(player_id=player_id, kind=ExerciseKind.LESSON)
    passed = set(attempts.filter(Q(is_solved=True) | Q(is_skipped=True)).values_list("key", flat=True))
    unfinished = unfinished_key(player_id, ExerciseKind.LESSON)
    waiting = [step for step in FIRST_STEPS if step.key == unfinished] or [
        step for step in FIRST_STEPS if step.key not in passed
    ]
    return waiting[0] if waiting else None


def _next(following: Sequence[FirstStep | Lesson]) -> Link | None:
    return (reverse("lesson", args=[following[0].key]), _("Next lesson")) if following else None


def _exercise(lesson: FirstStep | Lesson, title: str, goal: str, onward: Link) -> Exercise:
    after_mistake = replay(lesson.position, parse_moves(lesson.mistake))
    return Exercise(
        ExerciseKind.LESSON,
        lesson.key,
        reverse("lesson", args=[lesson.key]),
        title=title,
        goal=goal,
        start=lesson.position,
        line=parse_moves(lesson.solution),
        next_url=onward[0],
        next_label=onward[1],
        losses={after_mistake: str(lesson.why_it_loses)} if lesson.mistake else {},
        explanation=str(lesson.why_it_wins),
    )
