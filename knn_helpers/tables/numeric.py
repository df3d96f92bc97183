"""Read a number as people write it: 1.5, 1,5, 1,040.5, 1 040,5, $5 or 21 cm."""

import re
from math import nan
from typing import NamedTuple

from .spellings import MISSING

# Among words, these could be answers. "none" is not here, since it may mean zero.
MISSING_NUMBER = {mark.lower() for mark in MISSING} | {"n.a.", "unknown", "missing", "--", *".–—"}
PLAIN_SIGNS = str.maketrans("０１２３４５６７８９．％−－\u00a0\u202f\u2009", "0123456789.%--   ")
GROUPED = r"[1-9]\d?\d?(?:[{0} '’]\d\d)*(?:[{0} '’]\d\d\d)+".format
FORMS = {  # by the decimal mark that they show. The mark in 1.234 may also stand for thousands
    ".?": r"[1-9]\d?\d?\.\d\d\d$",
    ",?": r"[1-9]\d?\d?,\d\d\d$",
    "": rf"\d+|{GROUPED('')}",
    ".": rf"\d+\.\d*|\.\d+|{GROUPED(',')}(?:\.\d*)?",
    ",": rf"\d*,\d+|{GROUPED('.')}(?:,\d+)?",
}
NUMBER = re.compile(rf"[-+]?(?:({')|('.join(FORMS.values())}))(?:[eE][-+]?\d+)?")
UNIT = re.compile(
    r"^(?:[A-Z]{0,2}\$|[€£¥￥₹]) ?|(?<=^-)[$€£¥₹]|(?<=\d) ?(?:[%$€£¥₹°℃″]|[^\W\d_])[^\d\s]{0,9}$"
)


class Number(NamedTuple):
    value: float  # a mark in doubt is taken as a decimal mark so far
    unit: str | None  # "" for a bare number, and None for what is no number
    mark: str

    def value_with(self, decimal_mark: str) -> float:
        """1,234 is about one or about a thousand, by the decimal mark. With none, it is NaN."""
        if self.mark not in (".?", ",?") or self.mark[0] == decimal_mark:
            return self.value
        return round(self.value * 1000) if decimal_mark else nan


def read_number(cell: object) -> Number:
    if isinstance(cell, float):
        return Number(cell, "", "")
    text = str(cell).translate(PLAIN_SIGNS).strip()
    unit = UNIT.search(text)
    if not (match := NUMBER.fullmatch(UNIT.sub("", text, count=1) if unit else text)):
        return Number(nan, None, "")
    mark = list(FORMS)[(match.lastindex or 0) - 1]
    digits = match[0].replace(".", "").replace(",", ".") if "," in mark else match[0]
    return Number(float(re.sub("[, '’]", "", digits)), unit[0].strip() if unit else "", mark)


def is_number(cell: object) -> bool:
    return read_number(cell).unit is not None
