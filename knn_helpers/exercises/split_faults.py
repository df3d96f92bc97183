"""Many different splits are right, so the split exercise is judged by what must hold for all."""

from typing import Any

import numpy as np

from .learner_code import Case, Function, run


def find_split_fault(split: Function, case: Case) -> str | None:
    """What is wrong with the split of this case, in which every row and label is different."""
    features, labels, test_share, seed = case
    parts = run(split, case).value
    if fault := _shape_fault(parts, len(features[0])):
        return fault
    train_features, train_labels, test_features, test_labels = parts
    if len(train_features) != len(train_labels) or len(test_features) != len(test_labels):
        return "A part has more rows than labels, or fewer. Cut both at the same place."
    if any(row in train_features for row in test_features):
        return "Some rows are in both parts. Shuffle once, and cut that one order in two."
    if sorted(train_features + test_features) != sorted(features):
        return "Some rows are lost, repeated or changed. Each must be in exactly one part, once."
    for row, label in zip(train_features + test_features, train_labels + test_labels):
        if label != labels[features.index(row)]:
            return "The labels were shuffled apart from their rows. Use one order for both."
    wanted = round(len(features) * test_share)
    if len(train_features) == wanted != len(test_features):
        return "The two sizes are swapped. `test_share` is the share for the test part."
    if len(test_features) != wanted:
        return f"The test part has {len(test_features)} rows, but `test_share` asks for {wanted}."

    def test_rows(seed: int) -> str:
        return str(sorted(run(split, (features, labels, test_share, seed)).value[2]))

    if len({test_rows(seed) for _ in range(8)}) > 1:
        return "The same seed gave different splits. Give `seed` to `np.random.default_rng`."
    if len({test_rows(other) for other in range(12)}) > 1:
        return None
    if test_features in (features[:wanted], features[-wanted:]):
        return "The rows are not shuffled. Cut a random order of the rows, not the table itself."
    return "Every seed gives the same split. Use the argument `seed`, not a fixed number."


def _shape_fault(parts: Any, width: int) -> str | None:
    order = "`train_features, train_labels, test_features, test_labels`"
    if not isinstance(parts, list | tuple) or len(parts) != 4:
        return f"Return four things: {order}."
    if any(isinstance(part, list) and not part for part in parts):
        return "One part is empty. The test part needs `round(len(labels) * test_share)` rows."
    if [np.shape(part)[1:] for part in parts] != [(width,), (), (width,), ()]:
        return f"Return two tables and their labels in this order: {order}."
    return None
