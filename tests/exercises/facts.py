"""What each piece of advice states as a fact, in plain Python, to be held against an answer.

A fact takes what the answer gave, and then the arguments that it was given, as lists.
"""

import math
import re
import statistics
from collections import Counter
from itertools import combinations

import numpy as np


def close(given, right):
    if isinstance(right, list | tuple):
        alike = isinstance(given, list | tuple) and len(given) == len(right)
        return alike and all(map(close, given, right))
    if is_number(given) and is_number(right):
        both_nan = math.isnan(given) and math.isnan(right)
        return both_nan or math.isclose(given, right, rel_tol=1e-6, abs_tol=1e-7)
    return given == right


def is_number(value):
    return isinstance(value, int | float)


def gives(work):
    return lambda given, *case: close(given, work(*case))


def root(number):
    return math.sqrt(number) if number >= 0 else math.nan


def each_row(work):
    return gives(lambda query, rows: [work([x - q for x, q in zip(row, query)]) for row in rows])


def far(query, rows):
    return [math.dist(query, row) for row in rows]


def order(values):
    return sorted(range(len(values)), key=values.__getitem__)


def ranked(labels):
    return Counter(labels).most_common()


def winner(labels):
    return ranked(labels)[0][0]


def share(labels, guess):
    return labels.count(guess) / len(labels)


def hits(truth, predicted):
    return [a == b for a, b in zip(truth, predicted)]


def each_value(work, learn=lambda train, rows: train):
    def table(train, rows):
        columns = list(zip(*learn(train, rows)))
        with np.errstate(all="ignore"):
            return [
                [float(work(np.float64(x), min(c), max(c))) for x, c in zip(row, columns)]
                for row in rows
            ]

    return table


scaled = each_value(lambda x, low, high: (x - low) / (high - low))


def voters(query, rows, labels, k):
    return [labels[row] for row in order(far(query, rows))[:k]]


def labels_in(pairs):
    """Whether they stand alone, first or second."""
    return [
        next(x for x in ([pair] if isinstance(pair, str) else pair) if isinstance(x, str))
        for pair in pairs
    ]


def counts_off_by(step):
    return lambda given, labels: all(
        labels.count(x) + step in pair for x, pair in zip(labels_in(given), given)
    )


def votes_of(choose):
    return lambda given, q, rows, labels, k: (
        dict(given) == Counter(labels[n] for n in choose(far(q, rows), k))
    )


def predicts(query_as, rows_as=lambda rows: scaled(rows, rows)):
    return gives(
        lambda q, rows, labels, k: winner(voters(query_as(q, rows), rows_as(rows), labels, k))
    )


def fold_score(rows, labels, folds, fold, k, learn=(False,), mark=(True,), scale=scaled):
    train, test = (
        [n for n, f in enumerate(folds) if (f == fold) in part] for part in (learn, mark)
    )
    table = scale([rows[n] for n in train], rows)
    known = [table[n] for n in train], [labels[n] for n in train]
    return sum(winner(voters(table[n], *known, k)) == labels[n] for n in test) / len(test)


def scoring(**how):
    return gives(lambda *case: fold_score(*case, **how))


def of_shares(right):
    return {
        "percentage": gives(lambda *case: 100 * right(*case)),
        "share_wrong": gives(lambda *case: 1 - right(*case)),
        "zero_or_one": lambda given, *case: given == 0 or right(*case) == 1,
    }


def of_lengths(length):
    return {
        "one_short": lambda given, *case: length(given) == case[-1] - 1,
        "one_over": lambda given, *case: length(given) == min(case[-1] + 1, len(case[-2])),
        "always_three": lambda given, *case: length(given) == min(3, len(case[-2])),
        "every_row": lambda given, *case: length(given) == len(case[-2]),
    }


def of_votes(right):
    return {
        "winner_only": gives(lambda *case: right(*case)[0][0]),
        "first_pair_only": gives(lambda *case: right(*case)[0]),
        "losers_dropped": gives(lambda *case: right(*case)[:1]),
    }


def mean(values):
    return sum(values) / len(values)


def of_voters(work):
    return gives(lambda *case: work(voters(*case)))


def of_errors(work):
    return gives(lambda truth, predicted: work([p - t for t, p in zip(truth, predicted)]))


