#!/usr/bin/env python3
"""random_declarations.py SEED: writes a C program whose output shows what the type checker worked out.

It has random structs and unions, objects of them with random initializers, and random constant
expressions. Two compilers agree on layout, initialization and folding if their builds print the same.
"""
import random
import sys
from dataclasses import dataclass, field

INTEGERS = {"char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16, "int": 32,
            "unsigned": 32, "long": 64, "unsigned long": 64, "_Bool": 1, "__int128": 128}
FLOATS = ["float", "double", "long double"]


@dataclass
class Type:
    """A scalar, an array (of `length` elements of parts[0]), or a struct or union."""
    name: str
    length: int = 0
    parts: list["Type"] = field(default_factory=list)
    members: list[str] = field(default_factory=list)

    def paths(self) -> list[tuple[str, "Type"]]:
        if self.length:
            return [(f"[{i}]", self.parts[0]) for i in range(self.length)]
        return [(f".{name}", part) for name, part in zip(self.members, self.parts)]

    def leaves(self) -> list[str]:
        return [path + rest for path, part in self.paths() for rest in part.leaves()] or [""]


def attributes() -> str:
    roll = random.random()
    if roll < 0.12:
        return " __attribute__((packed))"
    return f" __attribute__((aligned({1 << random.randrange(6)})))" if roll < 0.22 else ""


def add_member(record: Type, known: list[Type]) -> str:
    name = f"m{len(record.members)}"
    part = Type(random.choice(list(INTEGERS)))
    roll = random.random()
    if roll < 0.12:
        return f"{part.name} : {random.choice([0, random.randint(1, INTEGERS[part.name])])};"
    suffix = ""
    if roll < 0.5:
        suffix = f" : {random.randint(1, INTEGERS[part.name])}"
    elif roll < 0.75 and known:
        part = random.choice(known)
    declaration = f"{part.name} {name}"
    if not suffix and random.random() < 0.3:
        part = Type("", random.randint(1, 4), [part])
        suffix = f"[{part.length}]"
    record.members.append(name)
    record.parts.append(part)
    return f"{declaration}{suffix}{attributes()};"


def define_record(known: list[Type], index: int) -> Type:
    record = Type(f"{random.choice(['struct', 'struct', 'union'])} t{index}")
    body: list[str] = []
    while not record.members or (len(body) < 7 and random.random() < 0.75):
        body.append(add_member(record, known))
    print(f"#pragma pack({random.choice(['', '', '', '', 1, 2, 4, 8])})")
    print(f"{record.name} {{ {' '.join(body)} }}{attributes()};")
    return record


def designated(whole: Type) -> str:
    designator = ""
    while whole.parts and (not designator or random.random() < 0.6):
        path, part = random.choice(whole.paths())
        if whole.length and random.random() < 0.2:
            path = f"[{random.randint(0, int(path[1:-1]))} ... {path[1:]}"
        designator, whole = designator + path, part
    return f"{designator} = {initializer(whole)}"


def initializer(whole: Type) -> str:
    """Only values in order leave out their braces, since a designator would cut them short."""
    if not whole.parts:
        return str(random.randint(-200, 200))
    if whole.length and whole.parts[0].name == "char" and random.random() < 0.5:
        return '"' + "abcd"[:random.randint(0, whole.length)] + '"'
    if random.random() < 0.2:
        return "{" + ", ".join(str(random.randint(1, 99)) for _ in range(random.randint(0, 6))) + "}"
    in_order = whole.paths()[:random.randint(0, 1 if whole.name.startswith("union") else 3)]
    items = [initializer(part) for _, part in in_order]
    return "{" + ", ".join(items + [designated(whole) for _ in range(random.randrange(4))]) + "}"


def constant(depth: int) -> str:
    roll = random.random()
    if not depth:
        value = random.choice([0, 1, 7, 255, 2**31 - 1, 2**31, 2**32 - 1, 2**63 - 1])
        return random.choice([str(value), hex(value)]) + random.choice(["", "", "u", "l", "ull"])
    a, b, c = (constant(random.randrange(depth)) for _ in range(3))
    if roll < 0.2:
        return f"({random.choice(['-', '~', '!', '(' + random.choice(list(INTEGERS)) + ')'])}{a})"
    if roll < 0.3:
        return f"({a} {random.choice(['/', '%'])} ({b} & 0x7fe | 2))"
    if roll < 0.4:
        return f"({a} {random.choice(['<<', '>>'])} ({b} & 31))"
    if roll < 0.5:
        return f"({a} ? {b} : {c})"
    if roll < 0.6:
        return f"(long)(({random.choice(FLOATS)})({a} & 0xfffffff) / 3 * 7.1f)"
    return f"({a} {random.choice('+ - * & | ^ < >= == && ||'.split())} {b})"


def main() -> None:
    random.seed(int(sys.argv[1]))
    print("int printf(const char *, ...);")
    print("static void dump(const void *p, unsigned long n) {"
          ' while (n--) printf("%02x", *(const unsigned char *)p++); printf("\\n"); }')
    known: list[Type] = []
    statements = []
    for i in range(40):
        record = define_record([small for small in known if len(small.leaves()) < 12], i)
        known.append(record)
        value = initializer(record)
        print(f"{record.name} s{i} = {value};")
        statements.append(f'printf("t{i} %lu %lu ", sizeof s{i}, _Alignof({record.name})); dump(&s{i}, sizeof s{i});')
        statements.append(f"{record.name} a{i} = {value};")
        # What is left of a union beyond its initialized member is known only for a static one.
        if "union" not in repr(record):
            statements += [f'printf("a{i}{leaf} %ld\\n", (long)a{i}{leaf});' for leaf in record.leaves()]
        expression = constant(4)
        print(f"__typeof__({expression}) c{i} = {expression};")
        statements.append(f'printf("c{i} %d ", (__typeof__(c{i}))-1 < 0); dump(&c{i}, sizeof c{i});')
    print("int main(void) {", *statements, "}", sep="\n")


main()
