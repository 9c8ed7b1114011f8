"""Writes the two halves of a program that passes random types to and from random functions.

The caller fills in each argument, and the callee checks every scalar in it; the result goes back
the same way. Most aggregates are small, since the System V ABI's hard cases are within 16 bytes.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace

# Each integer type with its bits of magnitude, and whether it is signed.
INTEGERS = {
    "_Bool": (1, False), "char": (7, True), "unsigned char": (8, False), "short": (15, True),
    "unsigned short": (16, False), "int": (31, True), "unsigned": (32, False), "long": (63, True),
    "unsigned long": (64, False),
}
FLOATS = ["float", "double"]
RARE = ["long double", "__int128", "__float128", "void *", "float _Complex", "double _Complex",
        "long double _Complex"]
ELEMENT_SIZES = {"char": 1, "short": 2, "int": 4, "long": 8, "__int128": 16, "_Float16": 2,
                 "float": 4, "double": 8, "long double": 16}
# Each vector type with its element and its size.
VECTORS = {f"vector_{element.strip('_').replace(' ', '_')}_{size}": (element, size)
           for element, least in ELEMENT_SIZES.items()
           for size in (1, 2, 4, 8, 16, 32, 64, 128) if size >= least}
# On AArch64, gcc passes the others where the standard does not say, unless they are members.
ARM_VECTORS = [name for name, (element, size) in VECTORS.items()
               if element != "long double" and (size >= 8 or element not in ("_Float16", "float"))]
PROMOTED = {"float": "double"} | {name: "int" for name, (bits, _) in INTEGERS.items() if bits < 31}

PRELUDE = """\
#include <stdarg.h>
void mismatch(const char *function, const char *condition);
#define CHECK(condition) ((condition) ? (void)0 : mismatch(__func__, #condition))
""" + "".join(f"typedef {element} {name} __attribute__((vector_size({size})));\n"
              for name, (element, size) in VECTORS.items())

DRIVER = """\
#include <stdio.h>
static int mismatches;
volatile long held[6] = {11, 22, 33, 44, 55, 66};
void mismatch(const char *function, const char *condition) {
    fprintf(stderr, "error in %s: %s\\n", function, condition);
    mismatches++;
}
"""


@dataclass(frozen=True)
class Type:
    """A scalar, or else a struct or union, which has members."""

    name: str
    members: tuple["Member", ...] | None = None
    scalar_count: int = 1


@dataclass(frozen=True)
class Member:
    name: str  # empty for a bit-field that only pads
    type: Type
    length: int | None = None
    width: int | None = None
    attribute: str = ""

    def declaration(self) -> str:
        bounds = "" if self.length is None else f"[{self.length}]"
        width = "" if self.width is None else f" : {self.width}"
        return f"{self.type.name} {self.name}{bounds}{width}{self.attribute};"


@dataclass(frozen=True)
class Value:
    """A variable, and a constant for each scalar in it."""

    name: str
    type: Type
    scalars: list[tuple[str, str]]

    def declaration(self) -> str:
        return f"{self.type.name} {self.name}"

    def filled(self) -> list[str]:
        return [f"{self.declaration()};", *(f"{path} = {value};" for path, value in self.scalars)]

    def checked(self) -> list[str]:
        return [f"CHECK({path} == {value});" for path, value in self.scalars]


def holds_wide_vector(of: Type) -> bool:
    return (of.name in VECTORS and VECTORS[of.name][1] > 16
            or any(holds_wide_vector(member.type) for member in of.members or ()))


def crashes_va_arg(of: Type) -> bool:
    """gcc cannot take a union with a wide vector from `...`."""
    return (of.name.startswith("union") and holds_wide_vector(of)
            or any(crashes_va_arg(member.type) for member in of.members or ()))


def function_text(heading: str, statements: list[str]) -> str:
    return heading + " {\n" + "".join(f"    {line}\n" for line in statements) + "}\n"


class Generator:
    def __init__(self, seed: int, vectors: list[str]) -> None:
        self.vectors = vectors
        self.random = random.Random(seed)
        self.aggregates: list[Type] = []
        self.header = [PRELUDE]
        self.caller = [DRIVER]
        self.callee: list[str] = []

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def scalar(self, is_member: bool = False) -> Type:
        vectors = list(VECTORS) if is_member else self.vectors
        family = self.random.choices([list(INTEGERS), FLOATS, RARE, vectors], [5, 5, 2, 3])[0]
        return Type(self.random.choice(family))

    def alignment(self, probability: float) -> str:
        boundary = self.random.choice([2, 4, 8, 8, 16, 16, 32, 64])
        return f" __attribute__((aligned({boundary})))" if self.chance(probability) else ""

    def member(self, name: str) -> Member:
        if self.chance(0.15):
            integer = self.random.choice(list(INTEGERS))
            width = self.random.randint(1, sum(INTEGERS[integer]))
            if self.chance(0.25):
                return Member("", Type(integer), width=self.random.choice([0, width]))
            return Member(name, Type(integer), width=width)
        small = [each for each in self.aggregates if each.scalar_count <= 4]
        nests = small and self.chance(0.25)
        element = self.random.choice(small) if nests else self.scalar(is_member=True)
        if element.name == "vector_int128_16":  # as a member, gcc passes only half of it
            element = Type("vector_long_16")
        length = self.random.choice([1, 2, 2, 3, 4, 9]) if self.chance(0.2) else None
        return Member(name, element, length, attribute=self.alignment(0.03))

    def homogeneous(self, members: tuple[Member, ...]) -> Iterator[Member]:
        """Gives most of them one floating type, or vectors of one size."""
        size = self.random.choice([8, 16])
        kinds = self.random.choice([[name] for name in [*FLOATS, "long double", "double _Complex"]]
                                   + [[f"vector_float_{size}", f"vector_short_{size}"]])
        for member in members:
            is_changed = member.width is None and self.chance(0.95)
            yield replace(member, type=Type(self.random.choice(kinds))) if is_changed else member

    def add_aggregate(self) -> None:
        count = self.random.choices(range(7), [1, 6, 10, 6, 3, 1, 1])[0]
        members = tuple(self.member(f"m{i}") for i in range(count))
        if self.chance(0.2):
            members = tuple(self.homogeneous(members))
        scalar_count = sum(member.type.scalar_count * (member.length or 1)
                           for member in members if member.name)
        if not scalar_count:  # C leaves a type of padding alone undefined (C17 6.7.2.1p8)
            members = tuple(member for member in members if member.name)
        name = f"{'union' if self.chance(0.25) else 'struct'} T{len(self.aggregates)}"
        attributes = " __attribute__((packed))" * self.chance(0.15) + self.alignment(0.08)
        body = " ".join(member.declaration() for member in members)
        self.header.append(f"{name} {{ {body} }}{attributes};\n")
        self.aggregates.append(Type(name, members, scalar_count))

    def constant(self, name: str, width: int | None = None) -> str:
        if name in INTEGERS:
            bits, is_signed = INTEGERS[name]
            magnitude = self.random.getrandbits(bits if width is None else width - is_signed)
            return f"({name}){~magnitude if is_signed and self.chance(0.5) else magnitude:#x}"
        if name == "void *":
            return f"(void *){self.random.getrandbits(63):#x}"
        if name == "__int128":
            return f"((__int128){self.random.getrandbits(63):#x} << 64 | {self.constant('unsigned')})"
        if name.endswith(" _Complex"):
            real, imaginary = (self.constant(name.removesuffix(" _Complex")) for _ in range(2))
            return f"({real} + {imaginary} * 1.0iF)"
        bits, suffix = {"float": (24, "F"), "double": (53, ""), "long double": (64, "L"),
                        "__float128": (113, "Q"), "_Float16": (11, "F")}[name]
        return f"{self.random.choice(['', '-'])}{self.random.getrandbits(bits):#x}p-9{suffix}"

    def scalars(self, path: str, of: Type, width: int | None = None) -> Iterator[tuple[str, str]]:
        if of.name in VECTORS:
            element, size = VECTORS[of.name]
            length = size // ELEMENT_SIZES[element]
            for lane in sorted({0, self.random.randrange(length), length - 1}):
                yield f"{path}[{lane}]", self.constant(element)
            return
        if of.members is None:
            yield path, self.constant(of.name, width)
            return
        named = [member for member in of.members if member.name]
        if named and of.name.startswith("union"):
            named = [self.random.choice(named)]
        for member in named:
            for index in [f"[{i}]" for i in range(member.length or 0)] or [""]:
                yield from self.scalars(f"{path}.{member.name}{index}", member.type, member.width)

    def value(self, name: str, of: Type) -> Value:
        return Value(name, of, list(self.scalars(name, of)))

    def any_type(self) -> Type:
        return self.random.choice(self.aggregates) if self.chance(0.6) else self.scalar()

    def parameter_types(self) -> list[Type]:
        """Often starts with plain scalars, so that the registers run out inside what follows."""
        types = []
        for name, registers in (("long", 6), ("double", 8)):
            if self.chance(0.35):
                types += [Type(name)] * self.random.randint(registers - 3, registers + 1)
        self.random.shuffle(types)
        return types + [self.any_type() for _ in range(self.random.randint(1, 7))]

    def add_function(self, name: str) -> None:
        types = self.parameter_types()
        is_variadic = self.chance(0.3)
        fixed = self.random.randint(1, len(types)) if is_variadic else len(types)
        if is_variadic:  # va_start, too, wants a parameter of a promoted type
            types[fixed - 1:] = [Type(PROMOTED[each.name]) if each.name in PROMOTED else each
                                 for each in types[fixed - 1:]]
            types[fixed:] = [each for each in types[fixed:] if not crashes_va_arg(each)]
        arguments = [self.value(f"a{i}", each) for i, each in enumerate(types)]
        result = self.value("result", self.any_type())
        parameters = [each.declaration() for each in arguments[:fixed]] + ["..."] * is_variadic
        heading = f"{result.type.name} {name}({', '.join(parameters)})"
        self.header.append(f"{heading};\n")

        body = ["_Alignas(16) char aligned[16], *volatile address = aligned;",
                "CHECK((unsigned long)address % 16 == 0);"]
        if is_variadic:
            body += ["va_list list;", f"va_start(list, a{fixed - 1});"]
            body += [f"{each.declaration()} = va_arg(list, {each.type.name});"
                     for each in arguments[fixed:]]
            body += ["va_end(list);"]
        body += [line for each in arguments for line in each.checked()]
        self.callee.append(function_text(heading, [*body, *result.filled(), "return result;"]))
        self.add_call(name, arguments, result)

    def add_call(self, name: str, arguments: list[Value], result: Value) -> None:
        """Six values stay live across the call, to be kept in the callee-saved registers."""
        body = [f'fputs("calling {name}\\n", stderr);']
        body += [f"long held{i} = held[{i}];" for i in range(6)]
        body += [line for each in arguments for line in each.filled()]
        callee = name
        if self.chance(0.2):
            body.append(f"__typeof__({name}) *volatile pointer = {name};")
            callee = "pointer"
        body.append(f"{result.declaration()} = {callee}({', '.join(a.name for a in arguments)});")
        body += result.checked() + [f"CHECK(held{i} == held[{i}]);" for i in range(6)]
        self.caller.append(function_text(f"void call_{name}(void)", body))


def generate(seed: int, function_count: int, vectors: list[str]) -> dict[str, str]:
    """Gives the text of caller.c and of callee.c."""
    generator = Generator(seed, vectors)
    for _ in range(function_count):
        generator.add_aggregate()
    for i in range(function_count):
        generator.add_function(f"f{i}")

    layout = [f"{measure}({each.name})" for each in generator.aggregates
              for measure in ("sizeof", "__alignof__")]
    generator.header.append("extern const unsigned long layout[];\n")
    generator.callee.append(f"const unsigned long layout[] = {{{', '.join(layout)}}};\n")
    main = [f"CHECK(layout[{i}] == {measure});" for i, measure in enumerate(layout)]
    main += [f"call_f{i}();" for i in range(function_count)] + ["return mismatches != 0;"]
    generator.caller.append(function_text("int main(void)", main))
    return {"caller": "".join(generator.header + generator.caller),
            "callee": "".join(generator.header + generator.callee)}
