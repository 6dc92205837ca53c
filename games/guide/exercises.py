"""The first steps and the strategy page's positions, as exercises. Each leads on to the next."""

from functools import cache

from django.urls import reverse

from games.guide.first_steps import FirstStep, load_first_steps
from games.guide.lessons import Lesson, load_lessons
from games.models import ExerciseKind
from games.puzzles.exercises import Exercise
from games.rules import parse_moves, replay

Link = tuple[str, str]


@cache
def lesson_exercises() -> dict[str, Exercise]:
    """By key, the first steps first."""
    steps, lessons = load_first_steps(), load_lessons()
    after_steps = _links(steps, "Next lesson", (reverse("first-deal"), "Play an easy deal"))
    after_lessons = _links(lessons, "Next position", (reverse("puzzles"), "Solve a puzzle"))
    exercises = [
        *(
            _exercise(step, f"Lesson {number} of {len(steps)}: {step.title}", step.goal, link)
            for number, (step, link) in enumerate(zip(steps, after_steps, strict=True), 1)
        ),
        *(
            _exercise(lesson, lesson.title, lesson.question, link)
            for lesson, link in zip(lessons, after_lessons, strict=True)
        ),
    ]
    return {exercise.key: exercise for exercise in exercises}


def _links(series: tuple[FirstStep | Lesson, ...], label: str, last: Link) -> list[Link]:
    return [*((reverse("lesson", args=[following.key]), label) for following in series[1:]), last]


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
        wrong={after_mistake: lesson.why_it_loses} if lesson.mistake else {},
        explanation=lesson.why_it_wins,
    )
