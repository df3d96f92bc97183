"""The checker, fed as learners feed it: with code typed into a cell."""

import re
from pathlib import Path

import pytest

from knn_helpers.exercises import EXERCISES, FindValue, Question, WriteFunction
from knn_helpers.exercises.checker.listener import Listener
from tests.learner import answer_cell, check, define, run_cell


def of_kind(kind):
    return [name for name, exercise in EXERCISES.items() if isinstance(exercise, kind)]


@pytest.mark.parametrize("name", EXERCISES)
def test_the_blank_and_the_solution(name):
    exercise = EXERCISES[name]
    assert exercise.check(...).status == run_cell(exercise.cell()).status == "unattempted"
    assert run_cell(exercise.cell(solved=True)).status == "right"
    assert exercise.answer_code() in exercise.solution() and exercise.why in exercise.solution()


@pytest.mark.slow
@pytest.mark.parametrize("name", of_kind(WriteFunction))
def test_each_slip_gets_its_own_message(name):
    exercise = EXERCISES[name]
    assert len({slip.id for slip in exercise.slips}) == len(exercise.slips)
    for slip in exercise.slips:
        wrong = slip.made_in(exercise.answer)
        result = exercise.check(lambda *case, wrong=wrong: wrong(*case))
        assert (result.status, result.mistakes) == ("wrong", (slip.mistake,))
    assert check(name, "...").status == check(name, "pass").status == "unattempted"
    assert check(name, "return 0.75").status == "wrong"


