"""Ask, in one refusal, about every cell among numbers that cannot be read without a guess."""

from ..support.errors import InputError
from ..support.language import tr
from . import Sheet
from .columns import Column
from .numeric import read_number
from .text import as_code, folded, quoted, where

MOST_SPELLINGS, MOST_LINES = 40, 50


def refuse_odd_cells(sheet: Sheet, columns: list[Column], can_replace: bool = True) -> None:
    odd = {column.name: column.odd for column in columns if column.odd is not None}
    marks = {column.name: column.decimal_mark for column in columns}
    if not odd:
        return
    # What is pasted takes the place of the last replace=, so it must hold that too.
    replace = {name: dict(own) for name, own in sheet.replacements.items() if own}
    lines = [tr("Some cells are not written like the other numbers in their column.")]
    for name, cells in odd.items():
        for spelling in cells.unique()[:MOST_SPELLINGS]:
            places = where(cells.index[cells == spelling], MOST_LINES)
            line = tr(
                "On {places}, the column {name} holds {spelling}.",
                places=places,
                name=quoted(name),
                spelling=quoted(spelling),
            )
            number = read_number(spelling)
            if number.mark in (".?", ",?") and not marks[name]:
                line += " " + tr(
                    "It may be {large:.0f} or {small:.3f}.",
                    large=number.value * 1000,
                    small=number.value,
                )
            lines.append(f"  {line}")
            replace.setdefault(name, {})[spelling] = 0 if folded(spelling) == "none" else None
        if (more := cells.nunique() - MOST_SPELLINGS) > 0:
            lines.append(
                "  " + tr("Other such spellings in {name}: {more:,}.", name=quoted(name), more=more)
            )
    if can_replace:
        lines += [
            tr(
                "Correct the file, or add the line below inside the brackets of Study or "
                "read_table. After each spelling, write the number that was meant, or Python's "
                "None for a missing value. A 0 is only a guess."
            ),
            f"    replace={as_code(replace)},",
        ]
    if can_replace and (features := [name for name in odd if name != sheet.label.name]):
        lines.append(
            tr(
                "To do without such a column, add its name to leave_out=, as in {features}.",
                features=as_code(features),
            )
        )
    raise InputError("\n".join([*lines, *map(str, sheet.notes)]))
