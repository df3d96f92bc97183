"""Python's errors that beginners meet most, and the next step after each."""

import re

from .feedback import Mistake

# Python's own words, then the mistake. Advice can quote what the pattern captures.
_MEANINGS = {
    r"ndarray' object has no attribute '(count|index)'": Mistake(
        "list_method",
        "`.{0}` belongs to lists, and this is an array. Write `list(...)` round it first.",
    ),
    r"ndarray' object has no attribute '(append|remove|pop)'": Mistake(
        "array_resized",
        "`.{0}` belongs to lists, and this is an array. Make a list once, before the loop, and "
        "use that: `items = []` is an empty one, and `items = list(...)` holds an array's items.",
    ),
    r"'list' object has no attribute '(sum|mean|min|max|argsort)'": Mistake(
        "array_method",
        "`.{0}` belongs to arrays, and this is a list. Write `np.array(...)` round it first.",
    ),
    r"ndarray' object has no attribute '(to_numpy|values|iloc|loc)'": Mistake(
        "pandas_method", "This is a NumPy array already. Leave out `.{0}`."
    ),
    r"'(numpy.\w+|list|dict|tuple|int|float)' object is not callable": Mistake(
        "data_called",
        "Round brackets call a function, but here the name before them holds data. To pick items, "
        "use square brackets. If a result has taken a function's name, rename the result, "
        "and choose Kernel > Restart Kernel and Run All Cells.",
    ),
    r"'axis' is an invalid keyword argument for (sum|min|max)|"
    r"(sum|min|max)\(\) got an unexpected keyword argument 'axis'": Mistake(
        "builtin_with_axis", "Python's own `{0}` has no `axis`. Write `np.{0}`."
    ),
    r"(function|method)' object|(and|type) 'function'|: 'function' and|of dimension 0": Mistake(
        "function_not_called",
        "A function's name may be standing where its result should. To get the result, "
        "write brackets after the name, with the arguments in them.",
    ),
    r"'NoneType'": Mistake(
        "result_is_none",
        "Something here is `None`. That comes from `.sort()`, `.append()` and `.shuffle()`, "
        "from `.get` of a missing key, and from a function with no `return`.",
    ),
    r"'int' object is not iterable": Mistake(
        "loop_over_number",
        "One number stands where several items should. To loop over row numbers, "
        "write `for row in range(len(...))`.",
    ),
    r"arrays used as indices must be": Mistake(
        "values_as_positions",
        "The square brackets hold values, where row numbers should be. Looping over a table, "
        "or shuffling it, gives the rows themselves. `range(len(...))` gives their numbers.",
    ),
    r"append\(\) takes exactly one": Mistake(
        "append_two",
        "`.append` takes one thing. A pair needs brackets of its own: `.append((a, b))`.",
    ),
    r"for (-|/|\*\* or pow\(\)): 'list' and": Mistake(
        "list_arithmetic", "A list cannot do arithmetic. Write `np.array(...)` round it first."
    ),
    r"^RecursionError": Mistake(
        "calls_itself", "Your function calls itself, without end. Write out its steps instead."
    ),
    r"'ellipsis'": Mistake("dots_left", "There is still a `...` in your code. Replace it."),
    r"slice indices must be integers|'[\w.]*float\d*' object cannot be interpreted as an": Mistake(
        "position_not_whole",
        "A position must be a whole number. Put `round(...)` round it: "
        "Python's own, since `np.round` leaves a decimal point.",
    ),
    r"cannot access local variable '(\w+)'": Mistake(
        "used_before_set",
        "You used `{0}` before storing anything under that name. Give it a first value. "
        "If it is a function's name, choose another name for the result.",
    ),
    r"bitwise_xor|for \^": Mistake("caret", "`^` is not a power in Python. Write `** 2`."),
    r"arrays can be converted to Python scalars": Mistake(
        "math_on_array",
        "That function takes one number, not an array. Use NumPy's version, such as `np.sqrt`.",
    ),
    r"truth value of an array": Mistake(
        "truth_of_array",
        "`not`, `and`, `if`, `min` and `max` work on single values, not on a whole table. "
        "NumPy has `~`, `&`, `.min(axis=0)` and `.max(axis=0)`. "
        "In place of `if`, count the True values with `.sum()`, or loop over the items.",
    ),
    r"could not be broadcast|out of bounds|out of range|does not match length": Mistake(
        "sizes_do_not_fit",
        "The sizes do not fit. Check your `axis` and your positions, and look for a fixed size "
        "copied from the lesson, such as 6 or 150.",
    ),
    r"^KeyError": Mistake(
        "missing_key",
        "The dictionary has nothing under that key yet. If you are counting, start from 0: "
        "`counts[label] = counts.get(label, 0) + 1`.",
    ),
    r"name '(distances|nearest|vote|classify)' is not defined": Mistake(
        "function_not_run",
        "This notebook has no `{0}` yet. If you wrote one in this lesson, check its name after "
        "`def`, and run its cell. If not, write `knn.{0}`.",
    ),
    r"name '(sqrt|square|argsort|argmin|argmax|sort|mean|array|tile|unique)' is not": Mistake(
        "missing_np", "`{0}` belongs to NumPy. Write `np.{0}`."
    ),
    r"name '(math|random|collections|statistics|operator|heapq|numpy|pandas)' is not": Mistake(
        "missing_import", "Write `import {0}` at the top of the cell."
    ),
    r"name '(Counter|defaultdict)' is not defined": Mistake(
        "missing_import", "Write `from collections import {0}` at the top of the cell."
    ),
    r"name 'pd' is not defined": Mistake(
        "missing_import", "Write `import pandas as pd` at the top of the cell."
    ),
    r"name '(np|knn)' is not defined": Mistake(
        "imports_not_run", "`{0}` is not imported yet. Run the notebook's first code cell."
    ),
    r"name '(\w+)' is not defined": Mistake(
        "unknown_name",
        "Nothing is called `{0}` yet. Check its spelling. If it is a word, put it in quotes.",
    ),
    r"^SyntaxError: expression cannot contain assignment|"
    r"(mean|sum)\(\) got an unexpected keyword argument '(truth|predicted|test_labels)'": Mistake(
        "one_equals_sign", "One `=` gives something a name. To compare two things, write `==`."
    ),
    r"^InputError": Mistake(
        "refused_by_package",
        "A function from the package stopped, and the last line below says why. "
        "If that is not clear, check your arguments, and their order.",
    ),
    r"^SyntaxError: invalid character '(.)'": Mistake(
        "odd_character",
        "Python does not know the character {0}. Type it again on an English keyboard: "
        "quotes must be straight, and brackets and commas narrow.",
    ),
    r"^(IndentationError|TabError)|'return' outside function": Mistake(
        "indentation",
        "A line starts too far left or right. Indent by four spaces after `def`, `for` and `if`.",
    ),
    r"^SyntaxError": Mistake(
        "syntax",
        "Python cannot read this cell. Near the line that it marks, look for a missing bracket, "
        "quote, comma or colon.",
    ),
    r"^KeyboardInterrupt": Mistake(
        "interrupted",
        "You stopped the cell before it finished. If a loop never ends, check that something "
        "inside it changes its condition, and that a `for` does not add to its own list.",
    ),
}


def meaning_of(error: BaseException) -> Mistake | None:
    for pattern, (name, advice) in _MEANINGS.items():
        if found := re.search(pattern, f"{type(error).__name__}: {error}"):
            return Mistake(name, advice.format(*filter(None, found.groups())))
    return None
