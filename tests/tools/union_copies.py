"""Copies unions in every way that C has, and checks that each byte arrives.

Every union has an array that covers it, and that is the member in use, so no byte is padding. The
other members tempt a compiler to copy through a type that drops or changes bits. Code that never
runs uses them, and the bytes are what those types would not keep.
"""

from dataclasses import dataclass

from random_program import Program


@dataclass(frozen=True)
class Member:
    declaration: str  # with @ for the name
    size: int
    alignment: int
    scalars: tuple[str, ...] = ("",)  # the ways from the member to its scalars
    is_exact: bool = False  # a store of it sets all its bytes, and any bytes are a value


MEMBERS = [
    *[Member("long double @", 16, 16)] * 3,
    Member("long double @[2]", 32, 16, ("[0]", "[1]")),
    Member("long double _Complex @", 32, 16),
    Member("struct { long double x; } @", 16, 16, (".x",)),
    Member("struct { char c; long double x; } @", 32, 16, (".c", ".x")),
    Member("float @", 4, 4, is_exact=True),
    Member("double @", 8, 8, is_exact=True),
    Member("float @[3]", 12, 4, ("[0]", "[2]"), True),
    Member("double @[2]", 16, 8, ("[0]", "[1]"), True),
    Member("float _Complex @", 8, 4, is_exact=True),
    Member("__float128 @", 16, 16, is_exact=True),
    Member("int128 @", 16, 16, is_exact=True),
    Member("short @", 2, 2, is_exact=True),
    Member("_Bool @", 1, 1),
    Member("_Bool @[4]", 4, 1, ("[0]", "[3]")),
    Member("unsigned @ : 5", 4, 4),
    Member("long @ : 35", 8, 8),
    Member("struct { int a : 3, : 7, b : 9; } @", 4, 4, (".a", ".b")),
    Member("struct { _Bool a : 1; long b : 40; } @", 8, 8, (".a", ".b")),
    Member("struct { char c; int i; } @", 8, 4, (".c", ".i")),
    Member("struct { _Bool b; double d; } @", 16, 8, (".b", ".d")),
    Member("struct { double d; float f; } @", 16, 8, (".d", ".f")),
    Member("struct { float f; short s; } @", 8, 4, (".f", ".s")),
]

# Signalling NaNs of each format, and what the x87 calls an unnormal and a pseudo-denormal.
AWKWARD = [bytes.fromhex(digits)[::-1] for digits in (
    "7f800001", "ffa00000", "7ff0000000000001", "fff4000000000000", "8000000000000000",
    "a1b2c3d4e5f67fff8000000000000001", "1122334455664000000000000000beef",
    "fedcba9876540000c000000000000000")]

# Each sets {to} from {source}. "other" is a decoy, and {T} is the type.
COPIES = [
    "{T} {to} = {source};",
    "{T} {to}; {to} = {source};",
    "{T} {to} = other; if (taken) {to} = {source};",
    "{T} {to} = taken ? {source} : other;",
    "{T} {to} = skipped ? other : (skipped, {source});",
    "{T} {to} = ({{ {T} inner = {source}; inner; }});",
    "{T} {to}, {to}_via; {to} = {to}_via = {source};",
    "{T} {to}; memcpy(&{to}, &{source}, sizeof {to});",
    "{T} {to} = other; __builtin_memmove(&{to}, &{source}, sizeof {to});",
    "{T} {to} = (({T}[]){{other, {source}}})[taken];",
    "{T} {to} = ((struct {{ char tag; {T} held; }}){{1, {source}}}).held;",
    "volatile {T} {to}_via = {source}; {T} {to} = {to}_via;",
    "static {T} {to}_via; {to}_via = {source}; {T} {to} = {to}_via;",
    "{T} {to} = other, {to}_via = {source};"
    " for (int i = 0; i < taken * 3; i++) {{ {T} old = {to}; {to} = {to}_via; {to}_via = old; }}",
    "union {{ {T} plain; struct {{ char tag; {T} held; }} tagged; }} {to}_both = {{{source}}};"
    " {T} {to}; {to}_both.tagged.held = {to} = {to}_both.plain; {to} = {to}_both.tagged.held;",
]


