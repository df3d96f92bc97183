"""Faults in and around loops that the code itself shows, so that we need not guess."""

import ast
from collections.abc import Iterator

from ...lesson_files.verdicts import Mistake
from ...support.language import Message
from .feedback import filled
from .learner_code import Function, syntax_tree

RETURN_IN_LOOP = Mistake(
    "return_in_loop",
    Message(
        "`return` is inside your loop, so the function ends in the loop's first turn. Move it "
        "left, to run after the loop."
    ),
)
MAY_RETURN_EARLY = Mistake(
    "return_in_loop",
    Message(
        "There is a `return` inside your loop, and the function ends as soon as it gets there. "
        "Should it run after the loop? Then move it left."
    ),
)


def plain_fault(answer: Function) -> Mistake | None:
    """Code that cannot be what was meant."""
    for node in _nodes(answer):
        match node:
            case ast.For() | ast.While() if _always_returns(node.body) and not _can_skip(node):
                return RETURN_IN_LOOP
            case ast.Expr(ast.BinOp() | ast.Compare() as value):
                advice = Message(
                    "The line `{code}` works out a value, but stores it nowhere. To change a "
                    "variable, write `=` or `+=`, as in `total += 1`.",
                    code=ast.unparse(value),
                )
                return Mistake("value_not_stored", advice)
            case ast.Assign([target], ast.UnaryOp(ast.UAdd())):
                advice = Message(
                    "`=+` replaces the value of `{code}`. To add to it, write `+=`.",
                    code=ast.unparse(target),
                )
                return Mistake("plus_after_equals", advice)
    return None


def likely_fault(answer: Function) -> Mistake | None:
    """A loop that may stop early. Some right answers have those too, so we only ask."""
    for node in _nodes(answer):
        match node:
            case ast.For() | ast.While() if _holds_a_return(node):
                return MAY_RETURN_EARLY
            case ast.Call(ast.Name("range"), [ast.Constant(1), ast.Name() | ast.Call()]):
                advice = Message(
                    "`{code}` starts at 1, but positions start at 0. Is your loop one turn short?"
                )
            case ast.Call(
                ast.Name("range"),
                [ast.BinOp(_, ast.Sub(), ast.Constant(1))]
                | [ast.Constant(0), ast.BinOp(_, ast.Sub(), ast.Constant(1))],
            ):
                advice = Message(
                    "`range` already stops before its end. With `{code}`, is your loop one turn "
                    "short?"
                )
            case _:
                continue
        return filled(Mistake("loop_one_short", advice), code=ast.unparse(node))
    return None


def _nodes(answer: Function) -> Iterator[ast.AST]:
    tree = syntax_tree(answer)
    return ast.walk(tree) if tree else iter(())


def _always_returns(block: list[ast.stmt]) -> bool:
    return any(
        isinstance(step, ast.Return)
        or (
            isinstance(step, ast.If) and _always_returns(step.body) and _always_returns(step.orelse)
        )
        for step in block
    )


def _holds_a_return(node: ast.AST) -> bool:
    """That of a function defined inside it does not count."""
    inside = (each for each in ast.iter_child_nodes(node) if not isinstance(each, ast.FunctionDef))
    return isinstance(node, ast.Return) or any(map(_holds_a_return, inside))


def _can_skip(loop: ast.AST) -> bool:
    return any(isinstance(node, ast.Continue | ast.Break) for node in ast.walk(loop))
