"""What Python source imports and names, found without running it."""

from __future__ import annotations

import ast
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, field

_NEVER_IN_A_PAGE = ("TYPE_CHECKING", "typing.TYPE_CHECKING", "__name__ == '__main__'")
_PLATFORM_TEST = re.compile(r"\b(sys\.platform|os\.name|sys\.version_info|platform\.system)\b")
_FORGIVING = re.compile(r"\b(ImportError|ModuleNotFoundError|Exception|BaseException)\b")


@dataclass
class Mentions:
    imports: dict[str, bool] = field(default_factory=dict)
    """Full names, each with whether the code cannot do without it. `from a import b` gives `a` and `a.b`."""
    strings: set[str] = field(default_factory=set)


def scan(source: bytes, filename: str) -> Mentions:
    """`filename` is from the top of the import path, with `/`. What is not valid Python mentions nothing."""
    found = Mentions()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(source)
    except (SyntaxError, ValueError):
        return found
    package = filename.split("/")[:-1]
    waiting: list[tuple[ast.AST, bool]] = [(tree, True)]
    while waiting:
        node, is_needed = waiting.pop()
        for name in _imported(node, package):
            found.imports[name] = is_needed or found.imports.get(name, False)
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            found.strings.add(node.value)
        is_needed = is_needed and not _is_a_guard(node)
        never_runs = isinstance(node, ast.If) and ast.unparse(node.test) in _NEVER_IN_A_PAGE
        children = getattr(node, "orelse", []) if never_runs else ast.iter_child_nodes(node)
        waiting += [(child, is_needed) for child in children]
    if filename.endswith("/__init__.py"):  # `from package import *` imports the modules in its `__all__`
        found.imports |= {".".join([*package, name]): False for name in _all_of(tree)}
    return found


def _imported(node: ast.AST, package: list[str]) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and (module := _absolute(node.module or "", node.level, package)):
        yield module
        yield from (f"{module}.{alias.name}" for alias in node.names if alias.name != "*")
    elif isinstance(node, ast.Call) and node.args and isinstance(first := node.args[0], ast.Constant):
        called = getattr(node.func, "attr", None) or getattr(node.func, "id", None)
        if called in ("import_module", "__import__") and isinstance(first.value, str):
            name = first.value.lstrip(".")
            yield from filter(None, [_absolute(name, len(first.value) - len(name), package)])


def _absolute(name: str, level: int, package: list[str]) -> str:
    if level > len(package):
        return ""
    return ".".join(filter(None, [*package[: len(package) + 1 - level], name])) if level else name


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
