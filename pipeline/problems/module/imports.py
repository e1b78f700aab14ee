"""Runs a user's files from memory, apart from our packages and from every other user's files.

Each file gets an `__import__` of its own, which looks among the user's files first. So their
`solvers` is theirs whenever they import it, while `sys.path` and our `solvers` stay as they are.
"""

import builtins
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.util import resolve_name
from pathlib import PurePosixPath
from types import ModuleType
from typing import Any

from pipeline.files.text import clean, line_at


class Namespace:
    """The modules that `files` make. In `sys.modules` their names begin with `prefix`."""

    def __init__(self, files: Mapping[str, bytes], entry: str, prefix: str) -> None:
        self.texts = {path: clean(data) for path, data in files.items()}
        self.entry = entry
        self._prefix = prefix
        self._builtins = vars(builtins) | {"__import__": self._import}
        self._modules: dict[str, ModuleType] = {}
        self._paths = _module_paths(files, entry)

    def run_entry(self) -> ModuleType:
        name = next(name for name, path in self._paths.items() if path == self.entry)
        return self._load(name)

    def frames(self, error: BaseException) -> list[traceback.FrameSummary]:
        """The part of an exception's traceback that lies in the user's files."""
        places = [
            (frame.f_code.co_filename, line, frame.f_code.co_name)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if frame.f_builtins is self._builtins and frame.f_code.co_filename in self.texts
        ]
        if isinstance(error, SyntaxError) and error.filename in self.texts:
            places.append((error.filename, error.lineno or 1, "<module>"))
        return [
            traceback.FrameSummary(path, number, name, line=line_at(self.texts[path], number))
            for path, number, name in places
        ]

    def _import(
        self,
        name: str,
        globals: Mapping[str, Any] | None = None,
        locals: Mapping[str, Any] | None = None,
        fromlist: Sequence[str] | None = (),
        level: int = 0,
    ) -> ModuleType:
        top = name.partition(".")[0]
        if level:
            absolute = resolve_name("." * level + name, (globals or {}).get("__package__"))
            name = absolute.partition(".")[2]
        elif top not in self._paths:
            return builtins.__import__(name, globals, locals, fromlist or ())
        module = self._load(name)
        if not fromlist:
            return self._load(top)
        for item in getattr(module, "__all__", ()) if "*" in fromlist else fromlist:
            child = f"{name}.{item}".lstrip(".")
            if child in self._paths and not hasattr(module, item):
                self._load(child)
        return module

    def _load(self, name: str) -> ModuleType:
        if name not in self._paths:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        above, _, last = name.rpartition(".")
        parent = self._load(above) if name else None
        if name in self._modules:
            return self._modules[name]
        path = self._paths[name]
        module = ModuleType(f"{self._prefix}.{name}".rstrip("."))
        module.__package__ = module.__name__.rpartition(".")[0]
        if not path or PurePosixPath(path).name == "__init__.py":
            module.__package__, module.__path__ = module.__name__, []
        # dataclasses, typing and pickle look for a class's module in sys.modules.
        self._modules[name] = sys.modules[module.__name__] = module
        if path:
            vars(module).update(__file__=path, __builtins__=self._builtins)
            try:
                exec(compile(self.texts[path], path, "exec", dont_inherit=True), vars(module))
            except BaseException:
                del self._modules[name]
                raise
        if parent:
            setattr(parent, last, module)
        return module


def _module_paths(files: Mapping[str, bytes], entry: str) -> dict[str, str]:
    """The file of each dotted name, as seen from the entry's folder; empty for a bare folder."""
    home = PurePosixPath(entry).parent
    paths = {"": ""}
    for path in sorted(files):
        file = PurePosixPath(path)
        if file.suffix != ".py" or path == entry:
            continue
        # A file outside that folder is one that the module reaches by changing `sys.path`.
        inside = file.relative_to(home if file.is_relative_to(home) else file.parent)
        for folder in inside.parents[:-1]:
            paths.setdefault(".".join(folder.parts), "")
        parts = inside.parent.parts if file.stem == "__init__" else inside.with_suffix("").parts
        if parts and parts[0] != "hardcase":
            paths[".".join(parts)] = path
    stem = PurePosixPath(entry).stem
    # A problem may well be called queue.py, and import the queue of the standard library.
    taken = stem in {*paths, *sys.stdlib_module_names, "hardcase"} or not stem.isidentifier()
    paths["__problem__" if taken else stem] = entry
    return paths
