"""The counting build of a Python program: its own code, with a counter before each statement."""

import ast
import posixpath
from dataclasses import replace
from itertools import count, takewhile
from pathlib import Path

from pipeline.model.counts import Line
from pipeline.programs.pypy import off_pypy
from pipeline.programs.source import Source

UNREADABLE = (SyntaxError, ValueError, RecursionError)

_RUNTIME = "hardcase_counting"
_IMPORT = f"from {_RUNTIME} import __counts__, __step__, __searched__, __handled__"
_READ_THEIR_ARGUMENT = {
    *("sum", "min", "max", "sorted", "list", "tuple", "set", "frozenset", "dict", "deque"),
    *("Counter", "copy", "deepcopy", "heapify", "join", "extend", "update", "int", "str"),
}
_SEARCH_THEIR_OBJECT = {"index", "count", "remove", "insert", "find", "rfind", "replace", "pop"}
_READ_THEIR_OBJECT = {"copy", "sort", "reverse", "bit_count"}


def instrumented(source: Source) -> tuple[Source, dict[int, set[Line]]]:
    """With the line of each branch. Raises one of `UNREADABLE`."""
    files, instrumenter = dict(source.files), _Instrumenter()
    for name, data in source.python_files.items():
        files[name] = instrumenter.rewrite(name, data)
    runtime = posixpath.join(posixpath.dirname(source.entry), f"{_RUNTIME}.py")
    files[runtime] = Path(__file__).with_name("runtime.py").read_bytes()
    return replace(off_pypy(source), files=files), instrumenter.lines


class _Instrumenter(ast.NodeTransformer):
    """One line may hide a loop, as `x in items` does, so those count the length of their data."""

    def __init__(self) -> None:
        self.lines: dict[int, set[Line]] = {}
        self._numbers = count()
        self._file = ""

    def rewrite(self, name: str, data: bytes) -> bytes:
        self._file = name
        module = self.visit(ast.parse(data))
        place = len(list(takewhile(_must_lead, module.body)))
        module.body[place:place] = ast.parse(_IMPORT).body
        return ast.unparse(module).encode()

    def generic_visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.pattern):  # It allows no calls.
            return node
        super().generic_visit(node)
        for field in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, field, None), list):
                setattr(node, field, [new for each in block for new in self._counted(each)])
        return self._with_hidden_work(node)

    def _counted(self, statement: ast.stmt) -> list[ast.stmt]:
        if _must_lead(statement):
            return [statement]
        branch = self._branch(Line(self._file, statement.lineno))
        counter = ast.parse(f"__counts__[{branch}] += 1").body
        match statement:
            case ast.AugAssign(ast.Name(name), ast.Mult() | ast.LShift() | ast.RShift()):
                return [*counter, statement, ast.Expr(self._call("__handled__", ast.Name(name)))]
        return [*counter, statement]

    def _with_hidden_work(self, node: ast.AST) -> ast.AST:
        match node:
            case ast.comprehension():
                node.ifs.insert(0, self._step())
            case ast.Lambda():
                node.body = self._after_step(node.body)
            case ast.IfExp():
                node.body, node.orelse = map(self._after_step, (node.body, node.orelse))
            case ast.Compare(_, [ast.In() | ast.NotIn()], [items]):
                node.comparators = [self._call("__searched__", items)]
            case ast.BinOp() | ast.Subscript(_, ast.Slice(), ast.Load()):
                return self._call("__handled__", node)
            case ast.Subscript(items, _, ast.Del()):
                node.value = self._call("__searched__", items)
            case ast.Call(ast.Name(name) | ast.Attribute(_, name), [data]) if _reads(name, data):
                node.args = [self._call("__handled__", data)]
            case ast.Call(ast.Attribute(items, name) as method, arguments):
                if name in _SEARCH_THEIR_OBJECT and arguments:
                    method.value = self._call("__searched__", items)
                elif name in _READ_THEIR_OBJECT:
                    method.value = self._call("__handled__", items)
        return node

    def _branch(self, *lines: Line) -> int:
        branch = next(self._numbers)
        self.lines[branch] = set(lines)
        return branch

    def _step(self) -> ast.expr:
        """It has no line, since the rest of its line may run without it."""
        return ast.Call(ast.Name("__step__"), [ast.Constant(self._branch())], [])

    def _after_step(self, node: ast.expr) -> ast.expr:
        return ast.BoolOp(ast.And(), [self._step(), node])

    def _call(self, function: str, value: ast.expr) -> ast.expr:
        return ast.Call(ast.Name(function), [ast.Constant(next(self._numbers)), value], [])


def _reads(function: str, argument: ast.expr) -> bool:
    return function in _READ_THEIR_ARGUMENT and not isinstance(argument, ast.Starred)


def _must_lead(statement: ast.stmt) -> bool:
    match statement:
        case ast.ImportFrom("__future__") | ast.Expr(ast.Constant(str())):
            return True
    return False
