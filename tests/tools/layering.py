#!/usr/bin/env python3
"""Checks what each file may include, and that x86 stays in the folders that are meant for it.

The order of the stages is LRCC_STAGES in CMakeLists.txt. A file may include the headers of its own
folder and of the folders that hold it within its stage. Of any other folder it may include only the
header that has that folder's name, and only if the folder comes earlier.

Usage: layering.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from toolkit import ROOT

C_SUFFIXES = (".c", ".h", ".def", ".l", ".y")
OTHER_SUFFIXES = (".s", ".js", ".html", ".cmake")

# Nothing after lowering knows C, but for the stages that show or run all the others.
FRONT_END = ("lexer", "pp", "ast", "grammar", "scope", "types", "check", "lower")
BACK_END = ("ir", "opt", "instrument", "regalloc", "obj", "codegen", "backend", "x64", "arm64")

# Subfolders that have an order among themselves. Those of other stages may use one another.
SUBFOLDER_ORDER = {"opt": ["analysis", "scalar", "loop", "calls", "vector"]}

# The folders of src/target that are no machine, and the file that lists those that are.
SHARED_BY_MACHINES = ("floating",)
LIST_OF_MACHINES = "src/target/target.c"

X86_FOLDERS = ("src/x64", "src/target/x64", "runtime/x64")
ALSO_ARM = ("ADDL", "ADDW", "SUBL", "SUBW", "SHLL", "IDIV")

# An underscore ends a word, so that ASM_RAX is found. Mnemonics that are also English, or the IR's
# own words, count only with the suffix for a size.
X86_PATTERNS = {
    "register": r"""[re][abcd]x | [re][sd]i | [re][sb]p | r(?:8|9|1[0-5])[dwb]? | [xyz]mm\d*
        | st\([0-7]\) | st0 | mxcsr | (?<=%)(?:rip|[abcd][lhx]|[fg]s:)""",
    "mnemonic": r"""(?:mov|movabs|lea|add|adc|sub|sbb|imul|idiv|neg|and|xor|cmp|test|push|pop|call
        |ret|sh[lr]|sa[lr]|xchg|xadd|bswap)[bwlq] | mov[sz][bwl][wlq] | mov(?:[sz]x|[au]p[sd]|dq[au])
        | (?:mov|add|sub|mul|div|sqrt|min|max|u?comi)s[sd] | cvt\w+2\w+ | lea | imul | idiv | xchg
        | cmov[a-z]{0,3} | cmpxchg\w* | jmp(?!_buf) | j(?:n?[ez]|[abgl]e) | [lms]fence | endbr64
        | cpuid | rdtsc | ud2 | fld[slt]? | fstp[slt]? | (?:ld|st)mxcsr | vzeroupper""",
    "relocation": r"(?:R|EM)_X86_64\w* | GOTPCREL\w* | (?<=@)(?:gottpoff|d?tpoff|tlsgd|tlsld)",
}
X86_WORD = re.compile(
    "(?<![a-z0-9])(?:"
    + "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in X86_PATTERNS.items())
    + ")(?![a-z0-9])",
    re.VERBOSE | re.IGNORECASE,
)


class Layout:
    """A header is known by its parts, such as ("check", "warn", "warn.h")."""

    def __init__(self, root: Path) -> None:
        listed = re.findall(r"set\(LRCC_STAGES([^)]*)\)", (root / "CMakeLists.txt").read_text())
        self.root = root
        self.stages = {Path(folder).name: root / folder for folder in listed[0].split()}

    def parts_of(self, path: Path, stage: str) -> tuple[str, ...]:
        return (stage, *path.relative_to(self.stages[stage]).parts)

    def stage_fault(self, stage: str, header: tuple[str, ...]) -> str | None:
        owner, order = header[0], list(self.stages)
        if order.index(owner) > order.index(stage):
            return "belongs to a later stage"
        if stage in BACK_END and owner in FRONT_END:
            return "belongs to the front end"
        public = [(owner, f"{owner}.h"), ("target", stage, f"{stage}.h")]
        return None if header in public else "is private to its stage"

    def subfolder_fault(self, path: Path, stage: str, header: tuple[str, ...]) -> str | None:
        folder, own = header[:-1], self.parts_of(path, stage)[:-1]
        if folder == own[: len(folder)] or header[-1].endswith(".def"):
            return None
        if header[-1] != f"{folder[-1]}.h":
            return "is private to its subfolder"
        if stage == "target" and folder[1] not in SHARED_BY_MACHINES:
            return None if path == self.root / LIST_OF_MACHINES else "belongs to one machine"
        order = SUBFOLDER_ORDER.get(stage, [])
        if len(own) > 1 and own[1] in order and folder[1] in order[order.index(own[1]) + 1 :]:
            return "belongs to a later subfolder"
        return None

    def include_fault(self, path: Path, stage: str, name: str) -> str | None:
        header = tuple(name.split("/"))
        if ".." in header or header[0] == "src":
            return "must be named from its stage's folder"
        if (path.parent / name).exists():
            header = self.parts_of(path.parent / name, stage)
        if len(header) == 1 or header[0] not in self.stages:
            return None  # the system's, or generated
        if header[0] == stage:
            return self.subfolder_fault(path, stage, header)
        return self.stage_fault(stage, header)


def lines_of(folder: Path, suffixes: tuple[str, ...]) -> Iterator[tuple[Path, int, str]]:
    for path in sorted(folder.rglob("*")):
        if path.suffix in suffixes:
            for number, line in enumerate(path.read_text().splitlines(), 1):
                yield path, number, line


def include_faults(layout: Layout) -> Iterator[str]:
    for folder in sorted((layout.root / "src").iterdir()):
        if folder not in layout.stages.values():
            yield f"{folder.relative_to(layout.root)}: is not a stage"
    for stage, folder in layout.stages.items():
        for path, number, line in lines_of(folder, C_SUFFIXES):
            found = re.match(r'\s*#\s*include\s*["<](.*?)[">]', line)
            if found and (reason := layout.include_fault(path, stage, found[1])):
                yield f"{path.relative_to(layout.root)}:{number}: {found[1]} {reason}"


def x86_faults(layout: Layout) -> Iterator[str]:
    """Comments count too: a reader should meet no machine outside its own folders."""
    for folder in [*layout.stages.values(), layout.root / "runtime"]:
        for path, number, line in lines_of(folder, C_SUFFIXES + OTHER_SUFFIXES):
            name = path.relative_to(layout.root)
            if not any(name.is_relative_to(allowed) for allowed in X86_FOLDERS):
                for word in X86_WORD.finditer(line.replace("\\t", " ").replace("\\n", " ")):
                    if "arm64" not in name.parts or word[0] not in ALSO_ARM:
                        yield f"{name}:{number}: {word[0]} is an x86 {word.lastgroup}"


def main() -> int:
    layout = Layout(Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT)
    found = [*include_faults(layout), *x86_faults(layout)]
    print("\n".join(found) or f"{len(layout.stages)} stages keep their order, and x86 its place")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
