"""Many votes at once, by the rule of `core.vote`. Classes are numbers here: 0, 1, 2, ..."""

import numpy as np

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


def final_vote(classes: Rows, weights: Floats, class_count: int) -> tuple[Rows, Floats]:
    """Each query's winner, and the votes, of shape (queries, classes).

    >>> final_vote(np.array([[1, 0, 0, 1]]), np.ones((1, 4)), 2)[0].tolist()
    [1]
    """
    queries = np.arange(len(classes))
    # One ballot box for each query and class, all in one flat array.
    boxes = classes + class_count * queries[:, None]
    votes = np.bincount(boxes.ravel(), weights.ravel(), len(classes) * class_count)
    # argmax takes the first of equals, which is the nearest member of a tied class.
    winners = classes[queries, votes[boxes].argmax(axis=1)]
    return winners, votes.astype(float, copy=False).reshape(-1, class_count)


def running_vote(classes: Rows, weights: Floats, class_count: int) -> tuple[Rows, Floats]:
    """Count the neighbours in one by one, nearest first, noting who leads after each.

    So one search answers for every smaller k too. Returns the winners, of shape (k, queries),
    and the final votes, of shape (queries, classes).

    >>> running_vote(np.array([[1, 0, 0, 1]]), np.ones((1, 4)), 2)[0].ravel().tolist()
    [1, 1, 0, 1]
    """
    queries, k = classes.shape
    first_box = class_count * np.arange(queries)
    boxes = np.ascontiguousarray(classes.T) + first_box
    votes = np.zeros(queries * class_count)
    nearest_member = np.empty(queries * class_count, dtype=np.intp)
    for place in reversed(range(k)):
        nearest_member[boxes[place]] = place

    leaders = np.empty_like(boxes)
    leader = boxes[0]
    for place, box in enumerate(boxes):
        to_beat = votes[leader]
        votes[box] = total = votes[box] + weights[:, place]
        nearer = nearest_member[box] < nearest_member[leader]
        leaders[place] = leader = np.where(
            (total > to_beat) | ((total == to_beat) & nearer), box, leader
        )
    return leaders - first_box, votes.reshape(queries, class_count)
