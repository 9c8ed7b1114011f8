"""The random types of nested_expressions.py, with their constants and digests.

Signed and floating values start small, and no operation more than doubles them, so nothing
overflows. Unsigned values use all their bits.
"""

import enum
from collections.abc import Iterator
from dataclasses import dataclass

from random_program import Program, integer_literal


class Kind(enum.Enum):
    BOOL = enum.auto()
    SIGNED = enum.auto()
    UNSIGNED = enum.auto()
    REAL = enum.auto()
    COMPLEX = enum.auto()
    POINTER = enum.auto()
    AGGREGATE = enum.auto()


INTEGER_KINDS = (Kind.BOOL, Kind.SIGNED, Kind.UNSIGNED)


@dataclass(frozen=True, eq=False)
class Type:
    """Of a union, only one member is ever used, and only that is listed."""

    name: str
    kind: Kind
    bits: int = 0
    members: tuple["Member", ...] = ()

    def paths(self) -> Iterator[tuple["Member", ...]]:
        """The way to each member, at any depth."""
        for member in self.members:
            yield (member,)
            yield from ((member, *rest) for rest in member.type.paths())


@dataclass(frozen=True)
class Member:
    name: str
    type: Type
    length: int = 0  # of an array
    width: int = 0  # of a bit-field

    def declaration(self) -> str:
        suffix = f"[{self.length}]" if self.length else f" : {self.width}" if self.width else ""
        return f"{self.type.name} {self.name}{suffix};"


INT = Type("int", Kind.SIGNED, 32)
SCALARS = [
    INT, Type("_Bool", Kind.BOOL, 1), Type("signed char", Kind.SIGNED, 8),
    Type("short", Kind.SIGNED, 16), Type("long", Kind.SIGNED, 64), Type("int128", Kind.SIGNED, 128),
    Type("unsigned char", Kind.UNSIGNED, 8), Type("unsigned", Kind.UNSIGNED, 32),
    Type("unsigned long", Kind.UNSIGNED, 64), Type("uint128", Kind.UNSIGNED, 128),
    Type("float", Kind.REAL), Type("double", Kind.REAL), Type("long double", Kind.REAL),
    Type("float _Complex", Kind.COMPLEX), Type("double _Complex", Kind.COMPLEX),
    Type("long double _Complex", Kind.COMPLEX), Type("pointer", Kind.POINTER),
]


class TypedProgram(Program):
    """A program with a few scalar types, and structs and unions made of them and of each other."""

    SUPPORT = "typedef short *pointer;\nstatic short pool[256];\n"

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.scalars = self.random.sample(SCALARS, 3)
        self.aggregates: list[Type] = []
        for _ in range(2):
            self.aggregates.append(self.define_aggregate())
        self.types = self.scalars + self.aggregates

    def member(self, name: str) -> Member:
        if self.aggregates and self.chance(0.3):
            return Member(name, self.aggregates[-1], self.random.choice([0, 0, 2]))
        element = self.random.choice(self.scalars)
        if self.chance(0.35):
            # Arithmetic on a null pointer is undefined, so no array of pointers has a zero tail.
            lengths = [1, 2] if element.kind is Kind.POINTER else [1, 2, 2, 3, 5, 40]
            return Member(name, element, self.random.choice(lengths))
        if 0 < element.bits <= 64 and self.chance(0.5):
            return Member(name, element, width=self.random.randint(1, element.bits))
        return Member(name, element)

    def define_aggregate(self) -> Type:
        members = [self.member(f"m{index}") for index in range(self.random.randint(1, 3))]
        keyword, name = self.pick("struct", "struct", "struct", "union"), self.name("Type")
        body = " ".join(member.declaration() for member in members)
        self.definitions.append(f"typedef {keyword} {{ {body} }} {name};")
        used = members if keyword == "struct" else [self.random.choice(members)]
        statements = ["unsigned long digest = 0;"]
        for member in used:
            loop = f"for (int i = 0; i < {member.length}; i++) " if member.length else ""
            element = f"value.{member.name}{'[i]' if member.length else ''}"
            statements.append(f"{loop}digest = {self.digest(member.type, element, 'digest')};")
        self.define(f"static unsigned long digest_{name}({name} value)",
                    [*statements, "return digest;"])
        return Type(name, Kind.AGGREGATE, members=tuple(used))

    @staticmethod
    def digest(of: Type, value: str, start: str = "0") -> str:
        """An expression that mixes a value, but no padding, into a number."""
        if of.kind is Kind.AGGREGATE:
            return f"mix({start}, digest_{of.name}({value}))"
        if of.kind is Kind.POINTER:
            return f"mix({start}, ({value}) - pool)"
        return f"{'mix_wide' if of.kind in INTEGER_KINDS else 'mix_complex'}({start}, {value})"

    def initializer(self, of: Type) -> str:
        """A constant, or a list of them."""
        small = self.random.randint(-40, 40)
        match of.kind:
            case Kind.BOOL:
                return str(small & 1)
            case Kind.SIGNED:
                return f"({small})"
            case Kind.UNSIGNED:
                return integer_literal(self.random.getrandbits(of.bits))
            case Kind.REAL:
                return f"({small / 2})"
            case Kind.COMPLEX:
                return f"({small / 2} + {self.random.randint(1, 9)}.0i)"
            case Kind.POINTER:
                return f"(pool + {128 + small})"
            case Kind.AGGREGATE:
                return self.braces(of, [self.initializer(member.type) for member in slots(of)])

    @staticmethod
    def braces(of: Type, values: list[str]) -> str:
        """An initializer list with a value for each of slots()."""
        remaining = iter(values)
        items = []
        for member in of.members:
            elements = ", ".join(next(remaining) for _ in range(slot_count(member)))
            items.append(f".{member.name} = " + (f"{{{elements}}}" if member.length else elements))
        return "{" + ", ".join(items) + "}"

    def constant(self, of: Type) -> str:
        return f"(({of.name}){self.initializer(of)})"


def slot_count(member: Member) -> int:
    """How many elements are given values. The rest of a long array is zero."""
    return max(1, min(member.length, 2))


def slots(of: Type) -> list[Member]:
    return [member for member in of.members for _ in range(slot_count(member))]
