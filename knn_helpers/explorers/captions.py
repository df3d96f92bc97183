"""The sentence under each explorer, for what it found at one k."""

from collections.abc import Sequence

from .. import core
from ..support.checks import Floats

SCALE_NAMES = {"none": "none", "max": "divide-by-max", "minmax": "min-max", "zscore": "z-score"}
MOST_IN_TALLY = 4  # classes
DRAWING = "Your drawing was made upright, centred and thick."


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
    counts = [f"{count} for {label}" for label, count in votes[:MOST_IN_TALLY]]
    tally, winner = ", ".join(counts + ["…"] * (len(votes) > MOST_IN_TALLY)), votes[0][0]
    if len(votes) > 1 and votes[0][1] == votes[1][1]:
        return f"With k = {k}, the vote is tied: {tally}. The nearest member decides: {winner}."
    return f"With k = {k}, the vote is {tally}. The prediction is {winner}."


def _equally_far(voter: str, other: str) -> str:
    return (
        f"Rows {voter} and {other} are equally far: "
        f"row {voter} votes, because it comes earlier in the data."
    )


def map_score(k: int, scale: str, features: str, right: int, rows: int) -> str:
    if scale == "none":
        return (
            f"With k = {k} and no scaling, using only {features}, "
            f"{right:,} of the {rows:,} held-back rows are right: {right / rows:.1%}."
        )
    return (
        f"With k = {k} and {SCALE_NAMES[scale]} scaling, using only {features}, "
        f"{right:,} of the {rows:,} held-back rows are right: {right / rows:.1%}."
    )


def accuracies(k: int, weighted: bool, features: str, training: float, validation: float) -> str:
    if weighted:
        return (
            f"With k = {k} and weighted votes, using only {features}, "
            f"training accuracy is {training:.1%} and validation accuracy is {validation:.1%}."
        )
    return (
        f"With k = {k} and equal votes, using only {features}, "
        f"training accuracy is {training:.1%} and validation accuracy is {validation:.1%}."
    )


def split_score(k: int, seed: int, metric: str, right: int, rows: int, scores: Floats) -> str:
    return (
        f"With seed {seed}, k = {k} and the {metric.capitalize()} distance, "
        f"{right} of the {rows} validation rows are right: {right / rows:.1%}. "
        f"Over all {len(scores)} seeds, "
        f"the score runs from {scores.min():.1%} to {scores.max():.1%}."
    )


def picked_digit(number: int, label: str) -> str:
    return f"Test picture {number} has the label “{label}”."


def moved_digit(number: int, label: str) -> str:
    return f"Test picture {number} has the label “{label}”, and has been moved."
