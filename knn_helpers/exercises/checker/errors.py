"""Python's errors that beginners meet most, and the next step after each."""

import inspect
import re
import traceback
from collections.abc import Mapping

from ...lesson_files.verdicts import Mistake
from ...support.language import Message
from .feedback import filled

_WIDE = re.compile("[“”‘’！-～]")
# A comment, a closed string, or an open one up to a curly quote that may be meant to close it.
_NOT_CODE = re.compile(r"""#.*|"[^"]*"|'[^']*'|["'][^“”‘’]*""")
_BUILTIN_WITH_AXIS = Mistake(
    "builtin_with_axis", Message("Python's own `{name}` has no `axis`. Write `np.{name}`.")
)
_ODD_CHARACTER = Mistake(
    "odd_character",
    Message(
        "Python does not know the character {character}. Type it again on an English keyboard: "
        "quotes must be straight, and brackets and commas narrow."
    ),
)
# Python's own words, then the mistake. Advice can quote the pattern's named groups.
_MEANINGS = {  # not translated: the patterns
    r"ndarray' object has no attribute '(?P<name>count|index)'": Mistake(
        "list_method",
        Message(
            "`.{name}` belongs to lists, and this is an array. Write `list(...)` round it first."
        ),
    ),
    r"ndarray' object has no attribute '(?P<name>append|remove|pop)'": Mistake(
        "array_resized",
        Message(
            "`.{name}` belongs to lists, and this is an array. Make a list first, and use that: "
            "`items = []` is an empty one, and `items = list(...)` holds an array's items."
        ),
    ),
    r"'list' object has no attribute '(?P<name>sum|mean|min|max|argsort)'": Mistake(
        "array_method",
        Message(
            "`.{name}` belongs to arrays, and this is a list. Write `np.array(...)` round it first."
        ),
    ),
    r"ndarray' object has no attribute '(?P<name>to_numpy|values|iloc|loc)'": Mistake(
        "pandas_method", Message("This is a NumPy array already. Leave out `.{name}`.")
    ),
    r"'(numpy.\w+|list|dict|tuple|int|float)' object is not callable": Mistake(
        "data_called",
        Message(
            "Round brackets call a function, but here they follow data. To pick items, use square "
            "brackets. Or has a result taken a function's name? Then rename it. In Jupyter, "
            "restart the kernel too."
        ),
    ),
    r"'axis' is an invalid keyword argument for (?P<name>sum|min|max)": _BUILTIN_WITH_AXIS,
    r"(?P<name>sum|min|max)\(\) got an unexpected keyword argument 'axis'": _BUILTIN_WITH_AXIS,
    r"(function|method)'( object| and|$)|of dimension 0": Mistake(
        "function_not_called",
        Message(
            "Does a function's name stand where data should? Check each name near the error. To "
            "get a function's result, write brackets after its name, with the arguments in them."
        ),
    ),
    r"'NoneType'": Mistake(
        "result_is_none",
        Message(
            "Something here is `None`. Does it come from `.sort()`, `.append()` or `.shuffle()`, "
            "from `.get` of a missing key, or from a function with no `return`?"
        ),
    ),
    r"'int' object is not iterable": Mistake(
        "loop_over_number",
        Message(
            "One number stands where several items should. To loop over row numbers, write "
            "`for row in range(len(...))`."
        ),
    ),
    r"list indices must be .* not str": Mistake(
        "word_as_position",
        Message(
            "A list's square brackets take a position, and these hold a word. Do you want to look "
            "things up by a word? That needs a dictionary: `{}`, not `[]`."
        ),
    ),
    r"arrays used as indices must be|only integers, slices": Mistake(
        "values_as_positions",
        Message(
            "The square brackets need whole row numbers, and hold something else. Are those the "
            "values or the rows themselves? `range(len(...))` and `np.argsort` give row numbers."
        ),
    ),
    r"too many values to unpack \(expected (?P<count>\d+)": Mistake(
        "too_many_to_unpack",
        Message(
            "A line has {count} names to fill, and got more values than that. Does it count on "
            "exactly {count} columns? Then take the whole row under one name: `for row in ...`. "
            "Or does it loop over a dictionary? Then add `.items()`."
        ),
    ),
    r"not enough values to unpack|cannot unpack non-iterable": Mistake(
        "too_few_to_unpack",
        Message(
            "A line has several names to fill, and got fewer values than names. `print(...)` what "
            "it unpacks: is it what you expect?"
        ),
    ),
    r"only integer scalar arrays can be converted": Mistake(
        "array_as_position",
        Message(
            "An array stands where one whole number should. Do you pick several items from a "
            "list? Write `np.array(...)` round the list first. Or does `range(...)` need "
            "`len(...)` in it?"
        ),
    ),
    r"append\(\) takes exactly one argument \([2-9]": Mistake(
        "append_two",
        Message("`.append` takes one thing. A pair needs brackets of its own: `.append((a, b))`."),
    ),
    r"for (-|/|\*\* or pow\(\)): 'list' and": Mistake(
        "list_arithmetic",
        Message("A list cannot do arithmetic. Write `np.array(...)` round it first."),
    ),
    r"^RecursionError": Mistake(
        "calls_itself",
        Message("A function calls itself, without end. Is it yours? Write out its steps instead."),
    ),
    r"^\w*MemoryError": Mistake(
        "out_of_memory",
        Message(
            "Python ran out of memory. Does a loop add to a list without end, or is an array far "
            "larger than you meant?"
        ),
    ),
    r"'ellipsis'": Mistake(
        "dots_left", Message("There is still a `...` in your code. Replace it.")
    ),
    r"slice indices must be integers|'[\w.]*float\d*' object cannot be interpreted as an": Mistake(
        "position_not_whole",
        Message(
            "A position or a count must be a whole number, and this is not. Is it a decimal? Put "
            "`round(...)` round it: Python's own, since `np.round` leaves a decimal point."
        ),
    ),
    r"cannot access local variable '(?P<name>\w+)'": Mistake(
        "used_before_set",
        Message(
            "You used `{name}` before storing anything under that name. Give it a first value. If "
            "it is a function's name, choose another name for the result."
        ),
    ),
    r"bitwise_xor|for \^": Mistake("caret", Message("`^` is not a power in Python. Write `** 2`.")),
    r"arrays can be converted to Python scalars": Mistake(
        "math_on_array",
        Message(
            "That function takes one number, not an array. Use NumPy's version, such as `np.sqrt`."
        ),
    ),
    r"truth value of an array": Mistake(
        "truth_of_array",
        Message(
            "Python needed one True or False, and got a whole array. `not`, `and`, `if`, "
            "`sorted`, `min` and `max` compare single values. NumPy has `~`, `&`, `.min(axis=0)` "
            "and `.max(axis=0)`. In place of `if`, count the True values with `.sum()`, or loop "
            "over the items."
        ),
    ),
    r"could not be broadcast|out of bounds|out of range|does not match length|"
    r"too many indices|invalid index to scalar": Mistake(
        "sizes_do_not_fit",
        Message(
            "A size or a position does not fit: the error's last line says which. Is an `axis` "
            "wrong, does a loop go too far, or is there a fixed size copied from the lesson?"
        ),
    ),
    r"unhashable type: 'slice'|^KeyError: \(?slice\(": Mistake(
        "dictionary_sliced",
        Message(
            "A dictionary has no positions, so `[:]` cannot cut it. Make a list from it first, "
            "and cut that."
        ),
    ),
    r"^KeyError": Mistake(
        "missing_key",
        Message(
            "There is nothing under that key. If you are counting in a dictionary, start from 0: "
            "`counts[label] = counts.get(label, 0) + 1`."
        ),
    ),
    r"name '(?P<name>true|TRUE|false|FALSE|none)' is not defined": Mistake(
        "no_capital",
        Message("Python does not know `{name}`. It writes `True`, `False` and `None`."),
    ),
    r"name '(?P<name>math|random|collections|statistics|operator|heapq|numpy|pandas)' "
    r"is not defined": Mistake(
        "missing_import", Message("Write `import {name}` at the top of the cell.")
    ),
    r"name '(?P<name>Counter|defaultdict)' is not defined": Mistake(
        "missing_import", Message("Write `from collections import {name}` at the top of the cell.")
    ),
    r"name 'pd' is not defined": Mistake(
        "missing_import", Message("Write `import pandas as pd` at the top of the cell.")
    ),
    r"name '(?P<name>np)' is not defined": Mistake(
        "imports_not_run",
        Message("`{name}` is not imported yet. Run the lesson's first code cell."),
    ),
    r"name '(?P<name>\w+)' is not defined": Mistake(
        "unknown_name",
        Message(
            "Nothing is called `{name}` yet. Is it spelt right? If an earlier cell makes it, run "
            "that cell first. If it is a word, put it in quotes."
        ),
    ),
    r"^SyntaxError: expression cannot contain assignment|"
    r"Maybe you meant '==' |(mean|sum)\(\) got an unexpected keyword argument '(?!ax)": Mistake(
        "one_equals_sign",
        Message("One `=` gives something a name. Do you mean to compare? Then write `==`."),
    ),
    r"^InputError": Mistake(
        "refused_by_package",
        Message(
            "A function from the package stopped, and the error's last line says why. If that is "
            "not clear, check your arguments, and their order."
        ),
    ),
    r"^SyntaxError: invalid non-printable character U\+(3000|00A0)": Mistake(
        "odd_space",
        Message(
            "The line that Python marks has a wide or special space, which Python cannot read. "
            "Delete its spaces, switch to an English keyboard, and type them again."
        ),
    ),
    r"^SyntaxError: invalid character '(?P<character>.)'": _ODD_CHARACTER,
    r"^(IndentationError|TabError)|'return' outside function": Mistake(
        "indentation",
        Message(
            "Does a line start too far left or right? After `def`, `for` and `if` there must be "
            "at least one line, indented by four more spaces."
        ),
    ),
    r"^SyntaxError": Mistake(
        "syntax",
        Message(
            "Python cannot read this cell. Near the line that it marks, is a bracket, quote, "
            "comma or colon missing?"
        ),
    ),
    r"^TimeIsUp": Mistake(
        "interrupted",
        Message(
            "The code ran for too long, so it was stopped. If a loop never ends, check that "
            "something inside it changes its condition, and that a `for` does not add to its own "
            "list."
        ),
    ),
    r"^KeyboardInterrupt": Mistake(
        "interrupted",
        Message(
            "You stopped the cell before it finished. If a loop never ends, check that something "
            "inside it changes its condition, and that a `for` does not add to its own list."
        ),
    ),
}


