"""Run a learner's function safely, and look at how it is written."""

import ast
import builtins
import copy
import dis
import inspect
import io
import re
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

from ...support.errors import InputError
from ...support.language import tr
from .values import plain, same

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call
UNDEFINED: Any = object()


@dataclass
class CallResult:
    """What one call returned, or else the error that stopped it."""

    returned: Any = None
    value: Any = None  # the same, as ordinary lists and numbers
    error: BaseException | None = None
    printed: str = ""
    changed: int | None = None  # the place of an argument that the call altered

    def like(self, other: "CallResult") -> bool:
        return type(self.error) is type(other.error) and same(self.value, other.value)


class Trial(NamedTuple):
    case: Case
    actual: CallResult
    expected: CallResult | None  # None where many results are right


class FirstPrints(io.StringIO):
    """Keeps only the start, since a loop that prints may never end."""

    def __init__(self, most: int = 1500) -> None:
        super().__init__()
        self.most = most

    def write(self, text: str) -> int:
        super().write(text[: max(0, self.most - self.tell())])
        return len(text)


def try_case(function: Function, case: Case) -> CallResult:
    """Call with new NumPy arrays in place of the case's lists, as the lessons do."""
    arguments = [
        _as_array(each) if isinstance(each, list) else copy.deepcopy(each) for each in case
    ]
    before, outcome = plain(arguments), CallResult()
    with warnings.catch_warnings(action="ignore"), redirect_stdout(FirstPrints()) as prints:
        try:
            outcome.returned = function(*arguments)
            outcome.value = plain(outcome.returned)
        except KeyboardInterrupt:  # the way out of an endless loop
            raise
        except BaseException as error:
            outcome.error = error
    outcome.printed = prints.getvalue().rstrip()
    for place, (old, argument) in enumerate(zip(before, arguments)):
        if isinstance(old, list) and old != (new := plain(argument)) and not same(old, new):
            outcome.changed = place
    return outcome


def _as_array(values: list[Any]) -> Any:
    """Words stay Python's own: a loop that reads NumPy's kind can miss the stop button."""
    array = np.array(values)
    return array.astype(object) if array.dtype.kind == "U" else array


def first_used(function: Function, case: Case, tools: Sequence[Function]) -> Function | None:
    """The first of the tools that a call of the function reaches, under whatever name."""
    by_code, used = {inspect.unwrap(tool).__code__: tool for tool in tools}, []

    def note(frame: Any, event: str, argument: Any) -> None:
        if event == "call" and frame.f_code in by_code:
            used.append(by_code[frame.f_code])

    earlier = sys.getprofile()
    sys.setprofile(note)
    try:
        try_case(function, case)
    finally:
        sys.setprofile(earlier)
    return used[0] if used else None


@contextmanager
def standing_in(function: Function, others: Mapping[str, Function]) -> Iterator[None]:
    """For a moment, let these functions take the place of its namespace's own."""
    namespace = getattr(function, "__globals__", {})
    own = {name: namespace[name] for name in others if name in namespace}
    try:
        namespace.update(others)
        yield
    finally:
        for name in others:
            del namespace[name]
        namespace.update(own)


def is_blank(function: Function) -> bool:
    """Whether the body is nothing but `...`, `pass` or `return ...`."""
    tree = syntax_tree(function)
    return bool(tree and all(map(_does_nothing, tree.body)))


def _does_nothing(step: ast.stmt) -> bool:
    match step:
        case ast.Pass() | ast.Expr(ast.Constant()) | ast.Return(None):
            return True
        case ast.Return(ast.Constant(value)):
            return value in (None, ...)
    return False


def accepts(function: Function, names: list[str]) -> bool:
    """Whether it takes these arguments. They may be renamed, but not to one another's names."""
    try:
        bound = inspect.signature(function).bind(*names).arguments
    except TypeError:
        return False
    return all(bound.get(name, name) == name for name in names)


def unread_arguments(function: Function) -> dict[str, bool]:
    """Each argument whose value is never read, and whether that is because it is replaced first."""
    if not inspect.isfunction(function):
        return {}
    code = function.__code__
    first_use = dict.fromkeys(code.co_cellvars, "LOAD")
    for step in dis.get_instructions(function):
        names = step.argval if isinstance(step.argval, tuple) else [step.argval]
        for use, name in zip(re.findall("(LOAD|STORE)_FAST", step.opname), names):
            first_use.setdefault(name, use)
    arguments = code.co_varnames[: code.co_argcount]
    return {name: name in first_use for name in arguments if first_use.get(name) != "LOAD"}


def borrowed(function: Function) -> dict[str, Any]:
    """What it takes from its namespace, itself or through the functions there, or `UNDEFINED`."""
    if not inspect.isfunction(function):
        return {}
    namespace, values = function.__globals__, {}
    codes: list[CodeType] = [function.__code__]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)  # a comprehension has its own code
        for step in dis.get_instructions(code):
            name = step.argval
            if step.opname != "LOAD_GLOBAL" or name in values:
                continue
            if name in namespace or not hasattr(builtins, name):
                value = values[name] = namespace.get(name, UNDEFINED)
                if inspect.isfunction(value) and value.__globals__ is namespace:
                    codes.append(value.__code__)
    return values


def same_cell(first: Function, second: Function) -> bool:
    return inspect.isfunction(second) and first.__code__.co_filename == second.__code__.co_filename


def syntax_tree(function: Function) -> ast.Module | None:
    """Its body alone. None if it has no source, or is not a plain def."""
    try:
        definition = ast.parse(textwrap.dedent(inspect.getsource(function))).body[0]
    except (OSError, TypeError, SyntaxError):
        return None
    return ast.Module(definition.body, []) if isinstance(definition, ast.FunctionDef) else None


def same_body(first: Function, second: Function) -> bool:
    """Whether two functions differ only in their first lines, their comments and their spacing."""
    one, other = syntax_tree(first), syntax_tree(second)
    return bool(one and other and ast.dump(one) == ast.dump(other))


def first_line(name: str, function: Function) -> str:
    """A def line as a beginner would write it, with no type annotations."""
    arguments = ", ".join(inspect.signature(function).parameters)
    return f"def {name}({arguments}):"  # not translated: code


def source(name: str, function: Function) -> str:
    """The function's real code under that plain def line."""
    text = textwrap.dedent(inspect.getsource(function)).rstrip()
    definition = ast.parse(text).body[0]
    if not isinstance(definition, ast.FunctionDef):
        raise InputError(
            tr("Write the function for {name!r} with def, so that it can be shown.", name=name)
        )
    lines = text.splitlines()[definition.body[0].lineno - 1 :]
    body = [line.split("  # type:")[0] for line in lines]
    return "\n".join([first_line(name, function), *body])