SHUFFLED = "order = np.random.default_rng(seed).permutation(len(labels))\n"
CUT = "n = round(len(labels) * test_share)\n"
FOUR = "return features[a], labels[a], features[b], labels[b]"
RIGHT = [
    ("distances", "features = features.copy()\nfeatures -= query\nreturn np.linalg.norm(features, axis=1)"),
    ("distances", "return pd.DataFrame(features).sub(query).pow(2).sum(axis=1) ** 0.5"),
    ("distances", "return np.sqrt(((np.tile(query, (len(features), 1)) - features) ** 2).sum(1)).astype('float32')"),
    ("nearest", "return np.argsort(distances)[:k]"),
    ("nearest", "return np.argsort(-distances, kind='stable')[::-1][:k]"),
    ("nearest", "return sorted(range(len(distances)), key=lambda i: distances[i])[:k]"),
    ("nearest", "d, rows = distances.copy(), []\nwhile len(rows) < k:\n    rows.append(d.argmin())\n    d[rows[-1]] = np.inf\nreturn rows"),
    ("vote", "return list(pd.Series(labels).value_counts().items())"),
    ("vote", "return sorted(([x, list(labels).count(x)] for x in set(labels)), key=lambda p: -p[1])"),
    ("classify", "return collections.Counter(labels[np.linalg.norm(features - query, axis=1).argsort()[:k]]).most_common()"),
    ("classify", "return knn.vote(labels[knn.nearest(knn.distances(query, features), k)])"),
    ("baseline", "x, n = np.unique(train_labels, return_counts=True)\nreturn (test_labels == x[n.argmax()]).sum() / len(test_labels)"),
    ("predict_scaled", "low, span = features.min(0), np.ptp(features, 0)\nreturn knn.classify((query - low) / span, (features - low) / span, labels, k)[0][0]"),
    ("split", f"o = np.arange(len(labels))\nnp.random.RandomState(seed).shuffle(o)\n{CUT}b, a = np.split(o, [n])\n{FOUR}"),
    ("distances", "return [math.dist(query, row) for row in features]"),
    ("nearest", "return pd.Series(distances).nsmallest(k).index"),
    ("vote", "return collections.Counter(labels).most_common()"),
    ("vote", "x, n = np.unique(labels, return_counts=True)\no = n.argsort()[::-1]\nreturn list(zip(x[o], n[o]))"),
    ("classify", "return vote([labels[i] for i in nearest(distances(query, features), k)])"),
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
SCALED = "scaled = knn.fit_scaler(features).transform(features)\n"
HELD = "held = fold_of_row == fold\n"
WRONG = [
    ("distances", "query = np.array([18, 90])\nreturn measure(query, features)", "something else in `query`"),
    ("distances", "return np.sqrt(sum((features - query) ** 2, axis=1))", "`np.sum`"),
    ("minmax", "return rows - min(train, axis=0)", "`np.min`"),
    ("distances", "return measure(query, features.to_numpy())", "Leave out `.to_numpy`"),
    ("distances", "return [math.dist(query, features[i]) for i in len(features)]", r"range\(len"),
    ("distances", "return [math.dist(query, features[i]) for i in features]", "rows themselves"),
    ("distances", "return [list(row) - list(query) for row in features]", "list cannot do arithmetic"),
    ("distances", "return distances(query, features)", "calls itself"),
    ("accuracy", "return (truth == predicted).mean", "returned a function"),
    ("accuracy", "if truth == predicted:\n    return 1", "In place of `if`"),
    ("classify", "return vote(labels(nearest(distances(query, features), k)))", "square brackets"),
    ("vote", "return Counter(labels).most_common()", "`collections.Counter`"),
    ("vote", "pairs = []\npairs.append(labels[0], 1)", "brackets of its own"),
    ("baseline", "return np.mean(test_labels == knn.vote(train_labels))", "whole ranked list"),
    ("baseline", "return np.mean(test_labels == max(train_labels))", "alphabet"),
    ("distances", "return measure(query, features).round(3)", "right result, rounded"),
    ("accuracy", "return round(np.mean(truth == predicted), 2)", "right result, rounded"),
    ("accuracy", "return f'{np.mean(truth == predicted):.0%}'", "That is text"),
    ("nearest", "return np.roll(distances.argsort()[:k], 1)", "wrong order"),
    ("nearest", "return distances.argsort[:k]", "write brackets"),
    ("classify", "return vote(labels[nearest(distances(features, query), k)])", "arguments, and their order"),
    ("baseline", "return np.mean(test_labels == knn.vote(train_labels)[0])", "whole `.label, votes.` pair"),
    ("vote", "return sorted(((x, labels.count(x)) for x in set(labels)), key=lambda p: -p[1])", "`.count` belongs to lists"),
    ("nearest", "return [distances.index(d) for d in sorted(distances)[:k]]", "`.index` belongs to lists"),
    ("vote", "return dict(collections.Counter(labels).most_common())", r"dictionary(?s:.*)you gave: {'dog': 2, 'cat': 1}"),
    ("vote", "return pd.Series(labels).value_counts()", r"dictionary(?s:.*)Series\({'dog': 2"),
    ("vote", "return collections.Counter(labels).most_common(3)", "length 3, and it should be 7"),
    ("vote", "return zip(*zip(*collections.Counter(labels).most_common()))", r"`list\(...\)`"),
    ("vote", "by = {n: x for x, n in collections.Counter(labels).items()}\nreturn [(by[n], n) for n in sorted(by)[::-1]]", "equal votes"),
    ("vote", "counts = {}\nfor label in labels:\n    counts[label] += 1", r"counts.get\(label, 0\)"),
    ("vote", "return sorted([(x, list(labels).count(x)) for x in labels], key=lambda p: -p[1])", "only once"),
    ("vote", "return [(n, x) for x, n in collections.Counter(labels).items()]", "Two things.*not in order of votes.*votes first"),
    ("nearest", "return [list(distances).index(x) for x in sorted(distances)[:k]]", "picked twice"),
    ("nearest", "return [i for i in distances.argsort() if distances[i] <= np.sort(distances)[k - 1]]", "exactly `k`"),
    ("nearest", "return tuple(distances.argsort()[:k])", "tuple"),
    ("nearest", "return distances.argsort()[:k] * 1.0", "decimals"),
    ("nearest", "return np.sort(distances)", "Two things.*distances themselves.*every row"),
    ("nearest", "rows = distances.argsort()[:k]\ndistances.sort()\nreturn rows", "changes `distances`"),
    ("nearest", "return distances.sort()[:k]", "`None`"),
    ("distances", "features -= query\nreturn np.linalg.norm(features, axis=1)", "changes `features`"),
    ("distances", "return sqrt(((features - query) ** 2).sum(axis=1))", "`np.sqrt`"),
    ("distances", "return ((features - query) ** 2).sum(axis=0)", "Two things.*down the columns.*square root"),
    ("distances", "return np.sqrt(((features.astype(int) - query) ** 2).sum(axis=1))", "example below"),
    ("distances", "print('first', features[0] - query)\nreturn features", r"printed:\nfirst \[3. 4.\]$"),
    ("classify", "return vote(labels[np.sort(distances)[:k]])", "function's name"),
    ("manhattan", "differences = query - features\nreturn np.abs(differences.sum(axis=1))", "still cancel"),
    ("baseline", "return np.mean(test_labels == train_labels[1])", "example below"),
    ("baseline", "return np.sum(test_labels == knn.vote(train_labels)[0][0]) // len(test_labels)", "with `//`"),
    ("predict_scaled", f"{SCALED}return knn.classify(query / features.max(axis=0), scaled, labels, k)[0][0]", "by the maximum"),
    ("predict_scaled", "return knn.KNNClassifier(k, scale='zscore').fit(features, labels).predict(query)[0]", "example below"),
    ("fold_score", f"{HELD}return knn.KNNClassifier(k, scale='zscore').fit(features[~held], labels[~held]).score(features[held], labels[held])", "z-scores"),
    ("split", f"{SHUFFLED}n = int(len(labels) * test_share)\na, b = order[n:], order[:n]\n{FOUR}", r"has 2 rows, but `round\(9 \* 0.3\)` is 3"),
    ("split", f"order = np.roll(range(len(labels)), seed)\n{CUT}a, b = order[n:], order[:n]\n{FOUR}", "Shuffle all"),
    ("distances", "return knn.distances(query, features)", "package's `distances`"),
    ("manhattan", "from knn_helpers import distances as d\nreturn d(query, features, 'manhattan')", "package's `distances`"),
    ("classify", "return knn.classify(query, features, labels, k)", "package's `classify`"),
    ("minmax", "return knn.fit_scaler(train).transform(rows)", "package's `fit_scaler`"),
    ("distances", "return ((features - query) ** 2).sum(axis=1)", "square root"),
    ("distances", "return np.sqrt(((features - query) ** 2).sum(axis=0))", "down the columns"),
    ("distances", "return np.sqrt((features - query).sum(axis=1) ** 2)", "sum before you square"),
    ("distances", "for row in features:\n    return math.dist(row, query)", "inside your loop"),
    ("distances", "print(measure(query, features))", "gave back nothing"),
    ("distances", "x = features - query\nreturn ...", "still returns"),
    ("distances", "return [math.hypot(*row) for row in features]", "never uses the `query`"),
    ("distances", "return measure(query, features) + 1", r"print(?s:.*)expected: \[5, 1, 3.162278\]"),
    ("distances", "x = 1\nreturn features / nope", r"line \d.*return features / nope\nNameError"),
    ("distances", "raise SystemExit", "SystemExit"),
    ("nearest", "return sorted(distances)[:k]", "distances themselves"),
    ("nearest", "return [sorted(distances).index(d) for d in distances][:k]", "ranks"),
    ("nearest", "return distances.argsort()[::-1][:k]", "farthest"),
    ("nearest", "return distances.argsort()[: k - 1]", "too few"),
    ("vote", "return [(x, 1) for x in dict.fromkeys(labels)]", "has 1 vote"),
    ("vote", "return list(collections.Counter(labels).items())", "not in order of votes"),
    ("vote", "return max(set(labels), key=list(labels).count)", "winner alone"),
    ("classify", "return vote(labels[nearest(distances(query, features), 3)])", "up to 3 rows"),
    ("classify", "return vote(labels[np.argsort(np.argsort(distances(query, features)))[:k]])", "ranks"),
    ("classify", "distances = distances(query, features)", "choose another name"),
    ("distances", "return np.sqrt(lesson_squares.sum(axis=1))", "`lesson_squares` is a variable from outside"),
    ("distances", "return ...\nreturn measure(query, features)", "Delete that line"),
    ("distances", "return np.sqrt(((features - query) ^ 2).sum(axis=1))", "not a power"),
    ("distances", "return math.sqrt(((features - query) ** 2).sum(axis=1))", "np.sqrt"),
    ("distances", "return features - np.tile(query, (6, 1))", "fixed size"),
    ("split", "return features[: len(labels) * test_share]", "round"),
    ("fold_score", "return features[not (fold_of_row == fold)].sum(axis=1)", "`~`"),
    ("minmax", "return (rows - rows.min(0)) / (rows.max(0) - rows.min(0))", "of `rows`"),
    ("minmax", "return (rows - train.min()) / (train.max() - train.min())", "one minimum"),
    ("split", f"{SHUFFLED}{CUT}a, b = order[n - 1 :], order[:n]\n{FOUR}", "in both parts"),
    ("split", f"{SHUFFLED}{CUT}a, b = order[n + 1 :], order[:n]\n{FOUR}", "lost"),
    ("split", f"{SHUFFLED}{CUT}a, b = order[:n], order[n:]\n{FOUR}", "two swapped"),
    ("split", f"{SHUFFLED}a, b = order[2:], order[:2]\n{FOUR}", "has 2 rows, but .* 6"),
    ("split", f"{SHUFFLED}a, b = order[30:], order[:30]\n{FOUR}", "empty"),
    ("split", f"{SHUFFLED}{CUT}features = features[order]\na, b = slice(n, None), slice(n)\n{FOUR}", "their own labels"),
    ("split", f"{CUT}a, b = slice(n, None), slice(n)\n{FOUR}", "from one end"),
    ("split", f"seed = None\n{SHUFFLED}{CUT}a, b = order[n:], order[:n]\n{FOUR}", "same seed"),
    ("split", f"seed = 0\n{SHUFFLED}{CUT}a, b = order[n:], order[:n]\n{FOUR}", "Every seed"),
    ("split", "return features[2:], features[:2], labels[2:], labels[:2]", "in this order"),
    ("split", "return features[2:], features[:2]", "four things"),
    ("split", f"{SHUFFLED}{CUT}return order[n:], labels[order[n:]], order[:n], labels[order[:n]]", "row numbers"),
    ("classify", "rows = nearest(distances(query, features), k)\nreturn vote(labels)", "all the films"),
    ("classify", "d = distances(query, features)\nreturn vote(labels[np.argsort(distances)[:k]])", "function's name"),
    ("distances", "found = np.array([])\nfound.append(features - query)", "Make a list first"),
    ("accuracy", "return np.mean(truth=predicted)", "write `==`"),
    ("scale_both", "return knn.fit_scaler([train]).transform(test)", "brackets too many"),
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


@pytest.mark.parametrize(
    "name", ["distances", "nearest", "vote", "classify", "baseline", "accuracy"]
)
def test_the_packages_own_function_is_not_an_answer(name):
    result = run_cell(f'{name} = knn.{name}\nEXERCISES["{name}"].check({name})')
    assert [mistake.id for mistake in result.mistakes] == ["ready_made"]


@pytest.mark.parametrize(
    "above, name, body, mistake",
    [
        ("nearest = np.array([1, 2])", "classify", "return nearest(query, k)", "function_replaced"),
        ("label = 'Action'", "vote", "return [(label, len(labels))]", "outside_variable"),
    ],
)
def test_what_an_earlier_cell_left_behind_is_named(above, name, body, mistake):
    assert run_cell(f"{above}\n{answer_cell(name, body)}").mistakes[0].id == mistake


def test_arguments_may_be_renamed_but_not_swapped():
    cell = "def distances({0}, {1}):\n    return {2}\nEXERCISES['distances'].check(distances)"
    swapped = cell.format("features", "query", "[math.dist(query, row) for row in features]")
    assert "`def distances(query, features):`" in run_cell(swapped).advice
    assert run_cell(cell.format("q", "f", "measure(q, f)")).status == "right"
    assert run_cell(cell.format("q", "f", "measure(q, f) ** 2")).mistakes[0].id == "no_root"


@pytest.mark.parametrize(
    "code, mistake",
    [
        ("EXERCISES['least_useful'].check(ice cream)", "no_quotes"),
        ("EXERCISES['argsort'].check('c'", "syntax"),
        ("EXERCISES['argsort'].check(“c”)", "odd_character"),
        (
            "def vote(labels):\n    pairs = []\nreturn pairs\nEXERCISES['vote'].check(vote)",
            "indentation",
        ),
    ],
)
def test_a_syntax_error_gets_advice_that_fits_it(code, mistake):
    assert run_cell(code).mistakes[0].id == mistake


def test_a_comment_is_not_an_attempt_at_a_bug_hunt():
    cell = EXERCISES["manhattan"].cell().replace("- query", "- query  # is it here?")
    assert run_cell(cell).status == "unattempted"


def test_saved_ids_of_mistakes_never_change():
    """Handed-in notebooks hold them. Add to the file, but never take a word out."""
    for line in Path(__file__).with_name("mistake_ids.txt").read_text().splitlines():
        name, *ids = line.split()
        exercise = EXERCISES[name]
        if isinstance(exercise, Question):
            assert exercise.check(*ids).status == "right"
        else:
            assert set(ids) <= {slip.id for slip in exercise.slips}


@pytest.mark.parametrize("name", of_kind(WriteFunction))
def test_no_slip_claims_to_know_what_the_learner_did(name):
    for slip in EXERCISES[name].slips:
        assert not re.search(r"\bYou (?!have\b)", slip.advice), slip.advice


def test_slips_as_a_dictionary_are_refused_with_the_way_to_give_them():
    words = {"name": "f", "title": "", "task": "", "hints": [], "why": ""}
    with pytest.raises(ValueError, match="a list of Slip"):
        WriteFunction(**words, answer=abs, cases=[(1,)], slips={"No minus.": int})


def test_an_interrupt_stops_a_plain_program(monkeypatch):
    monkeypatch.setattr(Listener, "current", Listener())
    vote = define("def vote(labels):\n    raise KeyboardInterrupt")["vote"]
    with pytest.raises(KeyboardInterrupt):
        EXERCISES["vote"].check(vote)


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
