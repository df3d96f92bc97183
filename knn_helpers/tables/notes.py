"""What the reader met in a table, and the sentence for each such thing."""

from enum import Enum
from typing import Any

import pandas as pd

from ..support.language import Message
from .text import listed, quoted, where


class NoteKind(Enum):
    ENCODING = Message(
        "The file's encoding was guessed to be {encoding}, which gives {words}. If that looks "
        'wrong, add the right one, such as encoding="cp1252", "gbk" or "big5".'
    )
    SHEETS = Message(
        "The workbook has the sheets {sheets}. Only {sheet} was read. To read another, save it as "
        "a file of its own."
    )
    FORMULAS = Message(
        "The workbook has formulas with no saved value, which were read as empty or as 0. Open it "
        "in a spreadsheet program, and save it again."
    )
    TITLES = Message("Left out {lines}, above the table.")
    NO_HEADER = Message(
        'The file has no header, so its columns are called "column 0", "column 1" and so on.'
    )
    SPACES = Message("Spaces were taken to separate values, as in {cells}.")
    SHORT_ROWS = Message(
        "There are fewer values than names on {lines}. The last columns were taken to be the "
        "empty ones. If they are not, write ? in the place of each missing value."
    )
    SAME_NAMES = Message(
        'Some columns have the same name, so the later ones end in "(2)" and so on.'
    )
    NOT_REPLACED = Message("replace= found no cell that holds exactly {spellings}.")
    NO_LABEL = Message("Left out {lines}, with no label.")
    NO_EXAMPLES = Message("Left out {lines}: units, a remark, a total or a mean.")
    ALONE = Message(
        "Kept {lines}, though no other row has the label {labels}. Check that it is no typo, "
        "total or remark."
    )
    INCOMPLETE = Message(
        "Left out {count} of {rows} rows ({lines}) for a missing value in {columns}. A Study "
        "keeps such rows."
    )
    LOST_CLASSES = Message("That leaves no rows with the label {labels}.")
    NUMBER_CLASSES = Message(
        "Each of its {count} numbers is a class of its own, not a point on a scale. To predict a "
        "number instead, use regression=True."
    )
    MEASUREMENT = Message(
        "Taken as a number to predict. If its values are classes, use regression=False."
    )
    NA_IS_A_WORD = Message('"NA" was taken as a word, since the other words are codes like it.')
    MISSING = Message("Taken as missing: {spellings}.")
    MERGED = Message("These spellings were taken as the same: {spellings}.")
    APART = Message("{spellings} were kept apart. If they are one answer, join them with replace=.")
    UNIT = Message("{unit} was taken as a unit.")
    THOUSANDS = Message("{spelling} was read as {number}.")


class Note:
    """One thing that was seen, with its facts. `str` words it."""

    def __init__(self, kind: NoteKind, **facts: Any) -> None:
        self.kind, self.facts = kind, facts

    def as_message(self) -> Message:
        facts = {name: _worded(fact) for name, fact in self.facts.items()}
        return Message(self.kind.value.english, **facts)

    def __str__(self) -> str:
        return str(self.as_message())


def _worded(fact: Any) -> str:
    if isinstance(fact, pd.Index):
        return where(fact)
    if isinstance(fact, list):
        return listed(fact)
    return quoted(fact) if isinstance(fact, str) else str(fact)
