"""Every small change that could be made to some code by mistake."""

import ast
import copy
import re

OPERATORS = [ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Pow]
COMPARISONS = [ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE]
KIN = [
    {"min", "max", "mean", "sum", "std", "median"},
    {"sqrt", "abs", "square", "cbrt"},
    {"argsort", "sort", "argmin"},
    {"round", "int", "math.ceil"},
    {"minmax", "max", "zscore"},
    {"stable", "quicksort"},
    {"sorted", "list"},
    {"items", "keys", "values"},
    {"sum", "len"},
]


def expression(code):
    return ast.parse(code, mode="eval").body


def kin_of(word):
    return sorted({other for family in KIN if word in family for other in family} - {word})


def changed(node, **fields):
    new = copy.copy(node)
    new.__dict__.update(fields)
    return new


def variants(node, variables):
    """Everything that could be typed by mistake in place of this node."""
    match node:
        case ast.BinOp(left, _, right):
            yield from (changed(node, op=operator()) for operator in OPERATORS)
            yield from (left, right, changed(node, left=right, right=left))
        case ast.Compare():
            yield from (changed(node, ops=[operator()]) for operator in COMPARISONS)
        case ast.UnaryOp(_, operand):
            yield operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from map(ast.Constant, {value - 1, value + 1, -1, None})
        case ast.Constant(str(value)):
            yield from map(ast.Constant, [*kin_of(value), None])
        case ast.Name(name, ast.Load()) if name in variables:
            others = [*variables, "0", "1", "3", f"{name} + 1", f"{name} - 1", f"-{name}"]
            others += [f"{name}[{part}]" for part in ("::-1", "1:", ":-1", ":3", ":, :2")]
            yield from map(expression, [*others, f"{name}.T", f"np.round({name}, 2)"])
        case ast.Name(name, ast.Load()):
            yield from map(expression, kin_of(name))
        case ast.Attribute(_, name):
            yield from (changed(node, attr=other) for other in kin_of(name) if "." not in other)
        case ast.Slice(lower, upper):
            yield from (ast.Slice(upper, lower), ast.Slice(), ast.Slice(ast.Constant(1), upper))
        case ast.Subscript(whole):
            yield whole
        case ast.Tuple(items, ast.Load()):
            yield from (changed(node, elts=items[n:] + items[:n]) for n in range(1, len(items)))
        case ast.Call(ast.Name("range"), [end]):
            short = ["range({} - 1)", "range(1, {})", "range({} + 1)", "{}"]
            yield from (expression(each.format(ast.unparse(end))) for each in short)
        case ast.AugAssign(target, operator, value):
            yield ast.Expr(ast.BinOp(target, operator, value))
            yield ast.Assign([target], ast.UnaryOp(ast.UAdd(), value))
            yield ast.Assign([target], value)
        case ast.Return(value):
            yield ast.Expr(ast.Call(ast.Name("print"), [value], []))
            yield from (
                ast.Return(expression(f"np.{extra}({ast.unparse(value)})"))
                for extra in ("min", "sort")
            )
        case ast.Call(function, arguments, keywords):
            yield from [*arguments, getattr(function, "value", function)]
            yield from (changed(node, args=arguments[::-1]), changed(node, args=arguments[:-1]))
            yield from (
                changed(node, keywords=[k for k in keywords if k is not x]) for x in keywords
            )
        case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(first), operator, right)):
            in_place = ast.AugAssign(ast.Name(first, ast.Store()), operator, right)
            yield ast.parse(f"{ast.unparse(in_place)}; {name} = {first}")
    if isinstance(node, ast.FunctionDef | ast.For):
        yield from (changed(node, body=body) for body in misplaced(node.body))


def misplaced(block):
    """The block with one line moved into a loop or out of it."""
    for place, loop in enumerate(block):
        if isinstance(loop, ast.For):
            above, inside, below = block[:place], loop.body, block[place + 1 :]
            yield [*above, changed(loop, body=inside + below[:1]), *below[1:]]
            yield [*above[:-1], changed(loop, body=above[-1:] + inside), *below]
            yield [*above, changed(loop, body=inside[:-1] or [ast.Pass()]), inside[-1], *below]


def mutants(code):
    tree = ast.parse(code)
    nodes = list(ast.walk(tree))
    variables = {node.arg for node in nodes if isinstance(node, ast.arg)}
    variables |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    # NumPy runs out of memory on a list that holds itself.
    variables -= set(re.findall(r"(\w+)\.append", code))
    found = set()
    for place, node in enumerate(nodes):
        for variant in variants(node, sorted(variables)):
            clone = copy.deepcopy(tree)
            target = list(ast.walk(clone))[place]
            target.__class__, target.__dict__ = type(variant), variant.__dict__
            found.add(ast.unparse(ast.fix_missing_locations(clone)))
    # A loop that adds to its own list would never end.
    return [re.sub(r"(?m)^( *for \w+ in) (\w+):$", r"\1 list(\2):", each) for each in sorted(found)]
