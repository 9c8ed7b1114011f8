#!/usr/bin/env python3
"""Checks that the programs inside the playground give, byte for byte, what the native ones give.

Usage: playground_results.py PAGE
"""

import hashlib
import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import Browser, browser
from toolkit import ROOT

LRCC = ROOT / os.environ.get("LRCC_BUILD", "build") / "bin/lrcc"
METHODS = ["ll1", "lr0", "slr", "lalr", "lr1"]

# The same on any host, though a length, a constant or a line's number needs more than 32 bits.
WIDE_NUMBERS = """
char big[5000000000]; int *wrong = &big;
enum fruit { APPLE }; enum color { RED = -1 };
int f(long n, enum fruit fruit) {
    switch (n) { case 1L << 40: case 1L << 40: ; }
    return big[6000000000] + (fruit == RED) + (int)(9223372036854775807 + 1);
}
#line 4294967297
"""

IN_THE_PAGE = """
    const [mode, words, text, files, level, machine, done] = arguments;
    Object.assign(session, { level, machine });
    runInMode(workspaces.get(mode).mode, words, text, files).then(async ({ status, output, errors }) => {
        const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(output));
        done([status, [...new Uint8Array(digest)], errors]);
    });"""


@dataclass
class Case:
    mode: str
    words: list[str]
    text: str
    files: dict[str, str] = field(default_factory=dict)
    level: str = "2"
    machine: str = "x86_64"


def run_natively(case: Case) -> tuple[int, bytes, str]:
    tool = LRCC.with_name("lrcc-grammar")
    command: list[str | Path]
    if case.mode == "c":
        command = [LRCC, "-Wall", f"-O{case.level}", f"--target={case.machine}-linux-gnu", *case.words, "main.c", "-o", "-"]
    elif case.mode == "grammar":
        command = [tool, case.words[0], "grammar.txt", *case.words[1:]]
    else:
        command = [tool, "regex", *case.words, "--", case.text]
    with TemporaryDirectory() as folder:
        for name, text in (case.files | {"main.c": case.text, "grammar.txt": case.text}).items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(text)
        # The playground has no clock, and lrcc's own headers are in another folder there.
        ran = subprocess.run(command, cwd=folder, capture_output=True, env={"SOURCE_DATE_EPOCH": "0"}, check=False)
    output, errors = (text.replace(bytes(LRCC.parents[1] / "lib"), b"/usr/lib") for text in (ran.stdout, ran.stderr))
    return ran.returncode, output, errors.decode()


def c_cases(packed: set[str], examples: list[str]) -> Iterator[Case]:
    """Every test that is a C file and needs no header that the playground lacks."""
    sources: list[tuple[str, dict[str, str]]] = [(text, {}) for text in [WIDE_NUMBERS, *examples]]
    for path in sorted(ROOT.glob("tests/*/*.c")):
        text = path.read_text(errors="replace")
        files = {str(header.relative_to(path.parent)): header.read_text() for name in re.findall(r'#include "(.*)"', text)
                 if ".." not in name and (header := path.parent / name).is_file()}
        if path.parent.name not in ("unit", "fuzz") and packed.issuperset(re.findall("#include <(.*?)>", text)):
            sources.append((text, files))
    assert len(sources) > 100, len(sources)
    for text, files in sources:
        yield Case("c", ["-S"], text, files, "0")
        yield Case("c", ["-S", "-Wextra", "-Wconversion"], text, files)
    for number, (text, files) in enumerate(sources):
        if len(text) < 6000:
            yield Case("c", ["--explore", "--format=json"], text, files, "012s"[number % 4],
                       "aarch64" if number % 3 == 0 else "x86_64")
    # What the headers include must be there too, whichever features are asked for.
    everything = "".join(f"#include <{name}>\n" for name in re.findall(
        r"[\w/]+\.h", re.findall(r'HEADERS = """(.*?)"""', (ROOT / "src/playground/pack.py").read_text(), re.DOTALL)[0]))
    for macros in ["", "#define _GNU_SOURCE\n#define _FORTIFY_SOURCE 2\n", "#define _POSIX_C_SOURCE 200809L\n"]:
        for machine in ["x86_64", "aarch64"]:
            yield Case("c", ["-E"], macros + everything, machine=machine)


def random_grammar(dice: random.Random) -> str:
    def side() -> str:
        return " ".join(dice.choices("SABCabcd", k=dice.randrange(4))) or "ε"
    return "".join(f"{name} -> {side()} | {side()} | {dice.choice('abcd')}\n" for name in "SABC")


def grammar_cases(examples: list[str], dice: random.Random) -> Iterator[Case]:
    for text in [*examples, *(random_grammar(dice) for _ in range(15)), "S -> -> a", ""]:
        for words in ["page --format=json", "classify", "sets --steps --format=latex", "transform", "examples"]:
            yield Case("grammar", words.split(), text)
        for method in METHODS:
            for words in ["table --format=csv", "conflicts", "sheet --seed=3 --format=markdown"]:
                yield Case("grammar", [*words.split(), f"--method={method}"], text)
        yield Case("grammar", ["states", "--format=svg"], text)


def random_pattern(dice: random.Random, depth: int) -> str:
    if not depth:
        return dice.choice(["a", "b", "é", "[a-c]", ".", "ε"])
    return dice.choice(["{}{}", "({}|{})", "({})*{}", "({})+({})?"]).format(*(random_pattern(dice, depth - 1) for _ in "12"))


def pattern_cases(examples: list[str], dice: random.Random) -> Iterator[Case]:
    for text in [*examples, *(random_pattern(dice, 3) for _ in range(20)), "(a", "-x"]:
        yield Case("pattern", ["--steps", "--format=json", "--match=abb"], text)
        for automaton in ["nfa", "dfa", "minimal"]:
            yield Case("pattern", ["--format=svg", f"--automaton={automaton}"], text)


def all_cases(page: Browser) -> Iterator[Case]:
    examples = json.loads(page.run("return archivedText('examples.json')"))
    texts = {mode: [each["text"] for each in examples if each["mode"] == mode] for mode in ["c", "grammar", "pattern"]}
    packed = {re.sub(r".*include/(\w+-linux-gnu/)?", "", name) for name in page.run("return [...archive.keys()]")}
    dice = random.Random(1)
    yield from c_cases(packed, texts["c"])
    yield from grammar_cases(texts["grammar"], dice)
    yield from pattern_cases(texts["pattern"], dice)


def main() -> int:
    count = differences = 0
    with browser() as page:
        page.open(Path(sys.argv[1]))
        page.wait(lambda: page.run("return document.querySelector('main[aria-busy=false]')"))
        for count, case in enumerate(all_cases(page), 1):
            status, output, errors = run_natively(case)
            expected = [status, list(hashlib.sha256(output).digest()), errors]
            got = page.run_async(IN_THE_PAGE, case.mode, case.words, case.text, case.files, case.level, case.machine)
            if got != expected:
                differences += 1
                print(f"{case.words} differs on {case.text[:200]!r}:\n  {got[0]} {got[2][:300]!r}\n  {status} {errors[:300]!r}")
        print(f"{page.name}: {count - differences} of {count} commands give what the native programs give")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main())
