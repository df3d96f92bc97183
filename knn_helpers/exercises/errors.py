"""Python's error messages that beginners meet most, and what each usually means here."""

import re

MEANINGS = {
    r"ndarray' object has no attribute '(count|index)'": (
        "That method belongs to lists, and this is an array. Write `list(...)` round it first."
    ),
    r"slice indices must be integers|cannot be interpreted as an integer": (
        "A position must be a whole number. Put `round(...)` round it."
    ),
    r"cannot access local variable": (
        "You used a name and also stored something under it. If it is a function's name, "
        "choose another name for the result."
    ),
    r"bitwise_xor|for \^": "`^` is not a power in Python. Write `** 2`.",
    r"arrays can be converted to Python scalars": (
        "That function takes one number, not an array. Use NumPy's version, such as `np.sqrt`."
    ),
    r"truth value of an array": (
        "`not`, `and`, `if`, `min` and `max` work on single values, not on a whole table. "
        "NumPy has `~`, `&`, `.min(axis=0)` and `.max(axis=0)`."
    ),
    r"could not be broadcast|out of bounds|does not match length": (
        "The sizes do not fit. Check your `axis`, and look for a fixed size copied from the "
        "lesson, such as 6 or 150."
    ),
    r"name '(distances|nearest|vote|classify)' is not defined": (
        "This notebook has no function of that name yet. Run its cell, or write `knn.` before it."
    ),
}


def meaning_of(error: BaseException) -> str:
    return next((text for sign, text in MEANINGS.items() if re.search(sign, str(error))), "")