def split_score(rows, labels, seed, learn=0, mark=1):
    """scikit-learn's split: the first quarter of a shuffle, rounded up, is the test set."""
    shuffled, cut = np.random.RandomState(seed).permutation(len(rows)), math.ceil(len(rows) / 4)
    train, test = ([shuffled[cut:], shuffled[:cut]][part] for part in (learn, mark))
    known = [rows[n] for n in train], [labels[n] for n in train]
    return sum(voters(rows[n], *known, 1) == [labels[n]] for n in test) / len(test)


def one_of_three(beach):
    return [beach == word for word in ("harbour", "north", "south")]


def bird_voters(train, labels, queries, fill=statistics.median, scale=scaled, words=one_of_three):
    """For each query, every choice of three voters that ties in distance allow."""
    tables = [table.to_numpy().tolist() for table in (train, queries)]
    fills = [fill([row[n] for row in tables[0] if not math.isnan(row[n])]) for n in (0, 1)]
    filled = [
        [[f if math.isnan(x) else x for x, f in zip(row, fills)] for row in t] for t in tables
    ]
    known, asked = (
        [numbers + words(row[2]) for numbers, row in zip(scale(filled[0], part), table)]
        for part, table in zip(filled, tables)
    )
    for query in asked:
        lengths = far(query, known)
        third = sorted(lengths)[2]
        sure = [x for x, length in zip(labels, lengths) if length < third - 1e-9]
        tied = [x for x, length in zip(labels, lengths) if abs(length - third) <= 1e-9]
        yield [[*sure, *more] for more in combinations(tied, 3 - len(sure))]


def birds_with(**how):
    return lambda given, *case: (
        np.shape(given) == (len(case[2]),)
        and all(
            any(three.count(label) == ranked(three)[0][1] for three in choices)
            for label, choices in zip(given, bird_voters(*case, **how))
        )
    )


def could_win(k):
    return lambda given, q, rows, labels, _: (
        (near := voters(q, rows, labels, k)).count(given) == ranked(near)[0][1]
    )


