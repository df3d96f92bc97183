"""In a made-up language, where each marked word is 文, any English that shows is a fault."""

import json
import re
from pathlib import Path

import pytest
from IPython.utils.capture import capture_output

from knn_helpers import exercises
from knn_helpers.exercises import EXERCISES, Question
from knn_helpers.exercises.cell_runs import run_cell
from knn_helpers.exercises.checker import errors
from knn_helpers.exercises.jupyter.saved_notebook import speak_its_language
from knn_helpers.exercises.lessons import digits
from knn_helpers.exercises.page_runs import judge
from knn_helpers.lesson_files.verdicts import KEY, Verdict
from knn_helpers.support import language
from knn_helpers.support.language import current_language, speaking
from knn_helpers.support.saved_language import from_saved
from tests.learner import answer_cell, define
from tools.translations.marks import marked_in, source_files

MADE_UP = {
    english: [re.sub(r"(`[^`]+`|\{[^{}]*\})|[A-Za-z]+", lambda word: word[1] or "文", english[0])]
    for file in source_files(Path(exercises.__file__).parent)
    for english in marked_in(file)
}
# Each with the words of its own that the checker quotes.
WRONG = [
    ('EXERCISES["odd_k"].check("a")', ""),
    ('EXERCISES["odd_k"].check("z")', ""),
    ('EXERCISES["odd_k"].check(b)', ""),
    ('EXERCISES["odd_k"].check("b”)', ""),
    ('EXERCISES["border"].check(3)', ""),
    ('EXERCISES["least_useful"].check("miles")', "miles"),
    ('EXERCISES["vote"].check(3)', ""),
    (answer_cell("nearest", "print(1)\nreturn np.sort(distances)"), "distances"),
    (answer_cell("nearest", "return [distances.argsort()[i] for i in range(1, k + 0)][::-1]"), "distances"),
    (answer_cell("nearest", "return 1 / 0"), "distances nearest return ZeroDivisionError division by zero"),
    (answer_cell("split", "return features[1:], labels[1:], features[:1], labels[:1]"), "features labels test share seed"),
]  # fmt: skip


@pytest.fixture(autouse=True)
def made_up_language(monkeypatch):
    monkeypatch.setattr(language, "catalogue", lambda code: MADE_UP if code == "zh-CN" else {})
    with speaking("zh-CN"):
        yield


def english_in(*texts):
    prose = re.sub(
        r"`[^`]+`|\{\w+\}|<code>.*?</code>|<[^<>]+>|&\w+;|&#x27;", "", "\n".join(map(str, texts))
    )
    return set(re.findall("[A-Za-z]{2,}", prose))


def verdict_on(code):
    run = run_cell(code, define(""))
    saved = json.loads(json.dumps(run.verdicts[0].as_metadata()[KEY]))
    return run.shown[0], saved


@pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)
def test_an_exercise_has_no_english_but_its_code(exercise, monkeypatch):
    monkeypatch.setattr(exercise, "_hints_given", len(exercise.hints) - 2)
    texts = [exercise.prompt(), exercise.hint(), exercise.hint(), exercise.solution().words]
    texts += [exercise.teach_again, exercise.check(), exercise.check()._repr_html_()]
    texts += [slip.advice for slip in getattr(exercise, "slips", [])]
    if isinstance(exercise, Question):
        texts += map(exercise.check, exercise.by_letter)
    assert not english_in(*texts)
    cells = exercise.cell(), exercise.cell(solved=True)
    with speaking("en"):
        assert cells == (exercise.cell(), exercise.cell(solved=True))
        assert english_in(exercise.prompt())


def test_no_advice_on_an_error_is_english():
    mistakes = [*errors._MEANINGS.values(), *digits._ERRORS.values()]
    assert not english_in(*(mistake.advice for mistake in mistakes))


def test_a_right_function_is_praised_in_the_language():
    result, _ = verdict_on(EXERCISES["classify"].cell(solved=True))
    assert english_in(result, result._repr_html_()) == {"Action", "Romance"}


@pytest.mark.parametrize("code, quoted", WRONG)
def test_a_verdict_is_shown_in_the_language_and_saved_in_english(code, quoted):
    result, saved = verdict_on(code)
    assert english_in(result, result._repr_html_()) <= set(quoted.split())
    verdict = Verdict.from_saved(saved)
    parts = [verdict.advice_parts[mistake.id] for mistake in verdict.mistakes]
    assert list(map(from_saved, parts)) == [str(mistake.advice) for mistake in result.mistakes]
    assert parts and from_saved(verdict.evidence_parts) == str(result.evidence)
    with speaking("en"):
        assert verdict_on(code)[1] == saved
        assert list(map(from_saved, parts)) == [mistake.advice for mistake in verdict.mistakes]


@pytest.mark.parametrize("answer", ['"a"', "..."])
def test_a_web_page_is_given_no_english(answer):
    (box,) = judge("odd_k", f'EXERCISES["odd_k"].check({answer})')["shown"]
    assert not english_in(box["heading"], *box["words"][::2], json.loads(json.dumps(box["block"])))


def test_a_name_in_advice_can_be_hidden():
    _, saved = verdict_on(answer_cell("vote", "return anns_votes"))
    advice = from_saved(saved["advice_parts"]["unknown_name"], mask=lambda value: "…")
    assert "`…`" in advice and "anns" not in advice


def test_a_verdict_opens_without_its_parts_or_with_damaged_ones():
    _, saved = verdict_on('EXERCISES["odd_k"].check("a")')
    old = {name: value for name, value in saved.items() if not name.endswith("_parts")}
    for each in old, old | {"advice_parts": 3, "evidence_parts": [3]}:
        verdict = Verdict.from_saved(each)
        assert verdict.mistakes[0].id == "chose_a" and verdict.advice_parts == {}
        assert from_saved(verdict.evidence_parts) is None


def test_progress_has_no_english_and_its_titles_line_up(shell):
    def progress():
        with capture_output() as shown:
            shell.run_cell("show_progress(lesson=1)")
        return shown.stdout

    before = progress()
    with capture_output():
        for name, answer in ("argsort", '"c"'), ("border", "1"), ("tie_breaking", "c"):
            shell.run_cell(f'EXERCISES["{name}"].check({answer})')
    assert "文" in before and not english_in(before, after := progress())
    assert {"✓ 文     文", "✗ 文 文  文", "! 文     文"} <= {
        re.match(r".*?  文", line)[0] for line in after.splitlines()[:9]
    }


@pytest.mark.parametrize(
    "saved, spoken",
    [
        ('{"metadata": {"knn_language": "zh-TW"}}', "zh-TW"),
        ('{"metadata": {"knn_language": "xx"}}', "zh-CN"),
        ('{"metadata": {}}', "zh-CN"),
        ("[1", "zh-CN"),
    ],
)
def test_the_saved_notebook_names_the_language(tmp_path, monkeypatch, saved, spoken):
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "lesson.ipynb"))
    (tmp_path / "lesson.ipynb").write_text(saved)
    speak_its_language()
    assert current_language() == spoken
