"""Checks the syntax of the sources here, and copies in the modules that they import.

Run as `python -c THIS NAME FOLDER...`, where NAME is what ./__main__.py was called.
Prints each path that it looked at, found or not, with a NUL after it.
"""

import ast
import os
import sys


def imported(tree: ast.AST, package: "list[str]") -> "list[list[str]]":
    """Every dotted name that may be a module which `tree` imports, parents included."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name.split(".") for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            base = package[: len(package) + 1 - node.level] if node.level else []
            base += node.module.split(".") if node.module else []
            names += [[*base, alias.name] for alias in node.names]
    return [name[: end + 1] for name in names for end in range(len(name))]


def gather(
    text: bytes, package: "list[str]", folders: "list[str]", seen: "set[str]"
) -> None:
    """Copies what `text` imports from the first of `folders` that has it."""
    try:
        tree = ast.parse(text)
    except (SyntaxError, ValueError):
        return  # The import reports it, if it is ever reached.
    for name in imported(tree, package):
        for relative in ("/".join(name) + "/__init__.py", "/".join(name) + ".py"):
            if relative in seen:
                continue
            seen.add(relative)
            for folder in folders:
                path = os.path.join(folder, relative)
                sys.stdout.buffer.write(os.fsencode(path) + b"\0")
                if os.path.isfile(path):
                    module = copy(path, relative)
                    gather(module, relative.split("/")[:-1], folders, seen)
                    break


def copy(path: str, relative: str) -> bytes:
    """Copies a module into the working folder, and returns its text."""
    os.makedirs(os.path.dirname(relative) or ".", exist_ok=True)
    with open(path, "rb") as original, open(relative, "wb") as duplicate:
        text = original.read()
        duplicate.write(text)
    return text


def own_sources() -> "list[str]":
    """The sources that are in the working folder, the entry point first."""
    found = [
        os.path.relpath(os.path.join(folder, name))
        for folder, _, names in os.walk(".")
        for name in names
        if name.endswith(".py")
    ]
    return sorted(found, key=lambda path: (path != "__main__.py", path))


def main() -> None:
    """Exits with status 1 and the interpreter's message if the syntax is wrong."""
    name, *folders = sys.argv[1:]
    sources = own_sources()
    seen = set(sources)
    for path in sources:
        with open(path, "rb") as file:
            text = file.read()
        try:
            compile(text, name if path == "__main__.py" else path, "exec")
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            sys.excepthook(type(error), error.with_traceback(None), None)
            sys.exit(1)
        if folders:
            gather(text, path.split("/")[:-1], folders, seen)


main()
