"""Short stand-ins for a cell's text. Notebooks store both kinds, so neither may change."""

import hashlib
import json

from .cells import Cell


def text_fingerprint(cell: Cell) -> str:
    """For a copy's origin: it tells whether the learner typed in the cell."""
    return _digest(json.dumps(cell["source"].strip()), 12)


def code_fingerprint(code: str) -> str:
    """For a verdict: the same for the same code, whatever an editor does to blank lines."""
    return _digest("\n".join(filter(None, map(str.rstrip, code.splitlines()))), 16)


def _digest(text: str, length: int) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:length]
