"""Nests assignments, statement expressions, conditionals, commas and calls, of every kind of type.

The aim is a value that changes while something still holds it. Three rules keep the output the
same in any order of evaluation:

- Operands that are not sequenced divide between them the variables that may be written.
- Scratch variables are shared, but each use lies within one call or statement expression, and
  those are never interleaved with anything else.
- A race changes the source of an assignment at an unspecified time. Its value is never printed,
  but must equal what was stored.
"""

from collections.abc import Callable
from dataclasses import dataclass

from nested_types import INT, Kind, Member, Type, TypedProgram, slots

Path = tuple[Member, ...]

OPERATORS = {Kind.BOOL: "+-&|^", Kind.SIGNED: "+-&|^", Kind.UNSIGNED: "+-*&|^", Kind.REAL: "+-",
             Kind.COMPLEX: "+-", Kind.POINTER: "+-"}
FLOATING = {Kind.REAL, Kind.COMPLEX}


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    type: Type
    qualifier: str
    is_global: bool

    def takes_compound_assignment(self) -> bool:
        """clang refuses one to an atomic pointer, and may get one to an atomic _Bool wrong."""
        return self.qualifier != "_Atomic" or self.type.kind not in (Kind.POINTER, Kind.BOOL)


@dataclass(frozen=True)
class Rights:
    """What an expression may do, and how much deeper it may nest."""

    writable: list[Variable]
    read_only: list[Variable]
    depth: int

    def inner(self) -> "Rights":
        return Rights(self.writable, self.read_only, self.depth - 1)

    def lending(self, variable: Variable) -> "Rights":
        """For the operands of an assignment to the variable."""
        others = [other for other in self.writable if other is not variable]
        return Rights(others, [*self.read_only, variable], self.depth)


