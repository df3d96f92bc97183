"""Sentences, tables and pictures in order: HTML in a notebook, and plain text anywhere else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from math import floor, inf, log10
from typing import Any

import pandas as pd

from ..support.display import escape
from ..tables.text import width


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Stressed:
    """A paragraph whose first sentence is bold."""

    first: str
    rest: str = ""

    def __str__(self) -> str:
        return f"{self.first} {self.rest}".strip()


Picture = Callable[[Any], None]  # is given `plots`, which is slow to load
Text = str | Heading | Stressed | pd.DataFrame
Part = Text | Picture


class Page(ABC):
    @abstractmethod
    def _parts(self) -> Iterator[Part]: ...

    def __repr__(self) -> str:
        return _as_text(part for part in self._parts() if not callable(part))

    def _ipython_display_(self) -> None:
        from IPython.display import display

        from .. import plots

        for are_pictures, run in groupby(self._parts(), callable):
            parts: list[Any] = list(run)
            if are_pictures:
                for draw in parts:
                    draw(plots)
            else:
                html = "".join(map(_as_html, parts))
                display({"text/html": html, "text/plain": _as_text(parts)}, raw=True)


def percent(share: float) -> str:
    """A share to one decimal place. Only all is 100%, and only none is 0%.

    >>> percent(0.99999), percent(1)
    ('99.9%', '100.0%')
    """
    return f"{share if share in (0, 1) else min(max(share, 0.001), 0.999):.1%}"


def amount(value: float, labels: "pd.Series[float]") -> str:
    """A number in the labels' unit, with enough digits to tell them apart. Only zero is 0.

    >>> rents = pd.Series([400, 900])
    >>> amount(1234.56, rents), amount(0.0123, rents), amount(36.649, pd.Series([36.1, 39.0]))
    ('1235', '0.012', '36.65')
    """
    sizes = [(float(labels.std(ddof=0)), 2), (abs(value), 1)]
    places = [more - floor(log10(size)) for size, more in sizes if 0 < size < inf]
    return f"{value:.{min(max([0, *places]), 12)}f}"


def _as_text(parts: Iterable[Text]) -> str:
    lines: list[str] = []
    for part in parts:
        if isinstance(part, pd.DataFrame):
            rows = _cells(part)
            widths = [max(map(width, column)) for column in zip(*rows)]
            lines += ["  " + "  ".join(map(_padded, row, widths)).rstrip() for row in rows]
        else:
            lines.append(f"\n{part.text}" if isinstance(part, Heading) else str(part))
    return "\n".join(lines).strip()


def _padded(cell: str, room: int) -> str:
    return cell + " " * (room - width(cell))


def _as_html(part: Text) -> str:
    if isinstance(part, pd.DataFrame):
        header, *rows = _cells(part)
        body = "".join(_as_row(row, "td") for row in rows)
        return f"<table><thead>{_as_row(header, 'th')}</thead><tbody>{body}</tbody></table>"
    if isinstance(part, Heading):  # not <h3>, which would join the notebook's table of contents
        return f'<p style="font-size: 1.2em"><b>{escape(part.text)}</b></p>'
    if isinstance(part, Stressed):
        return f"<p><b>{escape(part.first)}</b> {escape(part.rest)}</p>"
    return f"<p>{escape(part)}</p>"


def _as_row(cells: list[str], tag: str) -> str:
    inside = "".join(f'<{tag} style="text-align: left">{escape(cell)}</{tag}>' for cell in cells)
    return f"<tr>{inside}</tr>"


def _cells(table: pd.DataFrame) -> list[list[str]]:
    return [list(map(str, row)) for row in [list(table), *table.to_numpy(object).tolist()]]
