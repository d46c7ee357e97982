"""The small edits to an expression: an operator, a bracket, a name, a call, a number, a factor.

An edit that mends what is written costs about 1. One that adds something costs 2 or more, since
it is more likely to make up for a fault that lies elsewhere.
"""

import ast
import math
from collections.abc import Iterator
from itertools import combinations, pairwise

from .rerun import NUMPY
from .source import Edit, Source, Span, replaced, trimmed, wrapped

# What each operator is typed in place of.
OPERATORS = {
    "+": "- *",
    "-": "+ * /",
    "*": "/ + - @ **",
    "/": "* - //",
    "**": "*",
    "//": "/",
    "%": "/",
    "@": "*",
    "^": "**",
    "<": "> <=",
    ">": "< >=",
    "<=": "< >=",
    ">=": "> <=",
    "==": "!= < >",
    "!=": "==",
    "and": "or",
    "or": "and",
    "&": "|",
    "|": "&",
}
# A step is subtracted, so a wrong sign lies elsewhere. A test is more often one out than reversed.
COSTS = {("-", "+"): 1.5, ("<=", "<"): 0.7, (">=", ">"): 0.7, ("<", ">"): 1.3, (">", "<"): 1.3}
# Functions that are taken for one another.
FAMILIES = [
    "sum mean size max min median",
    "std var",
    "log log10 log2 log1p exp",
    "sqrt square abs sign",
    "any all",
    "argmin argmax",
    "minimum maximum",
    "zeros ones",
    "zeros_like ones_like",
    "dot multiply",
]
SYNONYMS = {"len": "size", "average": "mean", "absolute": "abs", "fabs": "abs", "amax": "max"}
FORGOTTEN = ["abs", "sqrt", "square", "sum", "mean", "log", "exp", "negative", "array", "sign"]
FORGOTTEN_OF_MATRICES = ["transpose", "linalg.inv"]


