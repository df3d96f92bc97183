"""Change each solution in every small way. The checker must agree with the task's own words.

The words are restated here in plain loops, and tried on inputs that the checker never uses.
"""

import ast
import copy
import math
import random
import warnings

import numpy as np
import pytest

from knn_helpers.exercises import EXERCISES, WriteFunction
from tests.learner import define

OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow]
COMPARISONS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE]
KIN = [
    {"min", "max", "mean", "sum", "std", "median"},
    {"sqrt", "abs", "square", "cbrt"},
    {"argsort", "sort", "argmin"},
    {"round", "int", "math.ceil"},
    {"minmax", "max", "zscore"},
    {"stable", "quicksort"},
    {"sorted", "list"},
]


def expression(code):
    return ast.parse(code, mode="eval").body


def kin_of(word):
    return sorted({other for family in KIN if word in family for other in family} - {word})


def changed(node, **fields):
    new = copy.copy(node)
    new.__dict__.update(fields)
    return new


def variants(node, variables):
    """Everything that could be typed by mistake in place of this node."""
    match node:
        case ast.BinOp(left, _, right):
            yield from (changed(node, op=operator()) for operator in OPERATORS)
            yield from (left, right, changed(node, left=right, right=left))
        case ast.Compare():
            yield from (changed(node, ops=[operator()]) for operator in COMPARISONS)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from map(ast.Constant, {value - 1, value + 1, -1, None})
        case ast.Constant(str(value)):
            yield from map(ast.Constant, [*kin_of(value), None])
        case ast.Name(name, ast.Load()) if name in variables:
            others = [*variables, "0", "1", "3", f"{name} + 1", f"{name} - 1", f"-{name}"]
            others += [f"{name}[{part}]" for part in ("::-1", "1:", ":-1", ":3", ":, :2")]
            yield from map(expression, [*others, f"{name}.T", f"np.round({name}, 2)"])
        case ast.Name(name, ast.Load()):
            yield from map(expression, kin_of(name))
        case ast.Attribute(_, name):
            yield from (changed(node, attr=other) for other in kin_of(name) if "." not in other)
        case ast.Slice(lower, upper):
            yield from (ast.Slice(upper, lower), ast.Slice(), ast.Slice(ast.Constant(1), upper))
        case ast.Subscript(whole):
            yield whole
        case ast.Tuple(items, ast.Load()):
            yield from (changed(node, elts=items[n:] + items[:n]) for n in range(1, len(items)))
        case ast.Call(function, arguments, keywords):
            yield from [*arguments, getattr(function, "value", function)]
            yield from (changed(node, args=arguments[::-1]), changed(node, args=arguments[:-1]))
            yield from (
                changed(node, keywords=[k for k in keywords if k is not x]) for x in keywords
            )
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(first), operator, right)):
            in_place = ast.AugAssign(ast.Name(first, ast.Store()), operator, right)
            yield ast.parse(f"{ast.unparse(in_place)}; {name} = {first}")


def mutants(code):
    tree = ast.parse(code)
    nodes = list(ast.walk(tree))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    found = set()
    for place, node in enumerate(nodes):
        for variant in variants(node, sorted(variables)):
            clone = copy.deepcopy(tree)
            target = list(ast.walk(clone))[place]
            target.__class__, target.__dict__ = type(variant), variant.__dict__
            found.add(ast.unparse(ast.fix_missing_locations(clone)))
    return sorted(found - {ast.unparse(tree)})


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
            gaps = [sum(abs(a - b) for a, b in zip(query, row)) for row in rows]
            return close(call(query, rows), gaps)
        case "nearest":
            values = [luck.randrange(40) / 997 for _ in rows]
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
        if not all(map(np.array_equal, arrays, arguments)):
            raise ValueError("The function changed its input.")
        return result

    luck = random.Random(0)
    try:
        with warnings.catch_warnings(action="ignore"):
            return all(keeps_the_words(name, call, luck) for _ in range(150))
    except (ValueError, TypeError, LookupError, AttributeError, NameError, ArithmeticError):
        return False


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("name", [n for n, e in EXERCISES.items() if isinstance(e, WriteFunction)])
def test_the_checker_and_the_task_agree_on_every_mutant(name):
    exercise = EXERCISES[name]
    assert is_right(name, define(exercise.answer_code())[name])
    codes, disputed = mutants(exercise.answer_code()), []
    for code in codes:
        function = define(code)[name]
        result = exercise.check(function)
        if (result.status == "right") != is_right(name, function) or "not be read" in result.advice:
            disputed.append(f"{code}\n{result.advice}")
    assert len(codes) >= 30 and not disputed, "\n\n".join(disputed)
