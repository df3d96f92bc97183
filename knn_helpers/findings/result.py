"""What the test of any study says, whether it predicts classes or a number."""

from abc import abstractmethod
from collections.abc import Iterator

import numpy as np

from ..support.checks import Rows
from ..support.language import Message, tr
from ..tables.text import listed
from .overview import Overview
from .page import Page, Part, Stressed

FEWEST_TEST_ROWS = 5  # below this, an interval is too sure of a good score
ROUGH_ROWS = 30
NO_BETTER = Message("No better than the baseline.")
UNCLEAR = Message("Not clearly better than the baseline.")
COULD_BE_LUCK = Stressed(
    UNCLEAR, Message("kNN is ahead, but the interval includes the baseline: it could be luck.")
)
TOO_SMALL = Stressed(UNCLEAR, Message("kNN is ahead, but so small a test cannot rule out luck."))
TOO_GOOD = Stressed(
    Message("Too good to trust without a check."),
    Message(
        "The label may be easy to predict, or the test rows may be lucky ones. But is a column a "
        "result of the label? Then add it to leave_out=. Does one person or thing have several "
        "rows? Then give the column that names them as groups=. If neither is so, report the "
        "score, and say what you checked."
    ),
)
BETTER = Stressed(
    Message("Better than the baseline."),
    Message(
        "Even the worse end of the interval is better. The score may still be too good if you "
        "know a feature only after the label, or if one person or thing has both training rows "
        "and test rows. A study cannot always see this."
    ),
)


class StudyResult(Page):
    """`rows` is the number of test rows."""

    def __init__(self, overview: Overview, rows: Rows) -> None:
        self._overview, self.rows = overview, len(rows)
        groups = overview.groups.numbers
        self._groups = np.unique(rows if groups is None else groups[rows], return_inverse=True)[1]
        # Rows of one group do well or badly together, so they are less evidence (Kish's rule).
        self._evidence = round(self.rows**2 / float((np.bincount(self._groups) ** 2).sum()))

    @property
    def verdict(self) -> str:
        """The result in words."""
        return str(self._verdict())

    @abstractmethod
    def _verdict(self) -> Stressed: ...

    @abstractmethod
    def _score(self) -> Iterator[Part]:
        """The score, the baseline and the interval."""

    @abstractmethod
    def _mistakes(self) -> Iterator[Part]: ...

    def _parts(self) -> Iterator[Part]:
        overview = self._overview
        yield from overview.opening(Message('The test of {source}: predicting "{label}"'))
        yield from self._score()
        if self._evidence < self.rows:
            yield tr(
                "Rows that were kept on one side of the split tend to be right or wrong "
                "together, so the interval counts the test rows as only {count:,}.",
                count=self._evidence,
            )
        yield self._verdict()
        if self._evidence < ROUGH_ROWS:
            yield tr(
                "With so few test rows, luck plays a large part. More rows would tell you more."
            )
        yield from overview.warnings()
        used = [column.name for column in overview.reading.used]
        yield tr(
            "The model has k = {k}, min-max scaling, and {training:,} training rows (seed "
            "{seed}). Its columns: {used}.",
            k=overview.k,
            training=len(overview.train),
            seed=overview.seed,
            used=listed(used),
        )
        yield from self._mistakes()