class TimeIsUp(KeyboardInterrupt):
    """A web page has no stop button, and stops code by the clock."""


def meaning_of(error: BaseException) -> Mistake | None:
    if mistake := _module_left_out(error) or _wide_character(error):
        return mistake
    return first_match(_MEANINGS, f"{type(error).__name__}: {error}")


def first_match(meanings: Mapping[str, Mistake], error: str) -> Mistake | None:
    for pattern, mistake in meanings.items():
        if match := re.search(pattern, error):
            return filled(mistake, **match.groupdict())
    return None


def _wide_character(error: BaseException) -> Mistake | None:
    """Python names most of them itself, but not those in `"a”` or `ｒｅｔｕｒｎ`."""
    if type(error) is not SyntaxError or "character" in str(error):
        return None
    wide = _WIDE.search(_NOT_CODE.sub("", error.text or ""))
    return filled(_ODD_CHARACTER, character=wide[0]) if wide else None


def _module_left_out(error: BaseException) -> Mistake | None:
    """A call of `sqrt`, say, where an imported module has one."""
    if type(error) is not NameError or not error.__traceback__:
        return None
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    if f"{error.name}(" not in (traceback.extract_tb(error.__traceback__)[-1].line or ""):
        return None
    aliases = [
        alias
        for alias, module in frame.f_globals.items()
        if inspect.ismodule(module) and not alias.startswith("_") and error.name in dir(module)
    ]
    if "np" in aliases:
        advice = Message(
            "Nothing is called `{name}` yet. Do you mean `np.{name}`?", name=error.name
        )
        return Mistake("missing_np", advice)
    for alias in aliases:
        advice = Message(
            "Nothing is called `{name}` yet. Do you mean `{alias}.{name}`? If you wrote your own "
            "in this lesson, check its name after `def`, and run its cell.",
            name=error.name,
            alias=alias,
        )
        return Mistake("function_not_run", advice)
    return None
