"""A compiled function's twin in Python, which serves until there is machine code.

It is made from the same source, in which each operator, store, field and call is rewritten to do
what it does in machine code.
"""

import __future__

import ast
import inspect
import textwrap
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numba.extending import is_jitted

from engines import arithmetic

Twin = Callable[..., Any]

_OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.Pow: "pow",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.BitAnd: "and",
    ast.BitOr: "or",
    ast.BitXor: "xor",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
}
_UNARY = {ast.Invert: "invert", ast.USub: "negate"}

_twins: dict[Any, Twin] = {
    kind: partial(arithmetic.cast, kind)
    for kind in (np.int8, np.int16, np.int32, np.int64, np.uint8, np.uint16, np.uint32, np.uint64)
}
_twins[abs] = arithmetic.absolute
_twins[sum] = lambda numbers, start=0: sum(map(arithmetic.boxed, numbers), start)


def set_twin(function: Callable[..., Any], twin: Twin) -> None:
    """For an intrinsic, which has no source, or where Python has a much faster way."""
    _twins[function] = twin


def twin_of(function: Any) -> Twin:
    """A function that uses an intrinsic with no twin is its own, and waits to be compiled."""
    if twin := _twins.get(function):
        return twin
    if not is_jitted(function):
        return function  # type: ignore[no-any-return]
    source = function.py_func
    names = source.__globals__ | inspect.getclosurevars(source).nonlocals
    if any(_lacks_twin(names.get(name)) for name in source.__code__.co_names):
        return _twins.setdefault(function, function)
    return _twins.setdefault(function, _rewritten(source, names))


def _lacks_twin(value: Any) -> bool:
    return type(value).__module__ == "numba.core.extending" and value not in _twins


def _rewritten(source: Any, names: dict[str, Any]) -> Twin:
    lines, first = inspect.getsourcelines(source)
    module = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first - 1)
    (definition,) = module.body
    assert isinstance(definition, ast.FunctionDef)
    definition.decorator_list = []
    module = ast.fix_missing_locations(_Rewriter().visit(module))
    code = compile(
        module, source.__code__.co_filename, "exec", __future__.annotations.compiler_flag
    )
    made: dict[str, Twin] = {}
    exec(code, names | _HELPERS, made)
    return made[definition.name]


def _field(owner: Any, name: str) -> Any:
    """In machine code, the fields of any record, or array of them, are its attributes."""
    is_record = isinstance(owner, np.void) or (
        isinstance(owner, np.ndarray) and name in (owner.dtype.names or ())
    )
    return owner[name] if is_record else getattr(owner, name)


class _Stores:
    """What is assigned to in an array's or a record's place."""

    __slots__ = ("_place",)

    def __init__(self, place: Any) -> None:
        self._place = place

    def __setitem__(self, key: Any, value: Any) -> None:
        arithmetic.store(self._place, key, value)


# No source can spell these names, so they hide none of its own.
_HELPERS = {
    ".twin": twin_of,
    ".field": _field,
    ".stores": _Stores,
    ".store": arithmetic.store,
    ".invert": arithmetic.invert,
    ".negate": arithmetic.negate,
    **{f".{name}": arithmetic.binary(name) for name in _OPERATORS.values()},
    **{f".{name}=": arithmetic.binary(name, in_place=True) for name in _OPERATORS.values()},
}


def _call(helper: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(f".{helper}", ast.Load()), list(arguments), [])


class _Rewriter(ast.NodeTransformer):
    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        return _call(_OPERATORS[type(node.op)], self.visit(node.left), self.visit(node.right))

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        return _call(name, node.operand) if (name := _UNARY.get(type(node.op))) else node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        node.func = _call("twin", node.func)
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.expr:
        owner, name = self.visit(node.value), ast.Constant(node.attr)
        if isinstance(node.ctx, ast.Load):
            return _call("field", owner, name)
        return ast.Subscript(_call("stores", owner), name, node.ctx)

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.ctx, ast.Store):
            node.value = _call("stores", node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.stmt:
        """The place is worked out once, and read before the right side is."""
        target, operator = node.target, f"{_OPERATORS[type(node.op)]}="
        if isinstance(target, ast.Name):
            value = _call(operator, ast.Name(target.id, ast.Load()), self.visit(node.value))
            return ast.copy_location(ast.Assign([target], value), node)
        key = target.slice if isinstance(target, ast.Subscript) else ast.Constant(target.attr)
        place = ast.NamedExpr(ast.Name(".place", ast.Store()), self.visit(target.value))
        key = ast.NamedExpr(ast.Name(".key", ast.Store()), self.visit(key))
        old = ast.Subscript(
            ast.Name(".place", ast.Load()), ast.Name(".key", ast.Load()), ast.Load()
        )
        value = _call(operator, old, self.visit(node.value))
        return ast.copy_location(ast.Expr(_call("store", place, key, value)), node)
