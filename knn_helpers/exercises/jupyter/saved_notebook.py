"""The notebook that this kernel runs, as it was last saved."""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from ...support.language import LANGUAGE_KEY, set_language


def last_save() -> tuple[float, dict[str, Any]]:
    """When it was saved, and what it held. Nothing, if it cannot be read."""
    try:
        path = Path(os.environ["JPY_SESSION_NAME"])
        return path.stat().st_mtime, dict(json.loads(path.read_bytes()))
    except (OSError, ValueError, KeyError, TypeError):
        return 0.0, {}


def speak_its_language() -> None:
    """After a restart, the cell that sets the language may not have run."""
    _, notebook = last_save()
    with suppress(KeyError, TypeError, ValueError):  # it names none that we have
        set_language(notebook["metadata"][LANGUAGE_KEY])