SUMS = {
    "wrong_axis": lambda given, query, rows: len(given) == len(query),
    "one_total": lambda given, query, rows: is_number(given),
    "no_sum": lambda given, query, rows: np.shape(given) == np.shape(rows),
}
FACTS = {
    "distances": SUMS | {
        "no_root": lambda given, q, rows: close(float(np.sum(given)), sum(d * d for d in far(q, rows))),
        "sum_before_square": each_row(lambda d: abs(sum(d))),
        "root_before_sum": each_row(lambda d: sum(map(abs, d))),
        "no_square": each_row(lambda d: root(sum(d))),
        "no_square_or_root": each_row(sum),
        "doubled": each_row(lambda d: root(2 * sum(d))),
        "square_before_subtract": gives(lambda q, rows: [root(sum(x * x - y * y for x, y in zip(row, q))) for row in rows]),
        "added_query": gives(lambda q, rows: far([-x for x in q], rows)),
        "halved": each_row(lambda d: sum(x * x for x in d) / 2),
        "squares_only": each_row(lambda d: [x * x for x in d]),
        "first_row_in_list": gives(lambda q, rows: far(q, rows)[:1]),
        "first_row_only": gives(lambda q, rows: far(q, rows)[0]),
        "last_row_only": gives(lambda q, rows: far(q, rows)[-1]),
        "last_row_in_list": gives(lambda q, rows: far(q, rows)[-1:]),
        "smallest_only": gives(lambda q, rows: min(far(q, rows))),
        "running_total": gives(lambda q, rows: [math.hypot(*far(q, rows)[: n + 1]) for n in range(len(rows))]),
        "two_features": each_row(lambda d: math.hypot(*d[:2])),
        "features_cut_to_two": each_row(lambda d: math.hypot(*d[:2])),
        "sorted": gives(lambda q, rows: sorted(far(q, rows))),
        "column": each_row(lambda d: [math.hypot(*d)]),
    },
    "manhattan": SUMS | {
        "still_cancels": each_row(lambda d: abs(sum(d))),
        "no_abs": each_row(sum),
        "euclidean": gives(far),
    },
    "nearest": of_lengths(len) | {
        "values": lambda given, d, k: set(given) <= set(d),
        "ranks": gives(lambda d, k: [sorted(d).index(x) for x in d[:k]]),
        "farthest": lambda given, d, k: not given or given[0] == d.index(max(d)),
        "from_the_back": lambda given, d, k: set(given) == set(order(d)[-k:]),
        "skipped_nearest": gives(lambda d, k: order(d)[1 : k + 1]),
        "slice_from_one": gives(lambda d, k: order(d)[1:k]),
        "rows_from_one": gives(lambda d, k: [row + 1 for row in order(d)[:k]]),
        "dropped_first": gives(lambda d, k: order(d)[k:]),
        "index_not_slice": gives(lambda d, k: order(d)[k]),
        "cut_before_sort": gives(lambda d, k: order(d[:k])),
        "counting_up": lambda given, d, k: given == list(range(len(given))),
        "table_order": gives(lambda d, k: sorted(order(d)[:k])),
        "backwards": gives(lambda d, k: order(d)[:k][::-1]),
        "first_in_list": gives(lambda d, k: order(d)[:1]),
        "one_number": gives(lambda d, k: order(d)[0]),
    },
    "vote": of_votes(ranked) | {
        "not_ranked": lambda given, labels: labels_in(given) == list(Counter(labels)),
        "fewest_first": lambda given, labels: labels_in(given)[0] == ranked(labels)[-1][0],
        "by_label": lambda given, labels: labels_in(given) == sorted(set(labels)),
        "by_label_backwards": lambda given, labels: labels_in(given)[::-1] == sorted(set(labels)),
        "all_ones": lambda given, labels: dict(given) == dict.fromkeys(labels, 1),
        "all_zeros": lambda given, labels: dict(given) == dict.fromkeys(labels, 0),
        "one_too_high": counts_off_by(1),
        "one_too_low": counts_off_by(-1),
        "first_label_only": gives(lambda labels: [(labels[0], 1)]),
        "last_label_only": gives(lambda labels: [(labels[-1], 1)]),
        "last_pair_only": gives(lambda labels: ranked(labels)[-1:]),
        "counts_only": gives(lambda labels: [count for _, count in ranked(labels)]),
        "listed_again": lambda given, labels: sorted(labels_in(given)) == sorted(labels),
        "back_to_front": lambda given, labels: all(is_number(count) and x in labels for count, x in given),
        "labels_only": lambda given, labels: sorted(given) == sorted(set(labels)),
    },
    "classify": of_votes(lambda *case: ranked(voters(*case))) | of_lengths(lambda votes: sum(dict(votes).values())) | {
        "all_voted": votes_of(lambda d, k: range(len(d))),
        "first_row_alone": votes_of(lambda d, k: [0]),
        "rows_voted": lambda given, q, rows, labels, k: set(dict(given)) <= set(range(len(rows))),
        "no_vote": gives(voters),
        "first_rows": votes_of(lambda d, k: range(k)),
        "farthest": votes_of(lambda d, k: order(d)[-k:]),
        "ranks": votes_of(lambda d, k: [sorted(d).index(x) for x in d[:k]]),
        "skipped_nearest": votes_of(lambda d, k: order(d)[1 : k + 1]),
        "not_ranked": votes_of(lambda d, k: order(d)[:k]),
    },
    "baseline": of_shares(lambda train, test: share(test, winner(train))) | {
        "guess_from_test": gives(lambda train, test: share(test, winner(test))),
        "scored_on_training": gives(lambda train, test: share(train, winner(train))),
        "swapped": gives(lambda train, test: share(train, winner(test))),
        "count": gives(lambda train, test: test.count(winner(train))),
        "divided_by_training": gives(lambda train, test: test.count(winner(train)) / len(train)),
        "guess_only": gives(lambda train, test: winner(train)),
        "no_mean": gives(lambda train, test: [label == winner(train) for label in test]),
        "first_label": gives(lambda train, test: share(test, train[0])),
        "pair_as_guess": gives(lambda train, test: np.mean(np.array(test) == ranked(train)[0])),
        "list_as_guess": gives(lambda train, test: np.mean(np.array(test) == ranked(train))),
        "last_in_alphabet": gives(lambda train, test: share(test, max(train))),
        "never_matches": gives(lambda train, test: 0),
    },
    "minmax": {
        "learnt_from_rows": gives(lambda train, rows: scaled(rows, rows)),
        "learnt_from_both": gives(lambda train, rows: scaled(train + rows, rows)),
        "scaled_train": gives(lambda train, rows: scaled(train, train)),
        "no_axis": gives(lambda train, rows: scaled([[x] * len(rows[0]) for row in train for x in row], rows)),
        "wrong_axis": gives(lambda train, rows: ((rows - np.min(train, 1)) / np.ptp(train, 1)).tolist()),
        "divided_by_max": gives(each_value(lambda x, low, high: (x - low) / high)),
        "max_scaling": gives(each_value(lambda x, low, high: x / high)),
        "no_subtraction": gives(each_value(lambda x, low, high: x / (high - low))),
        "no_division": gives(each_value(lambda x, low, high: x - low)),
        "brackets_above": gives(each_value(lambda x, low, high: x - (low / (high - low)))),
        "brackets_below": gives(each_value(lambda x, low, high: ((x - low) / high) - low)),
        "no_brackets": gives(each_value(lambda x, low, high: x - (low / high) - low)),
        "one_column": gives(lambda train, rows: [row[0] for row in scaled(train, rows)]),
        "transposed": gives(lambda train, rows: list(zip(*scaled(train, rows)))),
        "clipped": gives(each_value(lambda x, low, high: min(1, max(0, (x - low) / (high - low))))),
    },
    "predict_scaled": {
        "query_unscaled": predicts(lambda q, rows: q),
        "nothing_scaled": predicts(lambda q, rows: q, list),
        "second_scaler": predicts(lambda q, rows: [0] * len(q)),
        "rows_unscaled": predicts(lambda q, rows: scaled(rows, [q])[0], list),
        "query_by_max": predicts(lambda q, rows: [x / max(c) for x, c in zip(q, zip(*rows))]),
        "learnt_from_query": gives(lambda q, rows, *rest: winner(voters(*scaled([*rows, q], [q]), scaled([*rows, q], rows), *rest))),
        "label_in_array": gives(lambda q, rows, *rest: [winner(voters(*scaled(rows, [q]), scaled(rows, rows), *rest))]),
        "all_votes": gives(lambda q, rows, *rest: ranked(voters(*scaled(rows, [q]), scaled(rows, rows), *rest))),
    },
    "accuracy": of_shares(lambda *case: share(hits(*case), True)) | {
        "count": gives(lambda *case: sum(hits(*case))),
        "no_mean": gives(hits),
        "divided_by_150": gives(lambda *case: sum(hits(*case)) / 150),
        "first_row_only": gives(lambda *case: hits(*case)[0] / len(case[0])),
        "anywhere": gives(lambda truth, predicted: share([x in truth for x in predicted], True)),
    },
    "scale_both": {
        "still_leaks": gives(lambda train, test: [scaled(train + test, train), scaled(train + test, test)]),
        "learnt_from_test": lambda given, train, test: len(test) == 1 or close(given, [scaled(test, train), scaled(test, test)]),
        "two_scalers": lambda given, train, test: len(test) == 1 or close(given, [scaled(train, train), scaled(test, test)]),
        "test_unscaled": lambda given, train, test: close(given[1], test),
        "swapped": gives(lambda train, test: [scaled(train, test), scaled(train, train)]),
    },
    "fold_score": of_shares(fold_score) | {
        "fitted_to_all": scoring(learn=(True, False)),
        "swapped": scoring(learn=(True,), mark=(False,)),
        "scored_on_training": scoring(mark=(False,)),
        "fitted_to_fold": scoring(learn=(True,)),
        "scored_on_all": scoring(mark=(True, False)),
        "unscaled": scoring(scale=lambda train, rows: rows),
        "zscore": scoring(scale=lambda train, rows: ((rows - np.mean(train, 0)) / np.std(train, 0)).tolist()),
        "scaled_before_split": scoring(scale=lambda train, rows: scaled(rows, rows)),
        "always_fold_0": gives(lambda rows, labels, folds, fold, k: fold_score(rows, labels, folds, 0, k)),
        "always_three": gives(lambda rows, labels, folds, fold, k: fold_score(rows, labels, folds, fold, 3)),
    },
    "predict_number": {
        "no_mean": of_voters(list),
        "total": of_voters(sum),
        "median": of_voters(statistics.median),
        "nearest_only": of_voters(lambda labels: labels[0]),
        "votes": of_voters(ranked),
        "divided_by_all": gives(lambda q, rows, labels, k: sum(voters(q, rows, labels, k)) / len(rows)),
        "every_row": gives(lambda q, rows, labels, k: mean(labels)),
        "row_numbers": gives(lambda q, rows, labels, k: mean(order(far(q, rows))[:k])),
        "mean_distance": gives(lambda q, rows, labels, k: mean(sorted(far(q, rows))[:k])),
        "mean_feature": gives(lambda q, rows, labels, k: mean([mean(row) for row in voters(q, rows, rows, k)])),
        "first_rows": gives(lambda q, rows, labels, k: mean(labels[:k])),
        "always_three": gives(lambda q, rows, labels, k: mean(voters(q, rows, labels, 3))),
    },
    "mean_error": {
        "still_cancels": of_errors(lambda errors: abs(mean(errors))),
        "no_abs": of_errors(mean),
        "total": of_errors(lambda errors: sum(map(abs, errors))),
        "no_mean": of_errors(lambda errors: [abs(error) for error in errors]),
        "squared": of_errors(lambda errors: mean([error**2 for error in errors])),
        "root_of_squared": of_errors(lambda errors: root(mean([error**2 for error in errors]))),
    },
    "move_right": {
        "wraps_round": gives(lambda rows: [row[-1:] + row[:-1] for row in rows]),
        "one_long_row": gives(lambda rows: [rows[n - 1][-1:] + row[:-1] for n, row in enumerate(rows)]),
        "moved_left": gives(lambda rows: [row[1:] + [0] for row in rows]),
        "moved_down": gives(lambda rows: [[0] * len(rows[0])] + rows[:-1]),
        "first_column_kept": gives(lambda rows: [row[:1] + row[:-1] for row in rows]),
        "not_moved": gives(lambda rows: [[0] + row[1:] for row in rows]),
        "column_short": gives(lambda rows: [row[:-1] for row in rows]),
    },
    "sklearn_score": {
        "swapped": gives(lambda *case: split_score(*case, learn=1, mark=0)),
        "own_rows": gives(lambda *case: 1),
        "always_seed_0": gives(lambda rows, labels, seed: split_score(rows, labels, 0)),
    },
    "sklearn_predict": {
        "label_in_array": gives(lambda *case: [winner(voters(*case))]),
        "always_three": could_win(3),
        "always_five": could_win(5),
    },
    "predict_birds": {
        "filled_with_mean": birds_with(fill=statistics.mean),
        "filled_with_zero": birds_with(fill=lambda known: 0),
        "unscaled": birds_with(scale=lambda train, rows: rows),
        "beach_dropped": birds_with(words=lambda beach: []),
        "beaches_numbered": birds_with(words=lambda beach: [one_of_three(beach).index(True)]),
    },
}  # fmt: skip


def numbers_in(advice):
    return [int(number) for number in re.findall(r"\d+", advice)]


# These speak of one example. Each takes the advice, what was given, and what was right.
OF_AN_EXAMPLE = {
    "no_return": lambda advice, given, right: given is None,
    "returns_function": lambda advice, given, right: callable(given),
    "not_a_list": lambda advice, given, right: not isinstance(given, list) and iter(given),
    "text": lambda advice, given, right: isinstance(given, str),
    "not_one_number": lambda advice, given, right: is_number(right) and len(given) >= 0,
    "only_one_number": lambda advice, given, right: is_number(given) and numbers_in(advice) == [len(right)],
    "wrong_length": lambda advice, given, right: numbers_in(advice) == [len(given), len(right)],
    "reordered": lambda advice, given, right: given != right and close(sorted(given), sorted(right)),
    "rounded": lambda advice, given, right: any(close(given, np.round(right, n).tolist()) for n in range(7)),
    "other": lambda advice, given, right: not close(given, right),
    "dictionary": lambda advice, given, right: isinstance(given, dict),
    "tuple_of_rows": lambda advice, given, right: isinstance(given, tuple),
    "decimal_rows": lambda advice, given, right: all(isinstance(row, float) for row in given),
}  # fmt: skip
