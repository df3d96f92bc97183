"""What a learner should know before believing a prediction."""

import pandas as pd

from ..dataset import Dataset
from ..support.display import say
from .page import quoted

FAR = 0.5  # of a feature's whole range. New rows often lie a little outside it


def say_doubts(queries: pd.DataFrame, train: Dataset) -> None:
    """Name the gaps that will be filled, and the values that no training row comes near."""
    if len(gaps := queries.columns[queries.isna().any()]):
        say(f"A gap was filled with the median of the training rows, in: {quoted(gaps)}.")
    low, high = train.features.min(), train.features.max()
    room = FAR * (high - low)
    if len(far := queries.columns[((queries < low - room) | (queries > high + room)).any()]):
        say(
            f"The query lies far outside the training rows in: {quoted(far)}. Check its units. "
            "kNN always answers, but here the answer means little."
        )
