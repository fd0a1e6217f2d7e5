"""Copies a function out of this project, with the definitions and imports that it needs."""

import ast
import importlib
import inspect
import sys
from dataclasses import dataclass, field
from functools import cache

OUR_PACKAGES = ("overfitlab", "lessons")


@dataclass
class Source:
    """Self-contained code. Definitions are keyed by name, and each follows what it uses."""

    imports: set[tuple[str, str]] = field(default_factory=set)  # (module or "", what is imported)
    definitions: dict[str, str] = field(default_factory=dict)

    def import_lines(self) -> str:
        """As isort would have them: the standard library first, plain imports before `from`."""
        blocks: dict[bool, list[str]] = {True: [], False: []}
        for module in sorted({module for module, _ in self.imports}):
            names = sorted(name for origin, name in self.imports if origin == module)
            for name in [", ".join(names)] if module else names:
                standard = (module or name).split(".")[0].split()[0] in sys.stdlib_module_names
                line = f"from {module} import {name}" if module else f"import {name}"
                blocks[standard].append(line)
        return "\n\n".join("\n".join(block) for block in blocks.values() if block)


@cache
def gather(module: str, name: str) -> Source:
    source = Source()
    _collect(module, name, source, set())
    return source


@cache
def _parse(module: str) -> tuple[list[str], list[ast.stmt]]:
    text = inspect.getsource(importlib.import_module(module))
    return text.splitlines(), ast.parse(text).body


def _collect(module: str, name: str, source: Source, seen: set[tuple[str, str]]) -> None:
    if (module, name) in seen:
        return
    seen.add((module, name))
    lines, statements = _parse(module)
    for statement in statements:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            origin = getattr(statement, "module", None) or ""
            for alias in statement.names:
                if (alias.asname or alias.name.split(".")[0]) != name:
                    continue
                if origin.startswith(OUR_PACKAGES):
                    _collect(origin, name, source, seen)
                else:
                    source.imports.add((origin, ast.unparse(alias)))
        elif name in _defined_by(statement):
            for used in ast.walk(statement):
                if isinstance(used, ast.Name):
                    _collect(module, used.id, source, seen)
            text = _text_of(statement, lines)
            if source.definitions.setdefault(_defined_by(statement)[0], text) != text:
                raise ValueError(f"two modules define {name}, so they cannot share a script")


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return [name.id for name in names if isinstance(name.ctx, ast.Store)]


def _text_of(statement: ast.stmt, lines: list[str]) -> str:
    """The statement as written, with its decorators and the comment above it."""
    start = statement.lineno - 1
    while lines[start - 1].startswith(("#", "@")):
        start -= 1
    return "\n".join(lines[start : statement.end_lineno])
