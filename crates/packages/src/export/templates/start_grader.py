"""Starts the grader, and lets it import the solution whatever the judge has named that file."""

import importlib.abc
import importlib.machinery
import os
import pkgutil
import runpy
import sys
from types import CodeType
from typing import cast


class Importer(importlib.abc.InspectLoader):
    """Loads the solution, and the grader's modules if this file has to carry them."""

    def __init__(
        self, solution: str, own: "list[str]", carried: "dict[str, bytes]"
    ) -> None:
        self.solution = solution
        self.own = own
        self.carried = carried

    def start(self) -> None:
        sys.meta_path.insert(0, self)
        runpy.run_module(self.own[0], run_name="__main__", alter_sys=True)

    def find_spec(
        self, fullname: str, path: object = None, target: object = None
    ) -> "importlib.machinery.ModuleSpec | None":
        if fullname != self.solution and fullname not in self.carried:
            return None
        return importlib.machinery.ModuleSpec(fullname, self)

    def get_source(self, fullname: str) -> None:
        return None

    def get_code(self, fullname: str) -> "CodeType | None":
        if fullname in self.carried:
            return compile(self.carried[fullname], fullname + ".py", "exec")
        here = [os.path.dirname(os.path.abspath(__file__))]
        jurys = [*self.own, "main", "__main__"]
        sent = [it.name for it in pkgutil.iter_modules(here) if it.name not in jurys]
        name = sent[0] if sent and fullname not in sent else fullname
        spec = importlib.machinery.PathFinder.find_spec(name, here)
        if spec is None:
            raise ImportError("name the solution " + fullname + ".py")
        return cast(importlib.abc.InspectLoader, spec.loader).get_code(name)
