"""Part of intrinsics.py: random chains of NEON intrinsics, each taking what earlier ones gave.

A call alone cannot show a fault in folding one instruction into the next, or in keeping a list of
registers together while others are live. Floats are left out, since either compiler may fuse them.
"""

import random
import re
from collections import defaultdict

from intrinsic_rules import Case, Intrinsic, range_of

ARGUMENT_COUNT = 8
MEMORY_SIZE = 512

# What selection folds, or gives fixed registers.
FOLDED = re.compile(r"v(get|set|combine|dup|ld|st|q?tb|mul|ml|add[lwq]?_|sub[lwq]?_|movl|q?movn|shr|shl|mvn|orr|qdmul)")


class Chain:
    def __init__(self, intrinsics: list[Intrinsic], seed: int) -> None:
        self.chance = random.Random(seed)
        self.intrinsics = intrinsics
        self.folded = [each for each in intrinsics if FOLDED.match(each.name)]
        self.makers: dict[str, list[Intrinsic]] = defaultdict(list)
        for each in self.folded:
            self.makers[each.result].append(each)
        self.variables: dict[str, list[str]] = defaultdict(list)

    def operand(self, kind: str, depth: int) -> str:
        chance = self.chance
        if constants := range_of(kind):
            return str(chance.choice(constants))
        if "*" in kind:
            return f"({kind})(o->memory + {8 * chance.randrange(16)})"
        if depth and self.makers[kind] and chance.random() < 0.5:
            return self.call(chance.choice(self.makers[kind]), depth - 1)
        if self.variables[kind] and chance.random() < 0.8:
            return chance.choice(self.variables[kind])
        if (found := re.fullmatch(r"(\w+x\d+)x(\d)_t", kind)) and chance.random() < 0.7:
            parts = (self.operand(f"{found[1]}_t", depth) for _ in range(int(found[2])))
            return f"({kind}){{{{{', '.join(parts)}}}}}"
        return f"*({kind} *)o->arguments[{chance.randrange(ARGUMENT_COUNT)}]"

    def call(self, intrinsic: Intrinsic, depth: int) -> str:
        return f"{intrinsic.name}({', '.join(self.operand(each, depth) for each in intrinsic.parameters)})"

    def body(self) -> str:
        """Each variable starts as an argument, and is set in a loop. At the end all are added up."""
        chance = self.chance
        chosen = [chance.choice(chance.choice([self.folded, self.intrinsics])) for _ in range(chance.randrange(4, 24))]
        chosen = [each for each in chosen for _ in range(chance.choice([1, 1, 2]))]
        before, inside, after = [], [], []
        for i, each in enumerate(chosen):
            if each.result != "void":
                before.append(f"{each.result} v{i} = *({each.result} *)o->arguments[{i % ARGUMENT_COUNT}];")
                self.variables[each.result].append(f"v{i}")
                after.append(f"*({each.result} *)o->result = v{i}; for (int k = 0; k < 64; k++) "
                             f"o->memory[{MEMORY_SIZE - 64} + k] += o->result[k] * {2 * i + 1};")
        for i, each in enumerate(chosen):
            guard = f"if (o->arguments[0][{i}] & 1) " * (chance.random() < 0.1)
            inside.append(guard + f"v{i} = " * (each.result != "void") + self.call(each, 2) + ";")
        return "\n".join([*before, "for (int n = o->arguments[1][0] % 3; n >= 0; n--) {", *inside, "}", *after])


def chains(intrinsics: list[Intrinsic], count: int) -> list[Case]:
    usable = [each for each in intrinsics if not each.options and not re.search("float|builtin", str(each))]
    return [Case(Intrinsic(f"chain{seed}", "void", ("uint8x16_t",) * ARGUMENT_COUNT), (), Chain(usable, seed).body())
            for seed in range(count)]
