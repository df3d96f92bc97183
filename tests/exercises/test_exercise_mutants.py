"""Change each solution in every small way. The checker must agree with the task's own words.

The words are restated here in plain loops, and tried on inputs that the checker never uses.
Whatever the advice states is held to what the changed answer really returns.
"""

import math
import random
import re
import textwrap
import warnings

import numpy as np
import pandas as pd
import pytest

from knn_helpers.exercises import EXERCISES, WriteFunction
from knn_helpers.exercises.checker.learner_code import try_case
from knn_helpers.exercises.checker.slips import independent_pairs
from tests.exercises.facts import FACTS, OF_AN_EXAMPLE, birds_with, split_score
from tests.exercises.mutants import mutants
from tests.exercises.styles import STYLES
from tests.learner import define

FAILURES = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    NameError,
    ArithmeticError,
    pd.errors.InvalidIndexError,
)
# scikit-learn is slow to call, and each trial of the birds has 30 queries.
FEWER_TRIALS = {"sklearn_score": 40, "sklearn_predict": 80, "predict_birds": 8}


def close(given, right):
    return np.shape(given) == np.shape(right) and np.allclose(given, right, rtol=1e-9, atol=1e-12)


def rows_like(luck, count, width):
    units = [(luck.uniform(-50, 50), 10 ** luck.uniform(-3, 2)) for _ in range(width)]
    return [[start + unit * luck.expovariate(1) for start, unit in units] for _ in range(count)]


def scaled(train, rows):
    columns = list(zip(*train))
    return [[(x - min(c)) / (max(c) - min(c)) for x, c in zip(row, columns)] for row in rows]


def voters(query, rows, labels, k):
    return [label for _, label in sorted(zip((math.dist(query, r) for r in rows), labels))[:k]]


def commonest(labels):
    return max(labels, key=labels.count)


def is_ranking(given, labels):
    counts = [count for _, count in given]
    right = sorted((label, labels.count(label)) for label in set(labels))
    return type(given) is list and sorted(given) == right and counts == sorted(counts)[::-1]


def keeps_the_words(name, call, luck):
    """One random trial of what the task says."""
    size, width = luck.randint(14, 30), luck.randint(1, 5)
    query, *rows = rows_like(luck, size + 1, width)
    two, k = luck.choices(["small", "large"], k=size), luck.choice([1, 3, 5, 7])
    many = luck.choices(["small", "large", "round", "flat", "long", "tiny"], k=size)
    match name:
        case "distances":
            return close(call(query, rows), [math.dist(query, row) for row in rows])
        case "manhattan":
            sums = [sum(abs(a - b) for a, b in zip(query, row)) for row in rows]
            return close(call(query, rows), sums)
        case "nearest":
            values = [luck.randrange(40) / 997 for _ in rows]
            k = luck.choice([k, size])
            picked = list(call(values, k))
            return len(set(picked)) == k and [values[row] for row in picked] == sorted(values)[:k]
        case "vote":
            return is_ranking(call(many), many)
        case "classify":
            return is_ranking(call(query, rows, many, k), voters(query, rows, many, k))
        case "baseline":
            train, test = two[:13], many
            return close(call(train, test), test.count(commonest(train)) / size)
        case "accuracy":
            return close(call(two, many), sum(a == b for a, b in zip(two, many)) / size)
        case "minmax":
            return close(call(rows[:6], rows[6:]), scaled(rows[:6], rows[6:]))
        case "scale_both":
            train, test = call(rows[:6], rows[6:])
            return close(train, scaled(rows[:6], rows[:6])) and close(
                test, scaled(rows[:6], rows[6:])
            )
        case "predict_scaled":
            near = voters(*scaled(rows, [query]), scaled(rows, rows), two, k)
            return (given := call(query, rows, two, k)) == commonest(near) and isinstance(
                given, str
            )
        case "fold_score":
            folds, fold = luck.sample([row % 4 for row in range(size)], size), luck.randrange(4)
            kept = [row for row in range(size) if folds[row] != fold]
            table = scaled([rows[row] for row in kept], rows)
            known = [table[row] for row in kept], [two[row] for row in kept]
            held = [row for row in range(size) if folds[row] == fold]
            right = [commonest(voters(table[row], *known, k)) == two[row] for row in held]
            return close(call(rows, two, folds, fold, k), sum(right) / len(right))
        case "predict_number":
            numbers = [luck.uniform(-9, 9) for _ in rows]
            return close(call(query, rows, numbers, k), sum(voters(query, rows, numbers, k)) / k)
        case "mean_error":
            truth, predicted = ([luck.uniform(-9, 9) for _ in rows] for _ in range(2))
            total = sum(abs(a - b) for a, b in zip(truth, predicted))
            return close(call(truth, predicted), total / size)
        case "move_right":
            return close(call(rows), [[0, *row[:-1]] for row in rows])
        case "sklearn_score":
            seed = luck.randrange(99)
            return close(call(rows, two, seed), split_score(rows, two, seed))
        case "sklearn_predict":
            given = call(query, rows, two, k)
            return isinstance(given, str) and given == commonest(voters(query, rows, two, k))
        case "predict_birds":
            birds = pd.DataFrame(rows_like(luck, size + 30, 2), columns=["wing cm", "mass g"])
            birds = birds.map(lambda value: math.nan if luck.random() < 0.15 else value)
            birds["beach"] = (["harbour", "north", "south"] * 20)[: len(birds)]
            case = birds[:size], two, birds[size:]
            return birds_with()(call(*case), *case)
        case "split":
            share, seed, names = (
                luck.uniform(0.2, 0.7),
                luck.randrange(9),
                [f"row {n}" for n in range(size)],
            )
            splits = [call(rows, names, share, each) for each in (seed, seed, seed + 2, seed + 4)]
            train, train_names, test, test_names = splits[0]
            held = [sorted(split[3]) for split in splits]
            return (
                sorted([*train_names, *test_names]) == sorted(names)
                and close(
                    [*train, *test], [rows[names.index(n)] for n in [*train_names, *test_names]]
                )
                and len(test) == len(test_names) == round(size * share)
                and held[0] == held[1]
                and not held[1] == held[2] == held[3]
            )
    raise NotImplementedError(f"Restate the task of {name} here.")


