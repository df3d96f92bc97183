"""Decide whether a column says whose row it is."""

import re

import numpy as np
import pandas as pd

from ..duplicates import FEWEST_DUPLICATES
from ..tables.columns import Column
from ..tables.labels import Label
from ..tables.spellings import NO_YES
from ..tables.text import folded
from .choosing import MANY_ROWS, name_words

PERSON = "patient|student|pupil|participant|respondent|person|child|athlete"
ROLE = "subject|player|customer|user"  # over words, these may hold kinds, such as school subjects
# These are matched against a name's words. Only a name can be sure of just two people.
NAME = re.compile(
    rf"(.*your )?((first|last|full|player|user|{PERSON})( s)? ?)?name( of ({PERSON}))?"
    "|.*(姓名|你的名字)"
)
WHO = re.compile(rf"({PERSON}|{ROLE}) ?(id|no|nr|number|code|#)|{PERSON}|id|who|.*[学學][号號]")
FEWEST_GROUPS, GROUPS_A_CLASS = 5, 3  # fewer values are more likely kinds, such as grades A to D
AGREEING = 0.8  # of the way from chance to always: a few slips must not hide the pattern


def names_people(column: Column) -> bool:
    """Values cannot tell a pupil's number from a month, so the column's name decides."""
    name = name_words(column.name)
    is_role = re.fullmatch(ROLE, name) and all(re.search(r"\d", word) for word in column.words)
    if not (NAME.fullmatch(name) or WHO.fullmatch(name) or is_role):
        return False
    values = column.values[~np.isnan(column.values)]
    is_yes_or_no = any(folded(word) in pair for word in column.words[:9] for pair in NO_YES)
    fewest = 2 if NAME.fullmatch(name) else 3
    return len(set(values)) >= fewest and not is_yes_or_no and (values == values.round()).all()


def repeats(column: Column) -> bool:
    return bool(pd.Series(column.values).dropna().duplicated().any())


def acts_as_groups(column: Column, label: Label) -> bool:
    """Whether it has many values, and rows that share one share a label far beyond chance."""
    rows = pd.DataFrame({"value": column.values, "class": label.codes}).dropna()
    sizes, shares = rows["value"].value_counts(), rows["class"].value_counts(normalize=True)
    repeated = len(rows) - len(sizes)
    if repeated <= FEWEST_DUPLICATES * len(label.codes):
        return False
    if label.column:
        numbers = pd.Series(label.column.values)[rows.index]
        within = ((numbers - numbers.groupby(rows["value"]).transform("mean")) ** 2).sum()
        are_close = within / repeated < (1 - AGREEING) * numbers.to_numpy().var()
        return bool(are_close and len(sizes) >= FEWEST_GROUPS and repeated >= MANY_ROWS)
    alike, chance = rows.value_counts(), (shares**2).sum()
    agree = (alike * (alike - 1)).sum() / (sizes * (sizes - 1)).sum()  # as a share of the pairs
    luck = 3 * np.sqrt(chance * (1 - chance) / repeated)  # three deviations
    are_many = len(sizes) >= max(FEWEST_GROUPS, GROUPS_A_CLASS * len(shares))
    return bool(are_many and agree - chance > max(luck, AGREEING * (1 - chance)))
