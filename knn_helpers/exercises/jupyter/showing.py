"""Show a verdict or a hint from any line of a cell, and not again if that line is the last."""

import sys
from typing import Any

shown_by_this_cell: list[object] = []


def shell() -> Any:
    """The IPython that is running this code, or None in a plain program."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def show_once(box: Any, metadata: dict[str, Any] | None = None) -> None:
    if shell() and not any(box is shown for shown in shown_by_this_cell):
        shown_by_this_cell.append(box)
        forms = {"text/plain": str(box), "text/html": box._repr_html_()}
        shell().display_pub.publish(forms, metadata or {})
