"""Say what became of each column."""

from collections import defaultdict
from enum import Enum

from ..groups import Groups
from ..support.language import Message, tr, tr_plural
from ..support.notes import on_duplicates
from ..tables import Sheet
from ..tables.columns import Column
from ..tables.text import as_code, listed, quoted

MOST_NOTES = 20


class LeftOut(Enum):
    ASKED = Message("Left out, as you asked.")
    GROUPS = Message("Not a feature, since groups= names it.")
    PEOPLE = Message("Left out, since its name suggests that it says whose row it is.")
    IDS = Message("Left out, since it looks like row numbers, ids or names.")
    TEXT = Message("Left out for having too many different words, as names and free text do.")
    DATES = Message("Left out, since it looks like dates or times.")
    UNIX_TIMES = Message(
        "Left out, since its name and the size of its numbers suggest dates or times, counted "
        "from 1970 (Unix time)."
    )
    EMPTY = Message("Left out, since more than half of it is missing.")
    CONSTANT = Message("Left out as the same in every row.")
    REPEATS_LABEL = Message(
        "Left out, since it may give the label away: its value shows the class."
    )
    MULTIPLE_OF_LABEL = Message(
        "Left out, since it is the label times a fixed number, as another unit is."
    )
    FOLLOW_UP = Message("Left out, since it may give the label away: a whole class has no value.")


def notes_on_column(column: Column, left_out: dict[str, LeftOut]) -> list[Message]:
    """Sentences on a column. Plain numbers need none."""
    notes = [note.as_message() for note in column.notes]
    if column.name in left_out:
        return [left_out[column.name].value]
    if column.choices:
        return [Message("Each choice became a feature: 1 if a row ticked it, or else 0."), *notes]
    if len(column.features) < len(column.words):
        return [Message("The two words became the 0 and 1 of one feature."), *notes]
    if column.words:
        return [Message("Each word became a feature: 1 if a row has that word, or else 0."), *notes]
    return notes


def how_to_overrule(sheet: Sheet, left_out: dict[str, LeftOut]) -> list[str]:
    if not set(left_out.values()) - {LeftOut.ASKED, LeftOut.GROUPS}:
        return []
    used = [name for name in sheet.columns if name not in left_out]
    names = as_code(used) if len(used) <= MOST_NOTES else "[...]"
    return [tr("To use a column that was left out, add its name to features={names}.", names=names)]


def notes_on(sheet: Sheet, left_out: dict[str, LeftOut]) -> list[str]:
    """All that was left out, merged or assumed. Columns with the same sentence share a note."""
    columns_of = defaultdict(
        list, {note.as_message(): [sheet.label.name] for note in sheet.label.notes}
    )
    for name, column in sheet.columns.items():
        for sentence in (
            [] if left_out.get(name) is LeftOut.ASKED else notes_on_column(column, left_out)
        ):
            columns_of[sentence].append(name)
    notes = [
        tr_plural(
            "Column {names}: {fact}",
            "Columns {names}: {fact}",
            len(names),
            names=listed(names),
            fact=fact,
        )
        for fact, names in columns_of.items()
    ]
    if len(notes) > MOST_NOTES:
        notes[MOST_NOTES:] = [tr("There are more such notes. A Study shows every column.")]
    return [*map(str, sheet.notes), *notes, *how_to_overrule(sheet, left_out)]


def notes_on_groups(groups: Groups) -> list[str]:
    notes = [] if groups.duplicates is None else [on_duplicates(groups.duplicates)]
    if groups.name and not groups.are_too_few:
        notes.append(
            tr(
                "Rows with the same {name} stay on one side of every split and fold. If they come "
                "from one person or thing, kNN then cannot score by recognising it. If each row "
                "stands alone, use groups=False.",
                name=quoted(groups.name),
            )
        )
    return notes
