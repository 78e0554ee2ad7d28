"""What Python source imports and names, found without running it."""

from __future__ import annotations

import ast
import contextlib
import re
import tokenize
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib.util import resolve_name

_NEVER_IN_A_PAGE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")
_PLATFORM_TEST = re.compile(r"\b(sys\.platform|os\.name|sys\.version_info|platform\.system)\b")
_FORGIVING = re.compile(r"\b(ImportError|ModuleNotFoundError|Exception|BaseException)\b")


@dataclass
class Mentions:
    imports: dict[str, bool] = field(default_factory=dict)
    """Full names, each with whether the code cannot do without it. `from a import b` gives `a` and `a.b`."""
    strings: set[str] = field(default_factory=set)
    """An f-string has `*` for each field, and what is given to `rglob` begins with `**/`.

    A module's name that is put together as the game runs is here as a pattern for its file, such as `rooms/*.py`.
    """

    def top_modules(self, *, only_needed: bool = False) -> set[str]:
        return {name.partition(".")[0] for name, is_needed in self.imports.items() if is_needed or not only_needed}

    def add(self, other: Mentions) -> None:
        self.imports |= {name: is_needed or self.imports.get(name, False) for name, is_needed in other.imports.items()}
        self.strings |= other.strings


@cache
def scan(source: bytes, filename: str) -> Mentions:
    """`filename` is from the top of the import path, with `/`. What is not valid Python mentions nothing."""
    found = Mentions()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return found
    package = filename.rpartition("/")[0].replace("/", ".")
    waiting: list[tuple[ast.AST, bool]] = [(tree, True)]
    while waiting:
        node, is_needed = waiting.pop()
        with contextlib.suppress(ImportError):  # a relative import that leads out of the package
            found.imports |= {name: is_needed or found.imports.get(name, False) for name in _imported(node, package)}
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.strings.add(node.value)
        elif isinstance(node, ast.JoinedStr):
            found.strings.add(_pattern_of(node).removeprefix("*/"))  # a field at the start is the folder to look in
            node.values = [part for part in node.values if not isinstance(part, ast.Constant)]
        elif isinstance(node, ast.Call) and getattr(node.func, "attr", None) == "rglob":
            found.strings |= {f"**/{pattern.value!s}" for pattern in node.args if isinstance(pattern, ast.Constant)}
        elif (name := _name_to_import(node)) and "*" in (pattern := _pattern_of(name)) and pattern.strip("*"):
            found.strings.add(pattern.lstrip(".").replace(".", "/") + ".py")
        is_needed = is_needed and not _is_a_guard(node)
        never_runs = isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_IN_A_PAGE
        children = getattr(node, "orelse", []) if never_runs else ast.iter_child_nodes(node)
        waiting += [(child, is_needed) for child in children]
    if filename.endswith("/__init__.py"):  # `from package import *` imports the modules in its `__all__`
        found.imports |= {f"{package}.{name}": False for name in _all_of(tree)}
    return found


def _imported(node: ast.AST, package: str) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield (module := resolve_name("." * node.level + (node.module or ""), package))
        yield from (f"{module}.{alias.name}" for alias in node.names if alias.name != "*")
    elif isinstance(name := _name_to_import(node), ast.Constant) and isinstance(name.value, str):
        yield resolve_name(name.value, package)


def _name_to_import(node: ast.AST) -> ast.expr | None:
    """The first argument, if the node is a call that imports a module by its name."""
    if not (isinstance(node, ast.Call) and node.args):
        return None
    called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
    return node.args[0] if called in ("import_module", "__import__") else None


def _pattern_of(node: ast.expr) -> str:
    """The text that an f-string or a sum gives, with `*` for each part that is known only as the game runs."""
    if isinstance(node, ast.JoinedStr):
        return "".join(map(_pattern_of, node.values))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return _pattern_of(node.left) + _pattern_of(node.right)
    return str(node.value) if isinstance(node, ast.Constant) else "*"


def _is_a_guard(node: ast.AST) -> bool:
    """Whether the code expects that an import in here may not be made."""
    if isinstance(node, ast.Try):
        return any(each.type is None or _FORGIVING.search(ast.unparse(each.type)) for each in node.handlers)
    if isinstance(node, ast.With):
        return any(_FORGIVING.search(ast.unparse(each)) for each in node.items)
    return isinstance(node, ast.If) and bool(_PLATFORM_TEST.search(ast.unparse(node.test)))


def _all_of(tree: ast.Module) -> Iterator[str]:
    for node in tree.body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            yield from (str(each.value) for each in ast.walk(node.value) if isinstance(each, ast.Constant))


def without_docstrings(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """Docstrings and comments are a quarter of the download, and a page reads none. Every line keeps its number."""
    return {name: _emptied(data) if name.endswith(".py") else data for name, data in files.items()}


def _emptied(source: bytes) -> bytes:
    lines, blocks = source.splitlines(keepends=True), [ast.parse(source).body]
    while blocks:
        for node in reversed(blocks.pop()):
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                blocks.append(node.body)
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and node.value.value != Ellipsis:
                first, last = node.lineno - 1, (node.end_lineno or node.lineno) - 1
                before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
                lines[first : last + 1] = [before + b'""' + after, *[b"\n"] * (last - first)]
    for token in tokenize.tokenize(iter(lines.copy()).__next__):
        if token.type == tokenize.COMMENT:
            lines[token.start[0] - 1] = lines[token.start[0] - 1].decode()[: token.start[1]].rstrip().encode() + b"\n"
    return b"".join(lines)
