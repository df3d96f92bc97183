"""Slips of any function that returns a share from 0 to 1."""

from ...support.language import Message
from ..checker.slips import Slip

SLIPS_WITH_SHARES = [
    Slip(
        "percentage",
        Message("That is a percentage. Return a share from 0 to 1."),
        after=lambda share: 100 * share,
    ),
    Slip(
        "share_wrong",
        Message("That is the share of wrong predictions. Count the right ones."),
        after=lambda share: 1 - share,
    ),
    Slip(
        "zero_or_one",
        Message(
            "This gives 0 unless every prediction is right. Do you divide with `//`, which rounds "
            "down, or compare all the rows as one? Count the right rows, and divide with `/`."
        ),
        after=lambda share: share // 1,
    ),
]
NO_MEAN = Message(
    "You have True or False for each row. Now turn them into one share: `np.mean(...)`."
)
COUNT = Message(
    "That is the number of right predictions, not their share. Divide it by the number of "
    "predictions."
)
