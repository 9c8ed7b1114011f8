#!/usr/bin/env python3
"""seeds.py c|ir FOLDER: writes the fuzzer's first inputs to FOLDER/corpus, and FOLDER/dictionary.

A small input runs sooner, and a change to it is less likely to be lost among other errors. So the
project's tests are cut up: each seed is one top-level item, after the earlier ones that it needs.
The dictionary has the words that the compiler's own source holds as strings.
"""

import hashlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
WORD = re.compile(r"[A-Za-z_]\w*")


def programs(suffix: str) -> Iterator[str]:
    """The tests' files, and those that split-file takes out of them. They lose the system headers,
    which would take most of the time, and the comments that are meant for lit."""
    expect = (ROOT / "tests/execute/Inputs/expect.h").read_text()
    for path in sorted(ROOT.glob("tests/*/*.*")):
        if path.suffix not in (suffix, ".test") or path.parent.name in ("fuzz", "unit"):
            continue
        whole, *parts = re.split(r"(?m)^(?:#|//)--- (.*)\n", path.read_text("latin-1"))
        for name, text in [(path.name, whole), *zip(parts[::2], parts[1::2])]:
            if name.endswith(suffix):
                text = re.sub(r'#include ".*expect.h"', lambda _: expect, text)
                yield re.sub(r"(?m)^#include <.*|(^| +)//.*|^/\*.*\*/$", "", text)


def items(text: str) -> Iterator[str]:
    """A new item starts with a line that is not indented, outside any braces or #if."""
    item, depth = "", 0
    for line in text.splitlines(keepends=True):
        if item and depth <= 0 and line[0] not in " \t\n{" and not item.endswith("\\\n"):
            yield item
            item, depth = "", 0
        item += line if line.strip() or item[-1:] == "\n" and depth else ""
        depth += line.count("{") - line.count("}")
        depth += line.startswith("#if") - line.startswith("#endif")
    yield item


def paragraphs(item: str) -> list[str]:
    """The item, and for a long function, one that has only each paragraph of its body."""
    head, brace, body = item.partition(" {\n")
    parts = body.removesuffix("}\n").split("\n\n")
    return [item] + [f"{head}{brace}{part}\n}}\n" for part in parts if len(parts) > 1]


def seeds(text: str) -> Iterator[str]:
    earlier: list[tuple[str, set[str]]] = []  # each item, with the names that it seems to declare
    declared = {"static", "extern", "typedef", "struct", "union", "enum", "const", "void", "char",
                "int", "long", "unsigned", "double", "define", "function"}
    for item in items(text):
        for seed in paragraphs(item):
            for other, names in reversed(earlier):
                if not names.isdisjoint(WORD.findall(seed)):
                    seed = other + seed
            yield seed
        names = set(WORD.findall(re.sub(r"(?s)(\w)\(.*", r"\1", item))) - declared
        declared |= names
        earlier.append((item, names))


def main(language: str, folder: Path) -> None:
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    for text in programs("." + language):
        for seed in seeds(text):
            digest = hashlib.sha256(seed.encode("latin-1")).digest()
            spaces = " " * (digest[0] % 8)  # they pick the options
            (folder / "corpus" / digest[:8].hex()).write_text(f"{spaces}\n{seed}", "latin-1")
    stages = ["src/ir"] if language == "ir" else ["grammar", "src/pp", "src/check"]
    words = {word for stage in stages for path in (ROOT / stage).glob("*.*")
             for word in re.findall(r'"[!#-\[\]-~]{2,40}"', path.read_text())}
    (folder / "dictionary").write_text("\n".join(sorted(words)) + "\n")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], Path(sys.argv[2]))
