"""Leave out the rows that are not whole examples: remarks, totals and rows with gaps."""

import re

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..support.errors import InputError
from .words import columns_called, folded, listed, on_lines, quoted

Mask = NDArray[np.bool_]

SUMMARY_WORDS = {
    "sum": r"(sub|grand ?)?total[se]?|sum|summe|gesamt|somme|suma|итого|[合总總小][计計]",
    "mean": r"mean|average|avg|mittelwert|moyenne|media|promedio|平均值?",
    "median": "median",
    "min": "min|minimum",
    "max": "max|maximum",
    "std": r"sd|std|stdev|standard deviation",
    "count": "count",
}
SUMMARY = re.compile("|".join(rf"\b(?P<{name}>{words})\b" for name, words in SUMMARY_WORDS.items()))
LAST_ROWS = 10
MOST_SUMMARIES = 100  # more rows than this with one word are a class
FEWEST_SUMMED = 3


def rows_with_examples(
    cells: pd.DataFrame, numbers: pd.DataFrame, labels: "pd.Series[str]", notes: list[str]
) -> Mask:
    """False for remarks, units, repeated headers and totals."""
    has_number: Mask = numbers.notna().any(axis="columns").to_numpy()
    if not has_number.any():
        return ~has_number  # there are no features, which is refused later with the reason
    remarks = ~has_number
    if remarks.any():
        # A row of a known class is an example, with a gap or a typo that is dealt with later.
        remarks &= ~labels.isin(labels[has_number].dropna().unique()).to_numpy()
    if remarks.any():
        first = " ".join(map(str, cells[remarks].iloc[0].dropna()))
        notes.append(
            f"Left out {on_lines(cells.index[remarks])}, with no numbers: {quoted(first)}."
        )
    totals = _summary_lines(cells, numbers[has_number], labels, notes)
    if totals:
        notes.append(f"Left out {on_lines(totals)}: a total or other summary of the rows above.")
    return ~remarks & ~cells.index.isin(totals) if totals else ~remarks


def _summary_lines(
    cells: pd.DataFrame, numbers: pd.DataFrame, labels: "pd.Series[str]", notes: list[str]
) -> list[int]:
    """A word is not enough, since "Average" can be a class: the arithmetic must agree too."""
    claims = _claimed_summaries(cells, labels)
    claimed = sorted({line for _, lines in claims for line in lines})
    examples = numbers.drop(index=claimed, errors="ignore") if claimed else numbers
    found, doubted = set[int](), set[int]()
    for statistic, lines in claims:
        lines = [line for line in lines if line in numbers.index]
        overall = examples.agg(statistic)
        for line in lines:
            previous = max((other for other in claimed if other < line), default=0)
            group = examples.loc[previous:line]
            row = numbers.loc[[line]].iloc[0]
            in_group = len(group) > 1 and _roughly_equal(row, group.agg(statistic))
            if not in_group and not _roughly_equal(row, overall):
                if lines == [numbers.index[-1]]:
                    doubted.update(lines)
                break
        else:
            found.update(lines)

    # A last row that adds up exactly, and is alone in its class, is a total in any language.
    last = numbers.index[-1]
    is_alone = len(numbers) > FEWEST_SUMMED and (labels == labels[last]).sum() <= 1
    if is_alone and _agreement(numbers.iloc[-1], numbers.iloc[:-1].sum(), 1e-9) == 1:
        found.add(last)
    if is_alone and doubted - found:
        notes.append(
            f"Kept line {last}. It looks like a total or an average, but its numbers do not "
            "match the rows above. If it is not an example, delete it."
        )
    return sorted(found)


def _claimed_summaries(
    cells: pd.DataFrame, labels: "pd.Series[str]"
) -> list[tuple[str, list[int]]]:
    """For each label or late cell with a word like "total": the statistic, and its lines."""
    sizes = labels.value_counts()
    rare = sizes.index[sizes <= MOST_SUMMARIES][-MOST_SUMMARIES:]
    claims = [
        (statistic, labels.index[labels == label].tolist())
        for label in rare
        if (statistic := _statistic(label))
    ]
    ending = cells.tail(LAST_ROWS).drop(columns=labels.name).select_dtypes(exclude="number")
    for line, row in zip(ending.index, ending.to_numpy()):
        claims += [(statistic, [line]) for statistic in map(_statistic, row) if statistic]
    return claims


def _statistic(cell: object) -> str | None:
    found = SUMMARY.search(folded(str(cell)))
    return found.lastgroup if found else None


def _roughly_equal(row: "pd.Series[float]", expected: "pd.Series[float]") -> bool:
    """Whether most numbers agree, allowing for a spreadsheet that shows them rounded."""
    return any(_agreement(row, expected.round(places), 0.005) > 0.5 for places in (9, 2, 1))


def _agreement(row: "pd.Series[float]", expected: "pd.Series[float]", tolerance: float) -> float:
    """The share of a row's numbers that are as expected. Zeros prove nothing."""
    telling = row.notna() & ((row != 0) | (expected != 0))
    close = np.isclose(row[telling], expected[telling], rtol=tolerance, atol=0)
    return float(close.mean()) if len(close) else 0.0


def rows_without_gaps(numbers: pd.DataFrame, labels: "pd.Series[str]", notes: list[str]) -> Mask:
    complete: Mask = (numbers.notna().all(axis="columns") & labels.notna()).to_numpy()
    if complete.all():
        return complete
    counts = pd.concat([numbers.isna(), labels.isna()], axis="columns").sum()
    worst_first = counts[counts > 0].sort_values(ascending=False, kind="stable").index.tolist()
    advice = "To do without a column, list the others in features=[...]."
    if not complete.any():
        raise InputError(f"Every row has a gap, in {columns_called(worst_first)}. {advice}")
    lost = numbers.index[~complete]
    notes.append(
        f"Left out {len(lost)} of {len(labels)} rows ({on_lines(lost)}) for a gap in "
        f"{columns_called(worst_first)}." + f" {advice}" * (5 * len(lost) > len(labels))
    )
    left = set(labels[complete].unique())
    if gone := [label for label in labels.dropna().unique() if label not in left]:
        notes.append(f"That leaves no rows with the label {listed(gone)}.")
    return complete
