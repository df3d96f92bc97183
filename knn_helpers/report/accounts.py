"""The accounts that Moodle, Blackboard and Canvas write into the names of files."""

import re
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import PurePosixPath

from .grouping import grouped
from .notebooks import Notebook
from .paths import Parts, names_agree, naming_parts, spelling

_MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_")
_BLACKBOARD = re.compile(r"[^_]+(_\d\d?)*_(?P<id>(?P<name>.+))_attempt_\d{4}(-\d\d){5}")
_ANONYMOUS = re.compile(r"(LATE_)?(?P<name>anon_(?P<id>[A-Za-z0-9]{5}))_(LATE_)?\d{3,}_")
_CANVAS = re.compile(r"(?P<name>.+?)_((?i:late)_)?(?P<id>[1-9]\d+)_(?P<upload>\d{3,}_.*\.\w+)$")
_TRY = re.compile(r"-\d+\.\w+$")  # what Canvas adds when a file of that name was handed in before


@dataclass(frozen=True)
class Account:
    name: str
    id: str
    # Moodle gives a learner another id in each assignment, so ids compare within one download.
    download: Parts | None = field(default=None, compare=False)
    # Of Canvas only: anybody's `cs_101_20240001_Ann.ipynb` has the same form.
    upload: str = field(default="", compare=False)

    def may_be(self, other: "Account") -> bool:
        downloads = {self.download, other.download} - {None}
        return self == other or (len(downloads) == 2 and self.name == other.name)


def account_in(path: PurePosixPath) -> Account | None:
    """The account that a path seems to name."""
    for depth, part in enumerate(path.parts):
        if match := _MOODLE.match(part):
            return Account(match["name"], match["id"], download=path.parts[:depth])
        if match := _BLACKBOARD.match(part) or _ANONYMOUS.match(part):
            return Account(match["name"], match["id"])
        if match := _CANVAS.match(part):
            return Account(match["name"], match["id"], upload=match["upload"])
    return None


def accounts_of(notebooks: list[Notebook]) -> dict[Notebook, Account]:
    """The account of each notebook that has one, without those that only look like Canvas's."""
    seeming = {each: account for each in notebooks if (account := account_in(each.path))}
    canvas = grouped((each for each in seeming if seeming[each].upload), seeming.__getitem__)
    uploads = {
        account: {(each.lesson, seeming[each].upload) for each in own}
        for account, own in canvas.items()
    }
    false = _false_accounts(uploads)
    return {notebook: account for notebook, account in seeming.items() if account not in false}


def _false_accounts(uploads: dict[Account, set[tuple[str, str]]]) -> set[Account]:
    """In Canvas an id has one name, and few upload a lesson twice, none under two people's names.

    Each account comes with the lesson and the file name of each of its uploads.
    """
    false, repeating = set(), set()
    for namesakes in grouped(uploads, lambda account: account.id).values():
        if len({spelling(account.name) for account in namesakes}) > 1:
            false.update(namesakes)
    for account, own in uploads.items():
        for (lesson, file), (other_lesson, other_file) in combinations(own, 2):
            is_twice = lesson == other_lesson
            if is_twice and _TRY.findall(file) == _TRY.findall(other_file):
                repeating.add(account)
            two_names = not names_agree(_chosen(file), _chosen(other_file))
            if two_names and (is_twice or len(uploads) == 1):
                false.add(account)
    return set(uploads) if len(repeating) > len(uploads) / 2 else false


def _chosen(upload: str) -> str:
    """The words that the learner chose for an upload, after its number."""
    return " ".join(naming_parts(PurePosixPath(upload.partition("_")[2])))
