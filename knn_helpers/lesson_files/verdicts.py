"""The verdict that a check saves in its cell's output, for the class report to read.

This is a stored format. A new field keeps the version; any other change needs a new one.
"""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

KEY = "knn_verdict"  # in the output's metadata
VERSION = 1
MARKS = "right", "wrong", "not tried", "error", "not run"  # not translated: they are stored
RIGHT, WRONG, NOT_TRIED, ERROR, NOT_RUN = MARKS
_TEXTS = "exercise", "lesson", "title", "mark", "code", "evidence", "inherited_from", "teach_again"


class Mistake(NamedTuple):
    """One way to be wrong. Notebooks save its `id`, so reword the advice but never the id."""

    id: str
    advice: str


@dataclass(frozen=True)
class Verdict:
    """Its texts are English, whatever language the learner reads."""

    exercise: str
    lesson: str
    title: str
    mark: str
    code: str = ""  # the fingerprint of the cell, as it was when it ran
    mistakes: tuple[Mistake, ...] = ()
    evidence: str = ""
    inherited_from: str = ""  # the exercise whose mistake makes this one fail
    teach_again: str = ""
    # Optional: the same texts, as `saved_language.from_saved` reads them in any language.
    advice_parts: dict[str, Any] = field(default_factory=dict, compare=False)  # by mistake's id
    evidence_parts: Any = field(default=None, compare=False)

    def as_metadata(self) -> dict[str, Any]:
        mistakes = [mistake._asdict() for mistake in self.mistakes]
        return {KEY: {"version": VERSION, **asdict(self), "mistakes": mistakes}}

    @classmethod
    def from_saved(cls, saved: Any) -> "Verdict | None":
        """None unless it is a whole verdict of this version."""
        try:
            words = {name: saved[name] for name in _TEXTS}
            mistakes = tuple(Mistake(each["id"], each["advice"]) for each in saved["mistakes"])
            texts = [*words.values(), *(text for mistake in mistakes for text in mistake)]
            whole = all(isinstance(text, str) for text in texts) and words["mark"] in MARKS
            if not whole or saved["version"] != VERSION:
                return None
        except (KeyError, TypeError):
            return None
        advice_parts = saved.get("advice_parts")
        return cls(
            **words,
            mistakes=mistakes,
            advice_parts=advice_parts if isinstance(advice_parts, dict) else {},
            evidence_parts=saved.get("evidence_parts"),
        )


def stored_in(cell: Any) -> list[Any]:
    """What the checks left in the outputs of a saved cell."""
    metadata = (output.get("metadata", {}) for output in cell.get("outputs", []))
    return [each[KEY] for each in metadata if KEY in each]


def verdicts_in(cell: Any) -> list[Verdict]:
    """Those of them that this release can read."""
    return list(filter(None, map(Verdict.from_saved, stored_in(cell))))


def is_newer(saved: Any) -> bool:
    version = saved.get("version") if isinstance(saved, dict) else None
    return isinstance(version, int) and version > VERSION