def operators(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.BinOp(first) | ast.Compare(first) | ast.BoolOp(values=[first, *_]):
            span = source.operator(first)
            old = source.at(span)
            for new in OPERATORS.get(old, "").split():
                cost = COSTS.get((old, new), 1)
                yield replaced("caret" if old == "^" else "operator", cost, span, new, (old, new))
        case ast.Attribute(operand, "T") | ast.UnaryOp(operand=operand):
            yield trimmed("extra", 1, source.span(node), source.span(operand), type(node))
    if isinstance(node, ast.BinOp):
        whole, kind = source.span(node), type(node.op)
        left, right = source.sides(node)
        if isinstance(node.op, ast.Sub | ast.Div | ast.Pow | ast.MatMult):
            yield _swapped(source, _cost_of_swapping(node), left, right, kind)
        for kept, other in ((left, node.right), (right, node.left)):
            yield trimmed("extra", 0.9, whole, kept, (kind, source[other]))
        if isinstance(node.op, ast.Div) and source[node.left] == "1":
            inverse = f"{NUMPY}.linalg.inv({source[node.right]})"
            yield replaced("operator", 1, whole, inverse)


def _cost_of_swapping(node: ast.BinOp) -> float:
    """Any wrong sign can be mended by turning some subtraction round, so that proves less."""
    if not isinstance(node.op, ast.Sub):
        return 0.9
    # A subtraction from a number, as in `12 - 2 * p`, is seldom typed backwards.
    return 1.55 if isinstance(node.left, ast.Constant) else 1.3


def brackets(source: Source, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.BinOp):
        return
    first, last = whole = source.span(node)
    for side, inner in zip(source.sides(node), (node.left, node.right), strict=True):
        (before, after), (start, end) = side, source.span(inner)
        if side != (start, end):
            yield Edit("brackets", 1, (side,), ((before, start, " "), (end, after, " ")), "drop")
        elif isinstance(inner, ast.Call) and len(inner.args) == 1:
            # f(a) + b and a + f(b) become f(a + b).
            opening, closing = source.span(inner.args[0])
            head = source.text[start:opening].rstrip("( ") + "("
            moved = (start, opening, "("), (closing, end, ")"), (last, last, ")")
            yield Edit("brackets", 1, (whole,), ((first, first, head), *moved), head)
    parent = source.parents[node]
    if isinstance(parent, ast.BinOp) and whole in source.sides(parent):
        return  # it is part of a longer run of operators
    run = _operands(source, node)
    for (start, _), (_, end) in combinations(run, 2):
        if (start, end) != whole:
            yield wrapped("brackets", 1, (start, end), "({})")
    for (_, end), (start, _) in pairwise(run[1:-1]):
        top = wrapped("brackets", 1, (first, end), "({})")
        both = top.plus(wrapped("brackets", 1, (start, last), "({})"))
        yield (both or top)._replace(marks=(whole,), rule="halves")


def calls(source: Source, node: ast.AST) -> Iterator[Edit]:
    if not isinstance(node, ast.Call):
        return
    span, callee = source.span(node), source.span(node.func)
    name = source.at(callee).rpartition(".")[2]
    subjects = node.args[:2]
    if isinstance(node.func, ast.Attribute) and not node.args:
        subjects = [node.func.value]
    elif isinstance(node.func, ast.Subscript | ast.Name | ast.Constant | ast.BinOp) and node.args:
        opening = source.text.index("(", source.operator(node.func)[0] - 1)
        yield Edit("operator", 1, (span,), ((opening, opening, "*"),), "implied")
    for subject in subjects:
        yield trimmed("call", 1, span, source.span(subject), name)
    if subjects:
        yield from _other_functions(source, node, name, subjects[0])
    if name in ("min", "max") and len(node.args) > 1:
        yield replaced("function", 1, callee, {"min": "max", "max": "min"}[name])
    for keyword in node.keywords:
        yield replaced("extra", 1, source.span(keyword), "**{}", keyword.arg)
    match subjects:
        case [ast.BinOp(left, _, right) as inner, *_]:  # f(a + b) becomes f(a) + b, or a + f(b)
            sign, a, b = source.at(source.operator(left)), source[left], source[right]
            (start, end), (before, after) = span, source.span(inner)
            head, tail = source.text[start:before], source.text[after:end]
            for new in (f"{head}({a}){tail} {sign} ({b})", f"({a}) {sign} {head}({b}){tail}"):
                yield replaced("brackets", 1, span, f"({new})", name)


def _other_functions(
    source: Source, call: ast.Call, name: str, subject: ast.expr
) -> Iterator[Edit]:
    """Apply each function of the same family to the subject of a call or a method."""
    family = next((f for f in map(str.split, FAMILIES) if SYNONYMS.get(name, name) in f), [])
    is_generator, inside = isinstance(subject, ast.GeneratorExp), source[subject]
    if is_generator:
        inside = f"[*{inside}]"  # NumPy does not run through a generator.
    for other in family:
        new = f"{NUMPY}.{other}"
        if is_generator or not call.args:
            yield replaced("function", 1, source.span(call), f"{new}({inside})", (name, other))
        else:
            yield replaced("function", 1, source.span(call.func), new)


def orders(source: Source, node: ast.AST) -> Iterator[Edit]:
    match node:
        case ast.Call(args=items) | ast.Tuple(items) | ast.List(items):
            for first, second in combinations(items[:6], 2):
                yield _swapped(source, 1, source.span(first), source.span(second), len(items))


def numbers(source: Source, node: ast.AST, atoms: list[str]) -> Iterator[Edit]:
    if not isinstance(node, ast.Constant) or not isinstance(old := node.value, int | float):
        return
    span, parent = source.span(node), source.parents[node]
    slip = "index" if isinstance(parent, ast.Subscript | ast.Slice) else "number"
    others: list[object] = [not old]
    if not isinstance(old, bool):
        others = [old + 1, old - 1, 0, 1, -1]
        if slip == "number":
            others += [2, old * 2, 0.5]
        if isinstance(parent, ast.Assign) and old == 0:
            others.append(1e300)
    if isinstance(parent, ast.Call):
        atoms = atoms + [f"-{atom}" for atom in atoms]
    elif isinstance(getattr(parent, "op", None), ast.Pow):
        atoms, others = [], [*others, math.e]  # A variable here could make a vast number.
    for new in dict.fromkeys([*map(str, others), *atoms]):
        if new != source[node]:
            yield replaced(slip, 1.2 if new in atoms else 1, span, f"({new})", (old, new))


def names(source: Source, node: ast.AST, atoms: list[str], indices: list[str]) -> Iterator[Edit]:
    if not isinstance(node, ast.Name | ast.Subscript) or not is_value(source, node):
        return
    span, old = source.span(node), source[node]
    if isinstance(parent := source.parents[node], ast.Subscript):  # An element is tried whole.
        atoms = indices if node is parent.slice else [a for a in atoms if a.isidentifier()]
    for new in atoms:
        if new != old:
            slip = "index" if new.startswith(f"{old}[") else "name"
            yield replaced(slip, 1.2, span, new, (old, new))
    if isinstance(node, ast.Subscript):
        yield trimmed("index", 1, span, source.span(node.value), source[node.slice])
    elif not isinstance(parent, ast.Subscript):
        for index in ["0", "1", "-1", *indices]:
            yield wrapped("index", 1.2, span, f"{{}}[{index}]")


def additions(source: Source, node: ast.AST, atoms: list[str]) -> Iterator[Edit]:
    """Add a call, a factor or a term that was left out."""
    if not isinstance(node, ast.expr) or not is_value(source, node):
        return
    span, parent = source.span(node), source.parents[node]
    if isinstance(node, ast.Tuple | ast.List) and len(node.elts) > 1:
        yield wrapped("missing_call", 2, span, f"{NUMPY}.array(({{}}))")
    if isinstance(node, ast.Constant | ast.Tuple | ast.List | ast.Lambda | ast.Slice):
        return
    if isinstance(parent, ast.Attribute | ast.Subscript) and node is parent.value:
        return
    if isinstance(parent, ast.Subscript | ast.Slice) or (
        isinstance(parent, ast.Call) and source[parent.func] in ("range", "len")
    ):
        yield from (wrapped("count", 1.7, span, f"({{}} {sign} 1)") for sign in "+-")
        return
    has_matrices = "@" in source.text or "dot" in source.text
    for name in FORGOTTEN + FORGOTTEN_OF_MATRICES if has_matrices else FORGOTTEN:
        # Nothing else does what these do, so they seldom make up for another fault.
        cost = 2.3 if name in ("negative", "array") else 1.7
        yield wrapped("missing_call", cost, span, f"{NUMPY}.{name}({{}})")
    within = parent.op if isinstance(parent, ast.BinOp) else None
    if not isinstance(within, ast.Mult) and not (
        isinstance(within, ast.Div) and node is not getattr(parent, "left", None)
    ):
        for factor in ["2", *atoms]:
            for sign in "*/":
                yield wrapped("missing_factor", 2.3, span, f"(({{}}) {sign} {factor})")
    if not isinstance(within, ast.Add | ast.Sub):
        for term in ["1", *atoms]:
            for sign in "-+":
                yield wrapped("missing_term", 2.3, span, f"(({{}}) {sign} {term})")


def is_value(source: Source, node: ast.expr) -> bool:
    """Return whether an expression is worked out, rather than assigned to, called or printed."""
    parent = source.parents[node]
    if isinstance(parent, ast.Attribute) and source[node] in ("np", "lr", "math", "numpy"):
        return False
    return not (
        isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
        or isinstance(parent, ast.Expr)
        or getattr(parent, "func", None) is node
    )


def _operands(source: Source, node: ast.BinOp) -> list[Span]:
    """Return the operands of a run of operators that has no brackets in it."""
    spans = []
    for side, inner in zip(source.sides(node), (node.left, node.right), strict=True):
        if isinstance(inner, ast.BinOp) and source.span(inner) == side:
            spans += _operands(source, inner)
        else:
            spans.append(side)
    return spans


def _swapped(source: Source, cost: float, first: Span, second: Span, rule: object) -> Edit:
    (start, _), (_, end) = first, second
    changes = (*first, f"({source.at(second)})"), (*second, f"({source.at(first)})")
    return Edit("order", cost, ((start, end),), changes, rule)
