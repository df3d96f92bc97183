"""Many votes at once, by the rule of `core.vote`. Classes are numbers here: 0, 1, 2, ..."""

import numpy as np
from numpy.typing import NDArray

from ..support.checks import Floats, Rows

WEIGHTS = ("uniform", "distance")


def vote_weights(distances: Floats, weights: str) -> Floats:
    """What each neighbour's vote is worth: 1, or 1 / distance.

    Exact matches cannot be weighed that way, so where there are any, they alone vote.

    >>> vote_weights(np.array([[0.5, 2.0], [0.0, 2.0]]), "distance").tolist()
    [[2.0, 0.5], [1.0, 0.0]]
    """
    if weights == "uniform":
        return np.broadcast_to(1.0, distances.shape)
    exact = distances == 0
    return np.where(exact[:, :1], exact, 1 / np.maximum(distances, 1e-300))


def count_votes(classes: Rows, weights: Floats, class_count: int) -> Floats:
    """The votes, of shape (queries, classes)."""
    boxes = _ballot_boxes(classes, class_count)
    votes = np.bincount(boxes.ravel(), weights.ravel(), len(classes) * class_count)
    return votes.astype(float, copy=False).reshape(-1, class_count)


def final_vote(classes: Rows, weights: Floats, class_count: int) -> Rows:
    """Each query's winner.

    >>> final_vote(np.array([[1, 0, 0, 1]]), np.ones((1, 4)), 2).tolist()
    [1]
    """
    boxes = _ballot_boxes(classes, class_count)
    votes = count_votes(classes, weights, class_count).take(boxes)
    return _class_of(_standings(boxes, votes).max(axis=1, keepdims=True), classes)[:, 0]


def running_vote(classes: Rows, weights: Floats, class_count: int) -> Rows:
    """Who leads after each neighbour is counted in. So one search answers for every smaller k.

    >>> running_vote(np.array([[1, 0, 0, 1]]), np.ones((1, 4)), 2).tolist()
    [[1, 1, 0, 1]]
    """
    boxes = _ballot_boxes(classes, class_count)
    totals, votes = np.zeros(len(classes) * class_count), np.empty(classes.shape)
    for place, box in enumerate(boxes.T):
        totals[box] = votes[:, place] = totals[box] + weights[:, place]
    # Votes only rise, so the best standing so far is the leader's.
    leaders = _class_of(np.maximum.accumulate(_standings(boxes, votes), axis=1), classes)
    return leaders.astype(np.min_scalar_type(class_count))


def _ballot_boxes(classes: Rows, class_count: int) -> Rows:
    """Where each vote goes in a flat array that has one box for each query and class."""
    return classes + class_count * np.arange(len(classes))[:, None]


def _standings(boxes: Rows, votes: Floats) -> NDArray[np.complex128]:
    """The rule: more votes win, and then the nearer member. NumPy ranks complex numbers so."""
    nearest_member = np.full(boxes.max() + 1, boxes.size)
    np.minimum.at(nearest_member, boxes.ravel(), np.arange(boxes.size))
    standings = votes.astype(complex)
    standings.imag = (-nearest_member).take(boxes)
    return standings


def _class_of(standings: NDArray[np.complex128], classes: Rows) -> Rows:
    return classes.take(-standings.imag.astype(np.intp))
