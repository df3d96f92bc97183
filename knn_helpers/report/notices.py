"""Each choice that the report made about a file, and the sentence that tells the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import PurePosixPath

from ..support.language import Message


class Caution(Enum):
    """The teacher should look into these, so they are printed too."""

    NO_PERMISSION = Message("Skipped the folder {files}: you have no permission to read it.")
    LINK = Message("Skipped {files}: it is a link, not a file.")
    TOO_LARGE = Message("Skipped {files}: it holds more than {megabytes} MB.")
    NESTED_ZIP = Message("Skipped {files}: it is a zip inside a learner's zip.")
    UNREADABLE = Message("Skipped {files}: it is damaged or locked, and cannot be read.")
    NOT_A_NOTEBOOK = Message("Skipped {files}: it is damaged, or not a notebook.")
    NEWER_VERDICTS = Message(
        "{files} was checked by a newer version of the course, so its answers count as not run. "
        "Upgrade the course on this computer."
    )
    NO_LESSON = Message("No lesson came with {files}, so it has no row.")
    KEPT_APART = Message(
        "These files may be one learner's or several learners', so they do not all share a row: "
        "{files}."
    )
    MAY_BE_SEVERAL = Message(
        "These files were all taken as {name}'s, because they lie in one folder: {files}. If they "
        "are not, give each learner a folder beside the others."
    )
    DIFFERENT_NAMES = Message(
        "These files carry different names, and were all taken as {name}'s: {files}."
    )
    HANDED_IN_TWICE = Message(
        "{name} handed in a lesson twice. {marked} has at least as many right, so it was marked, "
        "and {files} was not."
    )
    UPGRADE_LOST_MARKS = Message(
        "The upgraded {marked} replaces {files}, but that older copy has right answers that the "
        "upgraded one lacks."
    )


class Remark(Enum):
    UPGRADED = Message("The upgraded {marked} replaces {files}.")
    JOINED_BY_NAME = Message("Taken as one learner's, by the name {name}: {files}.")
    UNNAMED = Message(
        "These files have no name in them, so only their paths tell whose they are: {files}."
    )
    BLANK = Message("Not marked, because nothing in them is answered: {files}.")
    NO_EXERCISES = Message("Not marked, because they are not notebooks with exercises: {files}.")


@dataclass(frozen=True)
class Notice:
    kind: Caution | Remark
    files: Sequence[PurePosixPath]
    name: str = ""
    marked: PurePosixPath | None = None  # the copy that was marked instead
    megabytes: int = 0

    def __str__(self) -> str:
        return self.kind.value.format(**vars(self) | {"files": ", ".join(map(str, self.files))})
