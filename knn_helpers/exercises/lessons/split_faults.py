"""Many different splits are right, so the split exercise is judged by what must hold for all."""

import math
from typing import Any

import numpy as np

from ...lesson_files.verdicts import Mistake
from ...support.language import Message
from ..checker.feedback import filled
from ..checker.learner_code import Case, Function, try_case

_ADVICE = {
    "not_four": Message(
        "Return four things: `train_features, train_labels, test_features, test_labels`."
    ),
    "empty_part": Message(
        "One part is empty. The test part needs `round(len(labels) * test_share)` rows."
    ),
    "wrong_order": Message(
        "Return two tables and their labels in this order: "
        "`train_features, train_labels, test_features, test_labels`."
    ),
    "row_numbers": Message(
        "Where the tables should be, there are whole numbers. Are they row numbers? Use them to "
        "pick the rows: `features[rows]`."
    ),
    "not_arrays": Message(
        "The parts are right, but the task asks for arrays. Use `np.array(...)` on each."
    ),
    "uneven_cut": Message(
        "A part has more rows than labels, or fewer. Cut both at the same place."
    ),
    "overlap": Message("Some rows are in both parts. Shuffle once, and cut that one order in two."),
    "rows_lost": Message(
        "Some rows are lost, repeated or changed. Each must be in exactly one part, once."
    ),
    "labels_apart": Message(
        "Some rows no longer have their own labels. Are the features and the labels shuffled "
        "apart from each other? Use one order for both."
    ),
    "sizes_swapped": Message(
        "The training part has the size that the test part should have. Are the two swapped? "
        "`test_share` is the share for the test part."
    ),
    "wrong_size": Message(
        "The test part has {given} rows, but `round({rows} * {share})` is {wanted}."
    ),
    "no_seed": Message(
        "The same seed gave different splits. Does every shuffle come from "
        "`np.random.default_rng(seed)`?"
    ),
    "not_shuffled": Message(
        "Every seed holds back the same rows, from one end of the table. Do you cut the table "
        "itself? Cut a random order of its rows."
    ),
    "fixed_seed": Message(
        "Every seed gives the same split. Is there a fixed number where the argument `seed` "
        "should be?"
    ),
    "some_seeds_fail": Message(
        "This works for some seeds, but not for all. Try it with seeds from 0 up."
    ),
    "partly_shuffled": Message(
        "Whatever the seed, some rows are never held back together. Shuffle all the rows before "
        "you cut."
    ),
}
# Enough for a fair shuffle to hold back every pair of five rows, but for one chance in 10 ** 8.
_SEEDS = range(200)


def find_split_fault(split: Function, case: Case) -> Mistake | None:
    """What is wrong with the split of this case, in which every row and label is different."""
    features, _, share, _ = case
    outcome, wanted = try_case(split, case), round(len(features) * share)
    fault = (
        _shape_fault(outcome.value, len(features[0]))
        or _seed_fault(split, case)  # or else the next fault might not be in the example shown
        or _cut_fault(outcome.value, case, wanted)
        or _shuffle_fault(split, case, wanted)
    )
    if not fault and not all(isinstance(part, np.ndarray) for part in outcome.returned):
        fault = "not_arrays"
    if not fault:
        return None
    given = len(outcome.value[2]) if fault == "wrong_size" else None
    sizes = {"given": given, "rows": len(features), "share": share, "wanted": wanted}
    return filled(Mistake(fault, _ADVICE[fault]), **sizes)


def _shape_fault(parts: Any, width: int) -> str | None:
    if not isinstance(parts, list | tuple) or len(parts) != 4:
        return "not_four"
    if any(isinstance(part, list) and not part for part in parts):
        return "empty_part"
    if all(isinstance(part, list) and isinstance(part[0], int) for part in parts[::2]):
        return "row_numbers"
    if [np.shape(part)[1:] for part in parts] != [(width,), (), (width,), ()]:
        return "wrong_order"
    return None if all(isinstance(part, list) for part in parts) else "wrong_order"


def _cut_fault(parts: Any, case: Case, wanted: int) -> str | None:
    features, labels, _, _ = case
    train_features, train_labels, test_features, test_labels = parts
    if len(train_features) != len(train_labels) or len(test_features) != len(test_labels):
        return "uneven_cut"
    if any(row in train_features for row in test_features):
        return "overlap"
    if sorted(train_features + test_features) != sorted(features):
        return "rows_lost"
    for row, label in zip(train_features + test_features, train_labels + test_labels):
        if label != labels[features.index(row)]:
            return "labels_apart"
    if len(test_features) == wanted:
        return None
    return "sizes_swapped" if len(train_features) == wanted else "wrong_size"


def _test_part(split: Function, case: Case, seed: int) -> frozenset[tuple[str, str]]:
    """Each held-back row, as text, with its label."""
    features, labels, share, _ = case
    parts = try_case(split, (features, labels, share, seed)).value
    if _shape_fault(parts, len(features[0])):
        return frozenset()
    return frozenset(zip(map(str, parts[2]), parts[3]))


def _seed_fault(split: Function, case: Case) -> str | None:
    return "no_seed" if len({_test_part(split, case, case[-1]) for _ in range(8)}) > 1 else None


def _shuffle_fault(split: Function, case: Case, wanted: int) -> str | None:
    _, labels, _, _ = case
    small = len(labels) <= 5
    seen = {_test_part(split, case, seed) for seed in (_SEEDS if small else range(12))}
    if any(len(rows) != wanted for rows in seen):
        return "some_seeds_fail"
    if len(seen) == 1:
        held_back = {label for _, label in seen.pop()}
        at_an_end = held_back in (set(labels[:wanted]), set(labels[-wanted:]))
        return "not_shuffled" if at_an_end else "fixed_seed"
    return "partly_shuffled" if small and len(seen) < math.comb(len(labels), wanted) else None
