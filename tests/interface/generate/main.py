"""Writes down what a release has promised: main.py CHECKOUT FOLDER.

CHECKOUT is that release, and FOLDER gets a use of every documented item of its crates, the flags of
its commands, and its C header and example.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from syntax import Json, Syntax
from uses import Uses

HEADING = "// Written by tests/interface/generate. It is never edited.\n"


def documented_crates(checkout: Path) -> list[Json]:
    unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
    command = ["cargo", "doc", "--no-deps", "--workspace", "--lib"]
    subprocess.run(command, cwd=checkout, env=os.environ | unstable, check=True)
    return [json.loads(file.read_text()) for file in sorted(checkout.glob("target/doc/*.json"))]


def walk(crate: Json, item: Json, path: str) -> Iterator[tuple[str, Json]]:
    """Every item below a module, with its public path."""
    if "module" not in item["inner"]:
        yield path, item
        return
    for child in (crate["index"][str(one)] for one in item["inner"]["module"]["items"]):
        use = child["inner"].get("use")
        target = crate["index"].get(str(use["id"])) if use else child
        if target and target["crate_id"] == 0 and "extern_crate" not in target["inner"]:
            yield from walk(crate, target, f"{path}::{use['name'] if use else child['name']}")


def public_items(crate: Json) -> list[tuple[str, Json]]:
    root = crate["index"][str(crate["root"])]
    return sorted(walk(crate, root, root["name"]), key=lambda found: found[0])


def write_uses(crates: list[Json], folder: Path) -> None:
    public = {
        tuple(crate["paths"][str(item["id"])]["path"]): path
        for crate in crates
        for path, item in public_items(crate)
    }
    files: dict[str, str] = {}
    for crate in crates:
        uses = Uses(Syntax(crate, public))
        for path, item in public_items(crate):
            name = "_".join(path.removeprefix("sheshbesh_").split("::")[:-1][:2])
            lines = "".join(f"const _: () = {{ {use} }};\n" for use in uses.of(path, item))
            files[name] = files.get(name, HEADING) + lines
    for name, text in files.items():
        (folder / f"{name}.rs").write_text(text)
    (folder / "mod.rs").write_text(HEADING + "".join(f"mod {name};\n" for name in sorted(files)))


def commands(program: Path, words: list[str]) -> Iterator[str]:
    """For each command: its words, how many values it requires, and its flags."""
    text = subprocess.run([program, *words, "--help"], capture_output=True, text=True).stdout
    usage = text.split("Usage:")[1].splitlines()[0]
    flags = re.findall(r"^ {2,6}((?:-\w, )?--[\w-]+(?: \[?<)?)", text, re.MULTILINE)
    aliases = re.findall(r"\[alias(?:es)?:\s+(--[\w-]+)", text)
    yield "\t".join([" ".join(words), str(usage.count("<")), *flags, *aliases]) + "\n"
    listed = re.search(r"^Commands:\n(.*?)\n\n", text, re.MULTILINE | re.DOTALL)
    for word in re.findall(r"^  ([\w-]+)", listed[1] if listed else "", re.MULTILINE):
        if word != "help":
            yield from commands(program, [*words, word])


def main() -> None:
    checkout, folder = map(Path, sys.argv[1:])
    folder.mkdir()
    write_uses(documented_crates(checkout), folder)
    subprocess.run(["cargo", "build", "--release", "--locked"], cwd=checkout, check=True)
    flags = commands(checkout / "target/release/sheshbesh", [])
    (folder / "flags.tsv").write_text("".join(flags))
    for name in ("sheshbesh.h", "example.c"):
        shutil.copy(checkout / "firmware-sim/c" / name, folder)


if __name__ == "__main__":
    main()
