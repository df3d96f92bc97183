"""The sentence under each explorer, for what it found at one k."""

from collections.abc import Sequence

from .. import core
from ..plots.label_text import with_commas
from ..support.checks import Floats
from ..support.language import Message, tr

SCALE_NAMES: dict[str, str] = {
    "none": Message("none"),
    "max": Message("divide-by-max"),
    "minmax": Message("min-max"),
    "zscore": Message("z-score"),
}
DISTANCE_NAMES = {
    "manhattan": Message("Manhattan"),
    "euclidean": Message("Euclidean"),
    "minkowski": Message("Minkowski"),
    "chebyshev": Message("Chebyshev"),
}
MOST_IN_TALLY = 4  # classes
DRAWING = Message("Your drawing was made upright, centred and thick.")


def votes(
    ks: Sequence[int], labels: list[str], distances: Floats, row_names: list[str]
) -> dict[int, str]:
    """The vote at each k, from the rows in order of distance."""
    sentences = {}
    for k in ks:
        parts = [_vote(k, core.vote(labels[:k]))]
        if k < len(distances) and distances[k - 1] == distances[k]:
            parts.append(_equally_far(row_names[k - 1], row_names[k]))
        sentences[k] = " ".join(parts)
    return sentences


def _vote(k: int, votes: core.Votes) -> str:
    counts = [
        tr("{count} for {label}", count=count, label=label)
        for label, count in votes[:MOST_IN_TALLY]
    ]
    tally, winner = with_commas(counts + ["…"] * (len(votes) > MOST_IN_TALLY)), votes[0][0]
    if len(votes) > 1 and votes[0][1] == votes[1][1]:
        return tr(
            "With k = {k}, the vote is tied: {tally}. The nearest member decides: {winner}.",
            k=k,
            tally=tally,
            winner=winner,
        )
    return tr(
        "With k = {k}, the vote is {tally}. The prediction is {winner}.",
        k=k,
        tally=tally,
        winner=winner,
    )


def _equally_far(voter: str, other: str) -> str:
    return tr(
        "Rows {voter} and {other} are equally far: row {voter} votes, because it comes earlier in "
        "the data.",
        voter=voter,
        other=other,
    )


def map_score(k: int, scale: str, features: str, right: int, rows: int) -> str:
    if scale == "none":
        return tr(
            "With k = {k} and no scaling, using only {features}, {right:,} of the {rows:,} "
            "held-back rows are right: {accuracy:.1%}.",
            k=k,
            features=features,
            right=right,
            rows=rows,
            accuracy=right / rows,
        )
    return tr(
        "With k = {k} and {scale} scaling, using only {features}, {right:,} of the {rows:,} "
        "held-back rows are right: {accuracy:.1%}.",
        k=k,
        scale=SCALE_NAMES[scale],
        features=features,
        right=right,
        rows=rows,
        accuracy=right / rows,
    )


def accuracies(k: int, weighted: bool, features: str, training: float, validation: float) -> str:
    if weighted:
        return tr(
            "With k = {k} and weighted votes, using only {features}, training accuracy is "
            "{training:.1%} and validation accuracy is {validation:.1%}.",
            k=k,
            features=features,
            training=training,
            validation=validation,
        )
    return tr(
        "With k = {k} and equal votes, using only {features}, training accuracy is {training:.1%} "
        "and validation accuracy is {validation:.1%}.",
        k=k,
        features=features,
        training=training,
        validation=validation,
    )


def split_score(k: int, seed: int, metric: str, right: int, rows: int, scores: Floats) -> str:
    return tr(
        "With seed {seed}, k = {k} and the {metric} distance, {right} of the {rows} validation "
        "rows are right: {accuracy:.1%}. Over all {seeds} seeds, the score runs from {lowest:.1%} "
        "to {highest:.1%}.",
        seed=seed,
        k=k,
        metric=DISTANCE_NAMES[metric],
        right=right,
        rows=rows,
        accuracy=right / rows,
        seeds=len(scores),
        lowest=scores.min(),
        highest=scores.max(),
    )


def picked_digit(number: int, label: str) -> str:
    return tr("Test picture {number} has the label “{label}”.", number=number, label=label)


def moved_digit(number: int, label: str) -> str:
    return tr(
        "Test picture {number} has the label “{label}”, and has been moved.",
        number=number,
        label=label,
    )
