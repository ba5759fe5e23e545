"""Fails if the files of a crate import one another in a circle: import_cycles.py SOURCE_FOLDER.

A name that a module only re-exports counts as imported from the file that defines it.
"""

import graphlib
import re
import sys
from pathlib import Path

Module = tuple[str, ...]

USE = re.compile(r"^\s*(pub(?:\(\w+\))? )?use ([^;]+);", re.MULTILINE)
PATH = re.compile(r"\b\w+(?:::\w+)+")


def module_of(file: Path, root: Path) -> Module:
    parts = file.relative_to(root).with_suffix("").parts
    return parts[:-1] if parts[-1] in ("mod", "lib") else parts


def code_of(file: Path) -> str:
    """The source without its comments and its tests."""
    return re.sub(r"//.*", "", file.read_text().split("#[cfg(test)]")[0])


def flatten(tree: str) -> list[str]:
    """The paths in `a::{b, c::{d}}`."""
    innermost = re.search(r"((?:\w+::)*)\{([^{}]*)\}", tree)
    if innermost is None:
        return [path.split()[0].removesuffix("::self") for path in tree.split(",") if path.strip()]
    prefix, items = innermost.groups()
    paths = ",".join(prefix + item.strip() for item in items.split(",") if item.strip())
    return flatten(tree[: innermost.start()] + paths + tree[innermost.end():])


class Crate:
    def __init__(self, root: Path) -> None:
        self.code = {module_of(file, root): code_of(file) for file in root.rglob("*.rs")}

    def uses(self, module: Module, *, exported: bool) -> list[str]:
        found = USE.findall(self.code[module])
        return [path for pub, tree in found if bool(pub) == exported for path in flatten(tree)]

    def define(self, module: Module, path: str) -> Module:
        """The module that defines what `path` names in `module`. For another crate's, it is that."""
        for name in path.split("::"):
            exports = {export.split("::")[-1]: export for export in self.uses(module, exported=True)}
            if name == "crate":
                module = ()
            elif name == "super":
                module = module[:-1]
            elif (*module, name) in self.code:
                module = (*module, name)
            elif exports.get(name, name) != name:  # A macro is exported under its bare name.
                return self.define(module, exports[name])
            else:
                break
        return module

    def imports(self, module: Module) -> set[Module]:
        body = USE.sub("", self.code[module])
        words = set(re.findall(r"\w+", body))
        used = [path for path in self.uses(module, exported=True) if path.split("::")[-1] in words]
        paths = self.uses(module, exported=False) + used + PATH.findall(body)
        return {self.define(module, path) for path in paths} - {module}


def main() -> None:
    crate = Crate(Path(sys.argv[1]))
    graph = {module: crate.imports(module) for module in crate.code}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        sys.exit("an import cycle: " + " <- ".join("::".join(module) for module in error.args[1]))


if __name__ == "__main__":
    main()
