"""Choose which rows to hold back: one random split, or the folds of a cross-validation."""

from numbers import Real
from typing import Any

import numpy as np

from .duplicates import named_groups
from .support import checks
from .support.checks import Labels, Rows
from .support.errors import InputError
from .support.language import tr
from .support.numbering import number_as_met


def split_rows(
    labels: Labels, test_size: float, seed: int, stratify: bool, groups: Rows | None = None
) -> tuple[Rows, Rows]:
    """The row numbers of a training part and a test part, each in shuffled order.

    Rows with the same number in `groups` land in the same part, whose size is then only close.
    """
    test_rows = _test_count(test_size, len(labels))
    shuffled = checks.as_generator(seed).permutation(len(labels))
    # Classes are numbered as they are met, so their names cannot change the split.
    classes = number_as_met(labels[shuffled])[0] if stratify else np.zeros_like(shuffled)
    if groups is None:
        place_in_class = np.empty_like(classes)
        sizes, by_class = np.bincount(classes), np.argsort(classes, kind="stable")
        place_in_class[by_class] = np.arange(len(labels)) - np.repeat(sizes.cumsum() - sizes, sizes)
        held = place_in_class < _fair_shares(sizes, test_rows)[classes]
    else:
        groups = groups[shuffled]
        held = np.isin(groups, _groups_to_hold(classes, groups, test_rows / len(labels), seed))
    return shuffled[~held], shuffled[held]


def fold_numbers(
    labels: Any, folds: int = 5, seed: int = 0, groups: Any = None, stratify: bool = True
) -> Rows:
    """The fold of each row. Rows are dealt out like cards, class by class, so folds are alike.

    Rows with the same value in `groups` are dealt as one card. Fewer cards give fewer folds.
    Labels that are measurements have no classes, so they need `stratify=False`.
    """
    checks.check_same_order(labels, groups)
    labels = checks.as_labels(labels)
    if not checks.is_whole(folds) or not 2 <= folds <= len(labels):
        raise InputError(
            tr(
                "folds = {folds!r} will not work: use a whole number from 2 to {rows}, the number "
                "of rows.",
                folds=folds,
                rows=len(labels),
            )
        )
    if not stratify:
        labels = np.zeros(len(labels), dtype=int)
    if (groups := named_groups(groups, len(labels))) is not None:
        cards = _class_of_each_group(number_as_met(labels)[0], groups)
        return fold_numbers(cards, min(folds, len(cards)), seed)[groups]
    shuffled = checks.as_generator(seed).permutation(len(labels))
    deck = shuffled[np.argsort(number_as_met(labels[shuffled])[0], kind="stable")]
    fold_of_row = np.empty_like(deck)
    fold_of_row[deck] = np.arange(len(deck)) % folds
    return fold_of_row


def _test_count(test_size: Any, rows: int) -> int:
    if rows < 2:
        raise InputError(
            tr("A split needs at least two rows, and this table has {rows}.", rows=rows)
        )
    if checks.is_whole(test_size) and 0 < test_size < rows:
        return int(test_size)
    if isinstance(test_size, Real) and 0 < float(test_size) < 1:
        return min(max(round(float(test_size) * rows), 1), rows - 1)
    raise InputError(
        tr(
            "test_size = {test_size!r} will not work: use a share between 0 and 1, such as 0.2, "
            "or a number of rows from 1 to {most}.",
            test_size=test_size,
            most=rows - 1,
        )
    )


def _fair_shares(sizes: Rows, test_rows: int) -> Rows:
    """How many test rows each class gives: its share, but never its last row."""
    spare = sizes - 1
    if not spare.any():
        raise InputError(
            tr(
                "Every row has a label of its own, so no class can be in both parts. Check that "
                "the labels are classes, not names or measurements."
            )
        )
    exact = sizes * float(test_rows) / sizes.sum()
    shares: Rows = np.minimum(exact.astype(np.intp), spare)
    while (short := min(test_rows, spare.sum()) - shares.sum()) > 0:
        open_classes = np.flatnonzero(shares < spare)
        most_owed = np.argsort((shares - exact)[open_classes], kind="stable")
        shares[open_classes[most_owed[:short]]] += 1
    return shares


def _class_of_each_group(classes: Rows, groups: Rows) -> Rows:
    """A group with several labels counts as the rarest, which most needs a fair deal."""
    rarest_first = np.argsort(np.bincount(classes)[classes], kind="stable")
    first_rows = np.unique(groups[rarest_first], return_index=True)[1]
    if len(first_rows) == len(np.unique(classes[rarest_first[first_rows]])):
        raise InputError(
            tr(
                "Rows that are identical, or in one group, must stay together, and no class has a "
                "second group to hold back. Add rows that differ."
            )
        )
    return classes[rarest_first[first_rows]]


def _groups_to_hold(classes: Rows, groups: Rows, share: float, seed: int) -> Rows:
    """Split the groups as if each were one row."""
    _, held = split_rows(_class_of_each_group(classes, groups), share, seed, stratify=True)
    # A group that is larger than the whole test part would drown the other rows in it.
    fits = np.bincount(groups)[held] <= share * len(groups)
    return held[fits] if fits.any() else held
