"""Choose which rows to hold back: one random split, or the folds of a cross-validation."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from .support import checks
from .support.checks import Labels, Rows
from .support.errors import InputError


def split_rows(labels: Labels, test_size: float, seed: int, stratify: bool) -> tuple[Rows, Rows]:
    """The row numbers of a training part and a test part, each in shuffled order."""
    test_rows = _test_count(test_size, len(labels))
    shuffled = checks.as_generator(seed).permutation(len(labels))
    if not stratify:
        return shuffled[test_rows:], shuffled[:test_rows]
    # Classes are numbered as they are met, so their names cannot change the split.
    classes = pd.factorize(labels[shuffled])[0]
    sizes = np.bincount(classes)
    place_in_class = np.empty_like(classes)
    by_class = np.argsort(classes, kind="stable")
    place_in_class[by_class] = np.arange(len(labels)) - np.repeat(sizes.cumsum() - sizes, sizes)
    held = place_in_class < _fair_shares(sizes, test_rows)[classes]
    return shuffled[~held], shuffled[held]


def fold_numbers(labels: Any, folds: int = 5, seed: int = 0) -> Rows:
    """The fold of each row. Rows are dealt out like cards, class by class, so folds are alike."""
    labels = checks.as_labels(labels)
    if not checks.is_whole(folds) or not 2 <= folds <= len(labels):
        raise InputError(
            f"folds = {folds!r} will not work: use a whole number from 2 to {len(labels)}, "
            "the number of rows."
        )
    shuffled = checks.as_generator(seed).permutation(len(labels))
    deck = shuffled[np.argsort(pd.factorize(labels[shuffled])[0], kind="stable")]
    fold_of_row = np.empty_like(deck)
    fold_of_row[deck] = np.arange(len(deck)) % folds
    return fold_of_row


def _test_count(test_size: Any, rows: int) -> int:
    if rows < 2:
        raise InputError(f"A split needs at least two rows, and this table has {rows}.")
    if checks.is_whole(test_size) and 0 < test_size < rows:
        return int(test_size)
    if isinstance(test_size, Real) and 0 < float(test_size) < 1:
        return min(max(round(float(test_size) * rows), 1), rows - 1)
    raise InputError(
        f"test_size = {test_size!r} will not work: use a share between 0 and 1, such as 0.2, "
        f"or a number of rows from 1 to {rows - 1}."
    )


def _fair_shares(sizes: Rows, test_rows: int) -> Rows:
    """How many test rows each class gives: its share, but never its last row."""
    spare = sizes - 1
    if not spare.any():
        raise InputError(
            "Every row has a label of its own, so no class can be in both parts. "
            "Check that the labels are classes, not names or measurements."
        )
    exact = sizes * test_rows / sizes.sum()
    shares: Rows = np.minimum(exact.astype(np.intp), spare)
    while (short := min(test_rows, spare.sum()) - shares.sum()) > 0:
        open_classes = np.flatnonzero(shares < spare)
        most_owed = np.argsort((shares - exact)[open_classes], kind="stable")
        shares[open_classes[most_owed[:short]]] += 1
    return shares