def is_right(name, function):
    def call(*arguments):
        arrays = [np.array(each) if isinstance(each, list) else each for each in arguments]
        arrays = [a.astype(object) if np.asarray(a).dtype.kind == "U" else a for a in arrays]
        result = function(*arrays)
        if not all(new is old or np.array_equal(new, old) for new, old in zip(arrays, arguments)):
            raise ValueError("The function changed its input.")
        return result

    luck, trials = random.Random(0), FEWER_TRIALS.get(name, 150)
    try:
        with warnings.catch_warnings(action="ignore"):
            return all(keeps_the_words(name, call, luck) for _ in range(trials))
    except FAILURES:
        return False


def is_true(mistake, exercise, function, code, evidence):
    """Whether the answer really does what this advice states."""
    # Lazy, since most advice is settled by a few of the cases, or by the code alone.
    runs = ((case, try_case(function, case)) for case in exercise.cases)
    given = ((case, outcome.value) for case, outcome in runs if not outcome.error)
    name, advice = mistake
    if fact := FACTS.get(exercise.name, {}).get(name):
        return "you gave" in evidence and all(fact(value, *case) for case, value in given)
    if name.startswith("never_uses_"):
        argument = name.removeprefix("never_uses_")
        return f"{argument} = " in code or len(re.findall(rf"\b{argument}\b(?!=)", code)) == 1
    if "you gave" not in evidence:  # advice on an error, which the evidence quotes
        return any(
            try_case(function, case).error for case in [*exercise.cases, *exercise.tied_cases]
        )
    if fact := OF_AN_EXAMPLE.get(name):
        results = ((value, try_case(exercise.answer, case).value) for case, value in given)
        return any(holds(fact, advice, *each) for each in results)
    match name:
        case "always_the_same":
            given = list(given)
            return len(given) == len(exercise.cases) and all(
                str(value) == str(given[0][1]) or value == given[0][1] for _, value in given
            )
        case "return_in_loop":
            return re.search(r"(?m)^ {8,}return", code)
        case "value_not_stored" | "loop_one_short":
            return (
                re.findall("`(.*?)`", advice)[name == "loop_one_short" and "- 1" in advice] in code
            )
        case "plus_after_equals":
            return "= +" in code
        case "changes_argument":
            return any(outcome.changed is not None for _, outcome in runs)
        case "equal_distances" | "tied_votes" | "repeated_row":
            return all(outcome.like(try_case(exercise.answer, case)) for case, outcome in runs)
    return exercise.name == "split"  # whose faults are properties, each found by its own test


def holds(fact, *arguments):
    try:
        return fact(*arguments)
    except TypeError:  # another example, of another shape
        return False


FUNCTIONS = [name for name, exercise in EXERCISES.items() if isinstance(exercise, WriteFunction)]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore:divide by zero")
@pytest.mark.parametrize("name", FACTS)
def test_each_slip_does_what_its_advice_states(name):
    exercise = EXERCISES[name]
    assert set(FACTS[name]) == {slip.id for slip in exercise.slips}
    for slip in exercise.slips:
        assert is_true(slip.mistake, exercise, slip.made_in(exercise.answer), "", "you gave"), (
            slip.id
        )
    for first, second in independent_pairs(exercise.slips):
        both = second.made_in(first.made_in(exercise.answer))
        result = exercise.check(both)
        for mistake in result.mistakes if len(result.mistakes) == 2 else []:
            assert is_true(mistake, exercise, both, "", result.evidence), (first.id, second.id)


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", FUNCTIONS)
def test_every_mutant_gets_the_right_verdict_and_true_advice(name):
    exercise, disputed = EXERCISES[name], []
    first_line = exercise.answer_code().splitlines()[0]
    styles = [
        first_line + textwrap.indent(textwrap.dedent(body), "    ") for body in STYLES.get(name, [])
    ]
    for style in [exercise.answer_code(), *styles]:
        assert is_right(name, define(style)[name]) and len(codes := mutants(style)) >= 30
        for code in codes:
            function = define(code)[name]
            result = exercise.check(function)
            true = all(
                is_true(each, exercise, function, code, result.evidence) for each in result.mistakes
            )
            if (
                not true
                or (result.status == "right") != is_right(name, function)
                or "not be read" in result.advice
            ):
                disputed.append(f"{code}\n{result.message}")
    assert not disputed, "\n\n".join(disputed)
