"""Writes the types, bounds and generics of rustdoc's JSON as Rust."""

from dataclasses import dataclass
from typing import Any

Json = Any

# Libraries whose items a program reaches by another path than the one that defines them.
LIBRARIES = {
    "serde_core": "serde",
    "fixed": "sheshbesh_engine::fixed",
    "heapless": "sheshbesh_engine::heapless",
    "rand_core": "sheshbesh_engine::rand_core",
    "embedded_io": "sheshbesh_firmware::embedded_io",
    "embedded_storage": "sheshbesh_firmware::embedded_storage::nor_flash",
}


class Unnameable(Exception):
    """The item mentions something hidden, and so is no part of the promise."""


@dataclass(frozen=True)
class Syntax:
    crate: Json
    # The public path of each of our items, by the path that defines it.
    public: dict[tuple[str, ...], str]
    self_type: str = "Self"
    # The name for a lifetime that was left out.
    elided: str = "'_"

    def name(self, item: int) -> str:
        path = tuple(self.crate["paths"].get(str(item), {"path": ["sheshbesh"]})["path"])
        if path in self.public:
            return self.public[path]
        if path[0].startswith("sheshbesh"):
            raise Unnameable
        if path[0] in ("std", "core", "alloc"):
            return f"std::{path[1]}::{path[-1]}"
        if path == ("rusqlite", "Result"):
            return "std::result::Result"
        if "types" in path or path[-1] == "DeserializeOwned":
            return "::".join((LIBRARIES[path[0]], *path[1:]))
        return f"{LIBRARIES.get(path[0], path[0])}::{path[-1]}"

    def path(self, path: Json) -> str:
        return self.name(path["id"]) + self.arguments(path["args"])

    def arguments(self, arguments: Json) -> str:
        match arguments:
            case {"parenthesized": call}:
                return self.call(call["inputs"], call["output"])
            case {"angle_bracketed": {"args": plain, "constraints": constraints}}:
                return angled([self.argument(one) for one in plain + constraints])
        return ""

    def call(self, inputs: list[Json], output: Json) -> str:
        inner = Syntax(self.crate, self.public, self.self_type)
        return f"({', '.join(map(inner.type, inputs))})" + inner.returns(output)

    def returns(self, output: Json) -> str:
        return f" -> {self.type(output)}" if output else ""

    def argument(self, argument: Json) -> str:
        match argument:
            case {"lifetime": lifetime}:
                return self.lifetime(lifetime)
            case {"const": constant}:
                return self.length(constant["expr"])
            case {"name": name, "binding": {"equality": {"type": bound}}}:
                return f"{name} = {self.type(bound)}"
            case {"name": name, "binding": {"constraint": bounds}}:
                return f"{name}: {self.bounds(bounds)}"
        return self.type(argument["type"])

    def length(self, expression: str) -> str:
        """A constant's name is written without its path."""
        if "_" in expression.split():
            raise Unnameable
        named = [public for path, public in self.public.items() if path[-1] == expression]
        return f"{{ {named[0]} }}" if named and expression != "WIDTH" else expression

    def lifetime(self, lifetime: str | None) -> str:
        return self.elided if lifetime in (None, "'_") else str(lifetime)

    def type(self, kind: Json) -> str:
        match kind:
            case {"generic": "Self"}:
                return self.self_type
            case {"generic": name} | {"primitive": name}:
                return "!" if name == "never" else str(name)
            case {"resolved_path": path}:
                return self.path(path)
            case {"tuple": parts}:
                return "(" + "".join(f"{self.type(part)}, " for part in parts).strip() + ")"
            case {"slice": element}:
                return f"[{self.type(element)}]"
            case {"array": array}:
                return f"[{self.type(array['type'])}; {self.length(array['len'])}]"
            case {"borrowed_ref": reference}:
                lifetime = f"{self.lifetime(reference['lifetime'])} ".removeprefix("'_ ")
                target = self.type(reference["type"])
                target = f"({target})" if target.startswith(("dyn ", "impl ")) else target
                return f"&{lifetime}{'mut ' * reference['is_mutable']}{target}"
            case {"dyn_trait": {"traits": traits, "lifetime": lifetime}}:
                parts = [self.path(one["trait"]) for one in traits]
                return "dyn " + " + ".join(parts + [self.lifetime(lifetime)] * bool(lifetime))
            case {"impl_trait": bounds}:
                return f"impl {self.bounds(bounds)}"
            case {"function_pointer": {"sig": signature}}:
                return "fn" + self.call([one for _, one in signature["inputs"]], signature["output"])
            case {"qualified_path": {"name": name, "self_type": owner}}:
                trait = kind["qualified_path"]["trait"]
                if "generic" in owner and "<" not in self.type(owner):
                    return f"{self.type(owner)}::{name}"
                return f"<{self.type(owner)} as {self.path(trait)}>::{name}"
        raise NotImplementedError(kind)

    def bounds(self, bounds: list[Json]) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        match bound:
            case {"trait_bound": {"trait": trait, "modifier": modifier}}:
                return ("?" if modifier == "maybe" else "") + self.path(trait)
            case {"outlives": lifetime}:
                return self.lifetime(lifetime)
        return f"use<{', '.join(next(iter(one.values())) for one in bound['use'])}>"

    def declare(self, parameter: Json) -> str:
        match parameter["kind"]:
            case {"const": constant}:
                return f"const {parameter['name']}: {self.type(constant['type'])}"
            case {"type": {"bounds": [_, *_] as bounds}}:
                return f"{parameter['name']}: {self.bounds(bounds)}"
        return str(parameter["name"])

    def predicates(self, generics: Json) -> list[str]:
        bounded = [one["bound_predicate"] for one in generics["where_predicates"]]
        return [f"{self.type(one['type'])}: {self.bounds(one['bounds'])}" for one in bounded]


def parameters(generics: Json) -> list[Json]:
    """Without those that stand for an `impl Trait` or a `'_`."""
    named = [one for one in generics["params"] if one["name"] != "'_"]
    return [one for one in named if not one["kind"].get("type", {}).get("is_synthetic")]


def angled(parts: list[str]) -> str:
    return f"<{', '.join(parts)}>" if parts else ""
