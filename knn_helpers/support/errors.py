"""The one error that the package raises on purpose."""


class InputError(ValueError):
    """Something that a caller gave will not work. The message says what, and what to do."""

    def _render_traceback_(self) -> list[str]:
        """What a notebook shows: the sentence, without the package's insides above it."""
        return [f"ValueError: {self}"]  # not translated: Python's name for it