class UnionCopies(Program):
    SUPPORT = """
static NOINLINE void report_bytes(int check, const void *start, int size) {
    unsigned long digest = 0;
    for (int i = 0; i < size; i++)
        digest = mix(digest, ((const unsigned char *)start)[i]);
    report(check, digest);
}
"""
    FUNCTIONS = 4

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.members: list[Member] = []
        self.type = ""  # what is copied: the union, or a struct that holds it
        self.path = ""  # from there to the union
        self.size = 0  # of the union
        self.unit = 0  # the size of an element of its covering array

    def define_type(self) -> None:
        self.members = self.random.sample(MEMBERS, self.random.choice([1, 1, 2, 3]))
        alignment = max(member.alignment for member in self.members)
        size = max(member.size for member in self.members) + self.random.choice([0, 0, 0, 1, 9, 70])
        self.size = size + -size % alignment
        element, self.unit = ("unsigned char", 1)
        if self.size % 8 == 0 and self.chance(0.3):
            element, self.unit = ("unsigned long", 8)
        fields = [member.declaration.replace("@", f"m{index}")
                  for index, member in enumerate(self.members)]
        fields.append(f"{element} cover[{self.size // self.unit}]")
        self.random.shuffle(fields)
        union = f"union {{ {'; '.join(fields)}; }}"
        body, self.path = self.random.choice([
            (union, ""), (union, ""), (f"struct {{ int tag; {union} as; }}", ".as"),
            (f"struct {{ {union}; float tail; }}", ""), (f"struct {{ {union} as[1]; }}", ".as[0]")])
        self.type = self.name("Type")
        self.definitions.append(f"typedef {body} {self.type};")

    def initializer(self) -> str:
        data = b""
        while len(data) < self.size:
            piece = self.random.choice(AWKWARD) if self.chance(0.6) else self.random.randbytes(4)
            data += self.random.randbytes(-len(data) % len(piece)) + piece
        if self.unit == 1:
            elements = '"' + "".join(f"\\x{byte:x}" for byte in data[:self.size]) + '"'
        else:
            words = (data[start:start + 8][::-1].hex() for start in range(0, self.size, 8))
            elements = "{" + ", ".join(f"0x{word}" for word in words) + "}"
        return f"{{{self.path}.cover = {elements}}}"

    def temptation(self, variable: str) -> str:
        """A use of the variable as another type, which leaves its bytes well defined."""
        index = self.random.randrange(len(self.members))
        member = self.members[index]
        way = f"{self.path}.m{index}{self.pick(*member.scalars)}"
        if member.is_exact and self.chance(0.3):
            return f"{variable}{way} = other{way};"
        if self.chance(0.1):
            element = self.random.randrange(self.size // self.unit)
            return f"{variable}{self.path}.cover[{element}] ^= 6;"
        return "if (skipped) " + self.pick(f"{variable}{way} = -{variable}{way};",
                                           f"{variable}{way} = 1;", f"no = {variable}{way} != 0;")

    def copy_by_call(self, to: str, source: str) -> str:
        name, t = self.name("copy"), self.type
        # Integers before the union may use up the registers.
        count = self.random.choice([0, 0, 3, 4])
        parameters = "".join(f"long p{index}, " for index in range(count))
        parameters += f"{t} other, int skipped"
        arguments = "0, " * count + "other, skipped"
        head = f"{self.specifiers()} {t} {name}({parameters}"
        body = [self.temptation("value"), "return value;"]
        if self.chance(0.4):
            self.define(f"{head}, {t} value)", body)
        elif self.chance(0.7):
            self.define(f"{head}, const {t} *source)", [f"{t} value = *source;", *body])
            source = f"&{source}"
        else:
            fetch = ("__builtin_va_list list; __builtin_va_start(list, skipped); "
                     f"{t} value = __builtin_va_arg(list, {t}); __builtin_va_end(list);")
            self.define(f"static {t} {name}({parameters}, ...)", [fetch, *body])
        return f"{t} {to} = {name}({arguments}, {source});"

    def add_function(self) -> str:
        self.define_type()
        t, name, data = self.type, self.name("function"), self.name("data")
        self.definitions.append(f"static {self.pick('', 'const ')}{t} {data}[] = "
                                f"{{{self.initializer()}, {self.initializer()}}};")
        start = self.pick("from[0]", "from[0]", f"{data}[0]", self.initializer())
        lines = [f"{t} other = from[1], v0 = {start};"]
        count = self.random.randint(1, 4)
        for index in range(count):
            source, to = f"v{index}", f"v{index + 1}"
            if self.chance(0.25):
                lines.append(self.copy_by_call(to, source))
            else:
                lines.append(self.pick(*COPIES).format(T=t, to=to, source=source))
            if self.chance(0.7):
                lines.append(self.temptation(to))
        parameters = f"{t} *to, const {t} *from, int taken, int skipped"
        self.define(f"{self.specifiers()} void {name}({parameters})", [*lines, f"*to = v{count};"])
        return (f"{{ static {t} result; {name}(&result, {data}, yes, no); "
                f"report_bytes({self.number()}, result{self.path}.cover, {self.size}); }}")
