"""An exercise for a page with no kernel: the checker's reply to every answer that it offers."""

from ..exercises.checker.exercise import Exercise, Question
from ..exercises.checker.feedback import Help
from ..explorers.controls import Control
from ..support.errors import InputError
from .markup import render


def exercise_html(exercise: Exercise, answer_from: Control | None, download: str) -> str:
    """A value to find is chosen among the values of the control `answer_from`."""
    if isinstance(exercise, Question):
        kind, choices = "question", {key: text for key, (text, _) in exercise.by_letter.items()}
    elif answer_from:
        kind, choices = "value", {value: text for text, value in answer_from.choices}
    else:
        kind, choices = "code", {}
    replies = {answer: exercise.check(answer) for answer in choices}
    if answer_from and not any(reply.status == "right" for reply in replies.values()):
        raise InputError(f"No value of {answer_from.name!r} answers {exercise.name!r}.")
    answer = exercise.answer_code()
    return render(
        "exercise.html",
        exercise=exercise,
        kind=kind,
        prompt=Exercise.prompt(exercise),  # without a question's list, which becomes buttons
        choices=choices,
        replies={answer: reply._repr_html_() for answer, reply in replies.items()},
        hints=[Help(hint)._repr_html_() for hint in exercise.hints],
        answer=answer if kind == "code" else answer.strip('"'),
        why=Help(exercise.why)._repr_html_(),
        download=download,
    )
