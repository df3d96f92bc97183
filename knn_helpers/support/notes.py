"""Sentences about what a split or a cross-validation met."""

from collections.abc import Iterable
from typing import Any

from .checks import Rows
from .language import Message


def on_duplicates(groups: Rows) -> str:
    """For the groups that `duplicate_groups` gave."""
    rows = len(groups)
    duplicates = rows - 1 - groups.max()
    return Message(
        "{duplicates:,} of the {rows:,} rows repeat the features of an earlier row, far more than "
        "chance explains. All are kept, but identical rows stay on one side of every split and "
        "fold, so that no row is tested on its own copy.",
        duplicates=duplicates,
        rows=rows,
    )


def on_classes_of_one_row(classes: Iterable[Any]) -> str:
    names = ", ".join(f'"{label}"' for label in classes)
    return Message(
        "A class with only one row cannot be both learnt and tested, so that row stays in the "
        "training set, and the test score says nothing about it: {names}.",
        names=names,
    )
