"""The checker, fed as learners feed it: with code typed into a cell."""

import re
import textwrap

import pytest
from IPython.core.compilerop import CachingCompiler

from knn_helpers.exercises import EXERCISES, LESSONS, show_progress
from knn_helpers.exercises.exercise import FindValue, Question
from knn_helpers.exercises.functions import WriteFunction

IMPORTS = "import math, random, collections, numpy as np, pandas as pd, knn_helpers as knn\n"
PARTS = """from knn_helpers import distances, nearest, vote
lesson_squares, unwritten = np.ones((6, 2)), lambda *arguments: ...
"""


def of_kind(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


def run_cell(code):
    """The value of a cell's last line."""
    *definitions, last = code.splitlines()
    source, names = IMPORTS + PARTS + "\n".join(definitions), {"EXERCISES": EXERCISES}
    exec(compile(source, CachingCompiler().cache(source), "exec"), names)
    return eval(last, names)


def check(name, body):
    first_line, *_, last_line = EXERCISES[name].cell().splitlines()
    return run_cell(f"{first_line}\n{textwrap.indent(body, '    ')}\n{last_line}")


@pytest.mark.parametrize("name", EXERCISES)
def test_the_blank_and_the_solution(name):
    exercise = EXERCISES[name]
    assert exercise.check(...).status == run_cell(exercise.cell()).status == "unattempted"
    assert run_cell(exercise.cell(solved=True)).status == "right"
    assert exercise.answer_code() in exercise.solution() and exercise.why in exercise.solution()


@pytest.mark.parametrize("name", of_kind(WriteFunction))
def test_each_slip_gets_its_own_message(name):
    for advice, slip in EXERCISES[name].slips.items():
        result = EXERCISES[name].check(lambda *case, slip=slip: slip(*case))
        assert (result.status, result.advice) == ("wrong", advice)
    assert check(name, "...").status == check(name, "pass").status == "unattempted"
    assert check(name, "return 0.75").status == "wrong"


SHUFFLED = "order = np.random.default_rng(seed).permutation(len(labels))\n"
CUT = "n = int(len(labels) * test_share)\n"
FOUR = "return features[a], labels[a], features[b], labels[b]"
RIGHT = [
    ("distances", "return [math.dist(query, row) for row in features]"),
    ("distances", "features -= query\nreturn np.linalg.norm(features, axis=1)"),
    ("distances", "return features.sub(query).pow(2).sum(axis=1) ** 0.5"),
    ("distances", "return knn.distances(query, features).astype('float32')"),
    ("nearest", "return [distances.index(d) for d in sorted(distances)[:k]]"),
    ("nearest", "return pd.Series(distances).nsmallest(k).index"),
    ("nearest", "return tuple(sorted(range(len(distances)), key=lambda i: distances[i]))[:k]"),
    ("vote", "return collections.Counter(labels).most_common()"),
    ("vote", "return labels.value_counts()"),
    ("vote", "return sorted(([x, labels.count(x)] for x in set(labels)), key=lambda p: -p[1])"),
    ("vote", "x, n = np.unique(labels, return_counts=True)\no = n.argsort()[::-1]\nreturn zip(x[o], n[o])"),
    ("classify", "return vote([labels[i] for i in nearest(distances(query, features), k)])"),
    ("classify", "return pd.Series(labels)[nearest(distances(query, features), k)].value_counts()"),
    ("manhattan", "return [sum(abs(a - b) for a, b in zip(query, row)) for row in features]"),
    ("baseline", "return list(test_labels).count(pd.Series(train_labels).mode()[0]) / len(test_labels)"),
    ("minmax", "t = pd.DataFrame(train)\nreturn (pd.DataFrame(rows) - t.min()) / (t.max() - t.min())"),
    ("minmax", "return [[(x - min(c)) / (max(c) - min(c)) for x, c in zip(r, zip(*train))] for r in rows]"),
    ("predict_scaled", "return knn.KNNClassifier(k, scale='minmax').fit(features, labels).predict(query)[0]"),
    ("accuracy", "return sum(a == b for a, b in zip(truth, predicted)) / len(truth)"),
    ("split", f"o = list(range(len(labels)))\nrandom.Random(seed).shuffle(o)\n{CUT}a, b = o[:-n], o[-n:]\n{FOUR}"),
    ("split", f"b = pd.Series(labels).sample(frac=test_share, random_state=seed).index\na = ~np.isin(range(len(labels)), b)\n{FOUR}"),
    ("scale_both", "low, span = train.min(0), np.ptp(train, 0)\nreturn [(train - low) / span, (test - low) / span]"),
    ("fold_score", "a = [i for i, f in enumerate(fold_of_row) if f != fold]\nm = knn.KNNClassifier(k, scale='minmax').fit(features[a], labels[a])\nreturn np.mean((m.predict(features) == labels)[fold_of_row == fold])"),
]  # fmt: skip
WRONG = [
    ("distances", "return ((features - query) ** 2).sum(axis=1)", "square root"),
    ("distances", "return np.sqrt(((features - query) ** 2).sum(axis=0))", "down the columns"),
    ("distances", "return np.sqrt((features - query).sum(axis=1) ** 2)", "summed before squaring"),
    ("distances", "for row in features:\n    return math.dist(row, query)", "inside your loop"),
    ("distances", "print(knn.distances(query, features))", "returns nothing"),
    ("distances", "x = features - query\nreturn ...", "still returns"),
    ("distances", "return [math.hypot(*row) for row in features]", "never uses `query`"),
    ("distances", "return knn.distances(query, features) + 1", r"smallest(?s:.*)expected: \[5, 1, 3.1623\]"),
    ("distances", "x = 1\nreturn features / nope", r"line \d.*return features / nope\nNameError"),
    ("distances", "raise SystemExit", "SystemExit"),
    ("nearest", "return sorted(distances)[:k]", "distances themselves"),
    ("nearest", "return [sorted(distances).index(d) for d in distances][:k]", "ranks"),
    ("nearest", "return distances.argsort()[::-1][:k]", "farthest"),
    ("nearest", "return distances.argsort()[: k - 1]", "too few"),
    ("vote", "return [(x, 1) for x in dict.fromkeys(labels)]", "not counted"),
    ("vote", "return collections.Counter(labels)", "did not rank"),
    ("vote", "return max(set(labels), key=list(labels).count)", "winner alone"),
    ("classify", "return vote(labels[nearest(distances(query, features), 3)])", "always take 3"),
    ("classify", "return vote(labels[np.argsort(np.argsort(distances(query, features)))[:k]])", "ranks"),
    ("classify", "return vote(labels[unwritten(distances(query, features), k)])", "`unwritten` is not written"),
    ("classify", "distances = distances(query, features)", "choose another name"),
    ("distances", "return np.sqrt(lesson_squares.sum(axis=1))", "`lesson_squares` is one of the lesson's"),
    ("distances", "return ...\nreturn knn.distances(query, features)", "Delete that line"),
    ("distances", "return np.sqrt(((features - query) ^ 2).sum(axis=1))", "not a power"),
    ("distances", "return math.sqrt(((features - query) ** 2).sum(axis=1))", "np.sqrt"),
    ("distances", "return features - np.tile(query, (6, 1))", "fixed size"),
    ("split", "return features[: len(labels) * test_share]", "round"),
    ("fold_score", "return features[not (fold_of_row == fold)].sum(axis=1)", "`~`"),
    ("minmax", "return (rows - rows.min(0)) / (rows.max(0) - rows.min(0))", "from `rows`"),
    ("minmax", "return (rows - train.min()) / (train.max() - train.min())", "one minimum"),
    ("split", f"{SHUFFLED}{CUT}a, b = order[n - 1 :], order[:n]\n{FOUR}", "in both parts"),
    ("split", f"{SHUFFLED}{CUT}a, b = order[n + 1 :], order[:n]\n{FOUR}", "lost"),
    ("split", f"{SHUFFLED}{CUT}a, b = order[:n], order[n:]\n{FOUR}", "sizes are swapped"),
    ("split", f"{SHUFFLED}a, b = order[2:], order[:2]\n{FOUR}", "has 2 rows, but .* 6"),
    ("split", f"{SHUFFLED}a, b = order[30:], order[:30]\n{FOUR}", "empty"),
    ("split", f"{SHUFFLED}{CUT}features = features[order]\na, b = slice(n, None), slice(n)\n{FOUR}", "apart from their rows"),
    ("split", f"{CUT}a, b = slice(n, None), slice(n)\n{FOUR}", "not shuffled"),
    ("split", f"seed = None\n{SHUFFLED}{CUT}a, b = order[n:], order[:n]\n{FOUR}", "same seed"),
    ("split", f"seed = 0\n{SHUFFLED}{CUT}a, b = order[n:], order[:n]\n{FOUR}", "Every seed"),
    ("split", "return features[2:], features[:2], labels[2:], labels[:2]", "in this order"),
    ("split", "return features[2:], features[:2]", "four things"),
]  # fmt: skip


@pytest.mark.parametrize("name, body", RIGHT)
def test_right_answers_in_other_styles(name, body):
    result = check(name, body)
    assert result.status == "right", result.message


@pytest.mark.parametrize("name, body, words", WRONG)
def test_wrong_answers_are_told_what_they_did(name, body, words):
    result = check(name, body)
    assert result.status == "wrong" and re.search(words, result.message), result.message


@pytest.mark.parametrize("name", of_kind(Question))
def test_every_wrong_choice_has_its_own_explanation(name):
    results = [EXERCISES[name].check(f" {letter.upper()}.") for letter in EXERCISES[name].by_letter]
    assert [result.status for result in results].count("right") == 1
    assert len({result.message for result in results}) == len(results)


@pytest.mark.parametrize(
    "name, right, wrong, words",
    [
        ("border", 51.0, 50, "Go higher"),
        ("border", "51", 52, "Go lower"),
        ("least_useful", "Ice cream", "miles", "Without miles"),
        ("unlucky_seed", 15, 0, "100.0%"),
    ],
)
def test_values(name, right, wrong, words):
    assert name in of_kind(FindValue)
    assert EXERCISES[name].check(right).status == "right"
    assert words in EXERCISES[name].check(wrong).message


class Unreadable:
    def __repr__(self):
        raise RuntimeError

    __eq__ = __array__ = __repr__


@pytest.mark.parametrize("name", EXERCISES)
def test_check_never_raises(name):
    for odd in None, [1], "<b>", Unreadable(), len, lambda: 1, lambda *_: Unreadable():
        assert EXERCISES[name].check(odd).status == "wrong"


def test_an_interrupt_stops_a_check():
    with pytest.raises(KeyboardInterrupt):
        check("vote", "raise KeyboardInterrupt")


def test_changed_arguments_spoil_no_later_check():
    assert check("distances", "features[:] = 0\nreturn features").status == "wrong"
    assert "[[4, 6], [2, 2], [0, 5]]" in check("distances", "return 1").message


def test_what_the_learner_returned_is_shown_as_text():
    markup = check("vote", "return '<img src=x> `$a$`'")._repr_html_()
    assert "<img" not in markup and "&lt;img src=x&gt; `<span>$</span>a" in markup


def test_hints_come_one_at_a_time():
    exercise = EXERCISES["nearest"]
    first, second = exercise.hint(), exercise.hint()
    assert exercise.hints[0] in first and exercise.hints[1] not in first
    assert exercise.hints[1] in second and "solution()" in second


def test_progress_follows_the_latest_check(capsys):
    for exercise in LESSONS[2]:
        exercise.check(...)
    EXERCISES["odd_k"].check("b")
    show_progress(2)
    assert re.search(r"done +does an odd k(?s:.*)1 of 8 done", capsys.readouterr().out)
