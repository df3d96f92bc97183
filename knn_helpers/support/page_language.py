"""The current language, for Jinja templates and for JavaScript."""

import json
import re
from pathlib import Path
from typing import Any

from markupsafe import Markup

from .language import current_language, tr, tr_plural, translation

MARKED_IN_SCRIPT = re.compile(r'\btr\(\s*("(?:[^"\\\n]|\\.)*")')


def tr_html(english: str, /, **fields: Any) -> Markup:
    """A sentence with tags in it. Its fields are escaped, so users' text stays text."""
    return Markup(translation(english)).format(**fields)


TEMPLATE_GLOBALS = {
    "tr": tr,
    "tr_plural": tr_plural,
    "tr_html": tr_html,
    "current_language": current_language,
}


def script_messages(script: Path) -> dict[str, str]:
    """The English of each `tr("...")` in a script, and its translation, to be handed to it."""
    marked = MARKED_IN_SCRIPT.findall(script.read_text(encoding="utf-8"))
    return {english: translation(english) for english in map(json.loads, marked)}
