"""Writes a function that uses a public item, and stops compiling if that changes."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace

from syntax import Json, Syntax, Unnameable, angled, parameters

# Traits that need another one implemented first, or have hidden items.
NOT_IMPLEMENTED = ("strategy::Board", "strategy::Game", "Lookahead", "MappedFlash", "Cells")
# The compiler's own, which programs do not name or do not rely on.
UNPROMISED = {"Freeze", "StructuralPartialEq", "UnsafeUnpin", "Unpin", "UnwindSafe", "RefUnwindSafe"}


@dataclass(frozen=True)
class Scope:
    """The generic parameters in force, and their bounds."""

    declared: list[str] = field(default_factory=list)
    predicates: list[str] = field(default_factory=list)

    def plus(self, syntax: Syntax, generics: Json) -> "Scope":
        declared = self.declared + [syntax.declare(one) for one in parameters(generics)]
        return Scope(declared, self.predicates + syntax.predicates(generics))

    def generics(self) -> str:
        return angled(sorted(self.declared, key=lambda one: not one.startswith("'")))

    def turbofish(self) -> str:
        named = [one.removeprefix("const ").split(":")[0] for one in self.declared]
        named = [name for name in named if not name.startswith("'")]
        return "::" * bool(named) + angled(named)

    def where(self, *more: str) -> str:
        predicates = self.predicates + list(more)
        return f" where {', '.join(predicates)}" if predicates else ""

    def function(self, arguments: str, output: str, body: str) -> str:
        return f"fn f{self.generics()}({arguments}){output}{self.where()} {{ {body} }}"


def names(generics: Json, *, lifetimes: bool = True) -> str:
    named = [one["name"] for one in parameters(generics)]
    return angled([name for name in named if lifetimes or not name.startswith("'")])


class Uses:
    def __init__(self, syntax: Syntax) -> None:
        self.syntax = syntax

    def items(self, ids: list[int | None]) -> list[Json]:
        index = self.syntax.crate["index"]
        return [index[str(one)] for one in ids if str(one) in index]

    def of(self, path: str, item: Json) -> Iterator[str]:
        kind, inner = next(iter(item["inner"].items()))
        if kind in ("function", "constant", "static"):
            yield from self.member(self.syntax, Scope(), path, item)
            return
        scope = Scope().plus(self.syntax, inner["generics"])
        full = path + names(inner["generics"])
        if kind == "type_alias":
            yield scope.function(f"x: {full}", self.syntax.returns(inner["type"]), "x")
        elif kind == "trait":
            yield from self.trait(scope, full, item)
        else:
            yield from self.shape(scope, path, full, item)
            yield from self.impls(scope, self.items(inner["impls"]))

    def member(self, syntax: Syntax, scope: Scope, path: str, item: Json) -> Iterator[str]:
        try:
            match item["inner"]:
                case {"function": function}:
                    yield self.call(syntax, scope, path, function)
                case {"constant": constant} | {"static": constant} | {"assoc_const": constant}:
                    output = replace(syntax, elided="'static").returns(constant["type"])
                    yield "const " + scope.function("", output, path)
        except Unnameable:
            return

    def signature(self, syntax: Syntax, function: Json) -> tuple[list[str], str]:
        """The types of the arguments, and the output, with `'this` for what `&self` lends."""
        inputs = function["sig"]["inputs"]
        lends = bool(inputs) and inputs[0][0] == "self" and "borrowed_ref" in inputs[0][1]
        lent = replace(syntax, elided="'this") if lends else syntax
        types = [(lent if name == "self" else syntax).type(kind) for name, kind in inputs]
        return types, lent.returns(function["sig"]["output"])

    def call(self, syntax: Syntax, scope: Scope, path: str, function: Json) -> str:
        types, output = self.signature(syntax, function)
        lent = ["'this"] * any(kind.startswith("&'this ") for kind in types[:1])
        scope = replace(scope, declared=scope.declared + lent).plus(syntax, function["generics"])
        turbofish = names(function["generics"], lifetimes=False)
        passed = ", ".join(f"a{index}" for index in range(len(types)))
        body = f"{path}{'::' * bool(turbofish)}{turbofish}({passed})"
        body = f"unsafe {{ {body} }}" if function["header"]["is_unsafe"] else body
        arguments = ", ".join(f"a{index}: {kind}" for index, kind in enumerate(types))
        constness = "const " if function["header"]["is_const"] else ""
        return constness + scope.function(arguments, output, body)

    def pattern(self, path: str, item: Json, kind: Json) -> tuple[str, str]:
        """A pattern with every public field, and statements that check their types."""
        ids = kind["tuple"] if "tuple" in kind else []
        is_open = None in ids or "non_exhaustive" in item["attrs"]
        if isinstance(kind, dict) and "tuple" not in kind:
            named = next(iter(kind.values()))
            ids = named["fields"]
            is_open |= named["has_stripped_fields"]
        bindings, checks = [], ""
        for one in self.items(ids):
            bindings.append(f"{one['name']}: f_{one['name']}")
            with suppress(Unnameable):
                field_type = self.syntax.type(one["inner"]["struct_field"])
                checks += f"let _: &{field_type} = f_{one['name']}; "
        return f"{path} {{ {', '.join(bindings + ['..'] * is_open)} }}", checks

    def shape(self, scope: Scope, path: str, full: str, item: Json) -> Iterator[str]:
        if "struct" in item["inner"]:
            pattern, checks = self.pattern(path, item, item["inner"]["struct"]["kind"])
            yield scope.function(f"x: &{full}", "", f"let {pattern} = x; {checks}")
            return
        arms = []
        for variant in self.items(item["inner"]["enum"]["variants"]):
            kind = variant["inner"]["variant"]["kind"]
            pattern, checks = self.pattern(f"{path}::{variant['name']}", variant, kind)
            arms.append(f"{pattern} => {{ {checks}}}")
        arms += ["_ => {}"] * ("non_exhaustive" in item["attrs"])
        yield scope.function(f"x: &{full}", "", f"match x {{ {' '.join(arms)} }}")

    def impls(self, of_type: Scope, impls: list[Json]) -> Iterator[str]:
        traits: dict[tuple[str, str], list[str]] = {}
        for impl in (one["inner"]["impl"] for one in impls):
            trait = impl["trait"]
            if impl["blanket_impl"] or impl["is_negative"] or trait and trait["path"] in UNPROMISED:
                continue
            try:
                owner = replace(self.syntax, elided="'any").type(impl["for"])
                syntax = replace(self.syntax, self_type=owner)
                scope = Scope(["'any"] * ("'any" in owner)).plus(syntax, impl["generics"])
                if impl["is_synthetic"]:
                    scope = replace(of_type, predicates=of_type.predicates + scope.predicates)
                if trait:
                    bound = self.implemented(replace(syntax, elided="'static"), impl)
                    needs = f"fn needs{scope.generics()}(){scope.where(f'{owner}: ')}"
                    asks = scope.function("", "", f"needs{scope.turbofish()}()")
                    traits.setdefault((needs, asks), []).append(bound)
                    continue
            except Unnameable:
                continue
            inferred = f"<{self.syntax.type(impl['for'])}>"
            for item in self.items(impl["items"]):
                yield from self.member(syntax, scope, f"{inferred}::{item['name']}", item)
        for (needs, asks), bounds in traits.items():
            yield f"{needs}{' + '.join(bounds)} {{}} {asks}"

    def implemented(self, syntax: Syntax, impl: Json) -> str:
        """The trait of an implementation, with the types that it chooses."""
        trait = impl["trait"]
        plain = trait["args"]["angle_bracketed"]["args"] if trait["args"] else []
        arguments = [syntax.argument(one) for one in plain]
        for item in self.items(impl["items"]):
            if "assoc_type" in item["inner"]:
                chosen = syntax.type(item["inner"]["assoc_type"]["type"])
                arguments.append(f"{item['name']} = {chosen}")
        return syntax.name(trait["id"]) + angled(arguments)

    def trait(self, scope: Scope, full: str, item: Json) -> Iterator[str]:
        inner = item["inner"]["trait"]
        members = self.items(inner["items"])
        implementor = replace(scope, declared=scope.declared + [f"S: {full}"])
        syntax = replace(self.syntax, self_type="S")
        for member in members:
            yield from self.member(syntax, implementor, f"<S as {full}>::{member['name']}", member)
        if inner["is_dyn_compatible"]:
            yield scope.function(f"x: &dyn {full}", "", "")
        if not full.endswith(NOT_IMPLEMENTED):
            required = " ".join(self.required(member) for member in members)
            yield f"struct Own; impl{scope.generics()} {full} for Own {{ {required} }}"

    def required(self, member: Json) -> str:
        """A trait's item as a program's own implementation has it, unless it has a default."""
        match member["inner"]:
            case {"function": function} if not function["has_body"]:
                scope = Scope().plus(self.syntax, function["generics"])
                inputs = function["sig"]["inputs"]
                arguments = ", ".join(f"{name}: {self.syntax.type(kind)}" for name, kind in inputs)
                output = self.syntax.returns(function["sig"]["output"])
                return scope.function(arguments, output, "loop {}").replace("fn f", f"fn {member['name']}", 1)
            case {"assoc_type": _}:
                return f"type {member['name']} = ();"
            case {"assoc_const": {"value": None, "type": kind}}:
                return f"const {member['name']}: {self.syntax.type(kind)} = loop {{}};"
        return ""
