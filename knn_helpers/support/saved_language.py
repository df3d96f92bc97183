"""A message that is saved in one language and read in another, as a verdict's advice is.

It is saved as its English and what stood in each field. Plain text is saved as it is.
"""

import re
from collections.abc import Callable
from typing import Any

from .language import Message, translation

_FIELD = re.compile(r"\{(\w+)[^{}]*\}")


def as_saved(text: str) -> Any:
    """A form that JSON can hold.

    >>> as_saved(Message("{share:.0%}", share=0.5))
    ['{share:.0%}', {'{share:.0%}': '50%'}]
    """
    if not isinstance(text, Message):
        return text
    values = {}
    for field in _FIELD.finditer(text.english):
        if field[1] in text.fields:
            value = text.fields[field[1]]
            is_message = isinstance(value, Message)
            values[field[0]] = as_saved(value) if is_message else field[0].format(**text.fields)
    return [text.english, values]


def from_saved(saved: Any, mask: Callable[[str], str] = str) -> str | None:
    """The text in the current language, or None if this is no saved text.

    All that is not the course's own wording goes through `mask`, which may hide a name.
    """
    match saved:
        case str():
            return mask(saved)
        case [str(english), dict(values)]:
            texts = {field: from_saved(value, mask) for field, value in values.items()}
            if None not in texts.values():
                # Not `format`: the text comes from someone else's file.
                return _FIELD.sub(lambda at: str(texts.get(at[0], at[0])), translation(english))
    return None