class NestedExpressions(TypedProgram):
    """Each form of expression gives its text, or None if it does not suit the type or rights."""

    FUNCTIONS = 2
    STATEMENTS = 6

    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.helpers: dict[tuple[str, Type], str] = {}
        self.declarations: list[str] = []  # of the current function
        self.scratch: dict[Type, str] = {}
        self.read: list[Variable] = []  # by the current statement
        self.written: list[Variable] = []
        self.forms: list[Callable[[Type, Rights], str | None]] = [
            self.assignment, self.assignment, self.update, self.conditional, self.comma,
            self.statement_expression, self.through_scratch, self.through_scratch, self.call,
            self.compound_literal, self.member_of_value, self.held_array, self.arithmetic,
            self.conversion,
        ]

    def divide(self, rights: Rights, count: int = 2) -> list[Rights]:
        """Rights for operands that are not sequenced."""
        shares: list[list[Variable]] = [[] for _ in range(count)]
        for variable in rights.writable:
            self.random.choice(shares).append(variable)
        return [Rights(share, rights.read_only, rights.depth) for share in shares]

    def local(self, type_name: str) -> str:
        name = f"t{self.number()}"
        self.declarations.append(f"{type_name} {name};")
        return name

    def helper(self, role: str, of: Type) -> str:
        """The name of a small function, which is defined on first use."""
        if (role, of) not in self.helpers:
            name = self.helpers[role, of] = self.name(role)
            t = of.name
            result, parameters, body = {
                "first": (t, f"{t} a, {t} b", "return a;"),
                "second": (t, f"{t} a, {t} b", "a = b; return a;"),
                "relay": (t, f"{t} a", f"static {t} kept; kept = a; return kept;"),
                "exchange": (t, f"{t} a, {t} *p", f"{t} old = *p; *p = a; a = old; return a;"),
                "wipe": ("void", f"{t} *p", f"*p = {self.constant(of)};"),
            }[role]
            self.define(f"{self.specifiers()} {result} {name}({parameters})", [body])
        return self.helpers[role, of]

    # Objects

    def find(self, of: Type, variables: list[Variable]) -> tuple[Variable, Path] | None:
        """A variable that has the type, or the way to a member that has it."""
        found: list[tuple[Variable, Path]] = []
        for variable in variables:
            if variable.type is of:
                found += [(variable, ())] * 2
            elif variable.qualifier != "_Atomic":
                found += [(variable, path) for path in variable.type.paths() if path[-1].type is of]
        return self.random.choice(found) if found else None

    def subscript(self, member: Member, rights: Rights) -> str:
        if not member.length:
            return ""
        index = self.random.randrange(min(member.length, 2))
        if rights.depth <= 0 or self.chance(0.5):
            return f"[{index}]"
        return f"[{self.effect(rights.inner())}, {index}]"

    def select(self, path: Path, rights: Rights) -> str:
        shares = self.divide(rights, len(path)) if path else []
        return "".join(f".{member.name}{self.subscript(member, share)}"
                       for member, share in zip(path, shares))

    def lvalue(self, variable: Variable, path: Path, rights: Rights) -> str:
        base = variable.name
        if rights.depth > 0 and self.chance(0.1):
            base = f"(*({self.effect(rights.inner())}, &{base}))"
            rights = Rights([], [], 0)
        return base + self.select(path, rights)

    @staticmethod
    def widened(path: Path, value: str) -> str:
        """gcc and clang promote a bit-field differently, so it is given its declared type."""
        return f"(({path[-1].type.name}){value})" if path and path[-1].width else value

    # Expressions

    def value(self, of: Type, rights: Rights) -> str:
        if rights.depth > 0:
            for form in self.random.sample(self.forms, 4):
                if text := form(of, rights.inner()):
                    return text
        found = self.find(of, rights.writable + rights.read_only)
        if not found or self.chance(0.1):
            return self.constant(of)
        variable, path = found
        self.read.append(variable)
        if variable.qualifier == "_Atomic":
            return f"(0, {variable.name})"  # or clang's statement expressions would keep _Atomic
        return self.widened(path, variable.name + self.select(path, Rights([], [], 0)))

    def effect(self, rights: Rights) -> str:
        of = self.random.choice(self.types)
        return self.assignment(of, rights) or self.through_scratch(of, rights)

    def condition(self, rights: Rights) -> str:
        if self.chance(0.5):
            return self.pick("yes", "no", "yes", "no", "1", "0")
        left, right = (self.value(self.random.choice(self.scalars), rights.inner()) for _ in "lr")
        return self.pick(f"({left} && !{right})", f"(!{left} || {right})")

    def store(self, of: Type, rights: Rights, operator: str) -> str | None:
        """Applies an assignment operator, ++ or -- to something of the type."""
        if not (found := self.find(of, rights.writable)):
            return None
        variable, path = found
        self.written.append(variable)
        rest = rights.lending(variable)
        left, right = self.divide(rest) if self.chance(0.4) else (Rights([], [], 0), rest)
        lvalue, is_bit_field = self.lvalue(variable, path, left), bool(path and path[-1].width)
        if operator not in ("=", "++", "--") and not variable.takes_compound_assignment():
            operator = "="
        if operator in ("++", "--"):
            text = self.pick(operator + lvalue, lvalue + operator)
        elif operator == "=":
            text = f"{lvalue} = {self.value(of, right)}"
        else:
            text = f"{lvalue} {operator} {self.operand(of, right, is_bit_field)}"
        if variable.qualifier == "_Atomic" and operator.endswith("="):
            text += f", {variable.name}"  # clang refuses any use of the assignment's own value
        return self.widened(path, f"({text})")

    def assignment(self, of: Type, rights: Rights) -> str | None:
        return self.store(of, rights, "=")

    def update(self, of: Type, rights: Rights) -> str | None:
        if of.kind is Kind.AGGREGATE:
            return None
        if of.kind is not Kind.COMPLEX and self.chance(0.3):
            return self.store(of, rights, self.pick("++", "--"))
        return self.store(of, rights, self.pick(*OPERATORS[of.kind]) + "=")

    def operand(self, of: Type, rights: Rights, is_bit_field: bool = False) -> str:
        """A right operand for any of the type's compound assignments."""
        if of.kind is Kind.POINTER:
            return f"({self.value(INT, rights)} & 3)"
        if is_bit_field and of.kind is Kind.UNSIGNED:
            return f"(unsigned long){self.value(of, rights)}"  # a product of ints might overflow
        peers = [each for each in self.scalars
                 if each.kind in (of.kind, Kind.SIGNED) or {each.kind, of.kind} <= FLOATING]
        return self.value(self.random.choice(peers or [of]), rights)

    def conditional(self, of: Type, rights: Rights) -> str:
        if of.kind is not Kind.AGGREGATE and self.chance(0.2):
            return f"({self.value(of, rights)} ?: {self.value(of, rights)})"
        arms = [self.value(of, rights), self.value(of, rights.inner())]
        self.random.shuffle(arms)
        return f"({self.condition(rights)} ? {' : '.join(arms)})"

    def comma(self, of: Type, rights: Rights) -> str:
        return f"({self.effect(rights.inner())}, {self.value(of, rights)})"

    def statement_expression(self, of: Type, rights: Rights) -> str:
        name, value = f"t{self.number()}", self.value(of, rights)
        if self.chance(0.3):
            return f"({{ {value}; }})"
        if self.chance(0.3):
            cleanup = f"__attribute__((cleanup({self.helper('wipe', of)})))"
            return f"({{ {of.name} {name} {cleanup} = {value}; {name}; }})"
        return f"({{ {of.name} {name} = {value}; {self.effect(rights.inner())}; {name}; }})"

    def through_scratch(self, of: Type, rights: Rights) -> str:
        if self.chance(0.25):
            return f"{self.helper('relay', of)}({self.value(of, rights)})"
        if of not in self.scratch:
            self.scratch[of] = self.local(self.pick("", "", "static ") + of.name)
        name = self.scratch[of]
        return f"({{ {name} = {self.value(of, rights)}; {name}; }})"

    def pair(self, of: Type, rights: Rights) -> tuple[str, str]:
        """Two operands, which often share a scratch variable."""
        left, right = self.divide(rights)
        if self.chance(0.4):
            return self.through_scratch(of, left.inner()), self.through_scratch(of, right.inner())
        return self.value(of, left), self.value(of, right)

    def call(self, of: Type, rights: Rights) -> str:
        plain = [variable for variable in rights.writable
                 if variable.type is of and not variable.qualifier]
        if plain and self.chance(0.4):
            variable = self.random.choice(plain)
            self.written.append(variable)
            argument = self.value(of, rights.lending(variable))
            return f"{self.helper('exchange', of)}({argument}, &{variable.name})"
        function = self.helper(self.pick("first", "second"), of)
        return f"{function}({', '.join(self.pair(of, rights))})"

    def compound_literal(self, of: Type, rights: Rights) -> str:
        if of.kind is not Kind.AGGREGATE or self.chance(0.2):
            return f"(({of.name}[]){{{', '.join(self.pair(of, rights))}}})[{self.pick('0', '1')}]"
        members = slots(of)
        values = [self.value(member.type, share.inner())
                  for member, share in zip(members, self.divide(rights, len(members)))]
        return f"(({of.name}){self.braces(of, values)})"

    def containers(self, of: Type) -> list[tuple[Type, Path]]:
        return [(outer, path) for outer in self.aggregates for path in outer.paths()
                if path[-1].type is of]

    def member_of_value(self, of: Type, rights: Rights) -> str | None:
        if not (containers := self.containers(of)):
            return None
        outer, path = self.random.choice(containers)
        left, right = self.divide(rights)
        return self.widened(path, self.value(outer, left) + self.select(path, right))

    def held_array(self, of: Type, rights: Rights) -> str | None:
        """An array in a value lasts to the end of the full expression (C17 6.2.4p8)."""
        containers = [(outer, path) for outer, path in self.containers(of) if path[-1].length]
        if not containers:
            return None
        outer, path = self.random.choice(containers)
        first_read, first_written = len(self.read), len(self.written)
        form = self.random.choice([self.assignment, self.call, self.through_scratch])
        whole = form(outer, rights) if self.chance(0.6) else None
        # If gcc can fold a conditional, it makes no copy.
        whole = whole or f"(yes ? {self.value(outer, rights)} : {self.constant(outer)})"
        # The value of an assignment may be the object assigned to, so that is left alone.
        sources = [variable for variable in dict.fromkeys(self.read[first_read:])
                   if variable in rights.writable and variable not in self.written[first_written:]]
        holder = self.local(f"const {of.name} *")
        array = self.select(path[:-1], Rights([], [], 0)) + f".{path[-1].name}"
        steps = [f"{holder} = {whole}{array}", *self.overwrite(sources[:2]), f"{holder}[0]"]
        return f"({', '.join(steps)})"

    def overwrite(self, variables: list[Variable]) -> list[str]:
        self.written += variables
        return [f"{variable.name} = {self.constant(variable.type)}" for variable in variables]

    def arithmetic(self, of: Type, rights: Rights) -> str | None:
        if of.kind in (Kind.AGGREGATE, Kind.POINTER):
            return None
        left, right = self.pair(of, rights)
        return f"(({of.name})({left} {self.pick(*OPERATORS[of.kind])} {right}))"

    def conversion(self, of: Type, rights: Rights) -> str | None:
        source = self.random.choice(self.scalars)
        if of.kind in (Kind.AGGREGATE, Kind.POINTER) or source.kind is Kind.POINTER:
            return None
        narrowing = "(signed char)" if source.kind is Kind.UNSIGNED else ""
        if of.kind in (Kind.SIGNED, Kind.UNSIGNED) and source.kind in FLOATING:
            narrowing = "(int)"
        return f"(({of.name}){narrowing}{self.value(source, rights)})"

    # Statements

    def race(self, of: Type, variables: list[Variable]) -> list[str]:
        source = self.value(of, Rights([], variables, self.random.randrange(2)))
        sources = list(dict.fromkeys(self.read))[:2]
        changes = "".join(f"{change}; " for change in self.overwrite(sources))
        disturb = f"({{ {changes}0; }})"
        if all(variable.is_global for variable in sources):
            name = self.name("disturb")
            self.define(f"{self.specifiers()} int {name}(void)", [f"{changes}return 0;"])
            disturb = f"{name}()"
        stored, result = self.local(of.name), self.local(of.name)
        held, other = f"({stored} = {source})", f"({disturb}, {self.constant(of)})"
        held = self.pick(held, held, f"(no, {held})", f"(yes ? {held} : {result})")
        if self.chance(0.4):
            use = f"(&{result})[{disturb}] = {held};"
        elif self.chance(0.3):
            use = f"{result} = (({of.name}[]){{{held}, {other}}})[0];"
        elif self.chance(0.5):
            use = f"{result} = {self.helper('first', of)}({held}, {other});"
        else:
            use = f"{result} = {self.helper('second', of)}({other}, {held});"
        same = f"{self.digest(of, result)} == {self.digest(of, stored)}"
        return [use, f"require({self.number()}, {same});"]

    def update_after_call(self, variables: list[Variable]) -> list[str]:
        """A compound assignment reads its target after the calls on its right (C17 6.5.16.2p3)."""
        variable = self.random.choice([each for each in variables if not each.type.members])
        if not variable.takes_compound_assignment():
            return []
        amount = self.operand(variable.type, Rights([], [], 0))
        change, operator = self.overwrite([variable])[0], self.pick(*OPERATORS[variable.type.kind])
        return [f"{variable.name} {operator}= ({{ {change}; {amount}; }});"]

    def statement(self, variables: list[Variable]) -> list[str]:
        """Some work, and a report of its value and of all that it wrote."""
        self.read, self.written = [], []
        of, digest = self.random.choice(self.types + self.aggregates), "0"
        if self.chance(0.25):
            lines = self.race(of, variables)
        elif self.chance(0.05):
            lines = self.update_after_call(variables)
        else:
            name, value = f"t{self.number()}", self.value(of, Rights(variables, [], 3))
            lines, digest = [f"{of.name} {name} = {value};"], self.digest(of, name)
        for variable in dict.fromkeys(self.written):
            digest = self.digest(variable.type, variable.name, digest)
        return [*lines, f"report({self.number()}, {digest});"]

    def variable(self, of: Type) -> Variable:
        qualifier = self.pick("volatile", "_Atomic") if self.chance(0.25) else ""
        variable = Variable(self.name("v"), of, qualifier, self.chance(0.4))
        declaration = f"{qualifier} {of.name} {variable.name}".lstrip()
        if qualifier == "_Atomic":  # clang takes no initializer list for one
            scope = self.definitions if variable.is_global else self.declarations
            scope.append(f"{declaration};")
            self.declarations.append(f"{variable.name} = {self.constant(of)};")
        elif variable.is_global:
            storage = self.pick("static ", "")
            self.definitions.append(f"{storage}{declaration} = {self.initializer(of)};")
        else:
            self.declarations.append(f"{declaration} = {self.initializer(of)};")
        return variable

    def add_function(self) -> str:
        self.declarations, self.scratch = [], {}
        variables = [self.variable(of) for of in self.types + self.aggregates + self.scalars[:1]]
        lines = [line for _ in range(self.STATEMENTS) for line in self.statement(variables)]
        of, name = self.random.choice(self.types), self.name("function")
        lines.append(f"return {self.value(of, Rights(variables, [], 2))};")
        self.define(f"static {of.name} {name}(void)", self.declarations + lines)
        return f"report({self.number()}, {self.digest(of, f'{name}()')});"
