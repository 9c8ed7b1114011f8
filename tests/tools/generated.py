#!/usr/bin/env python3
"""Runs random programs of kinds that Csmith does not write, and compares lrcc with gcc and clang.

A program counts if gcc's and clang's builds both pass and print the same. Any other is saved and
skipped: it has unspecified behaviour, or one of the two has a bug.
"""

import argparse
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from constant_expressions import ConstantExpressions
from guarded_operations import GuardedOperations
from instruction_patterns import InstructionPatterns
from nested_expressions import NestedExpressions
from random_program import HEADING, Program, source_file
from toolkit import (Machine, Outcome, ReferenceCache, Verdict, add_seed_options, argument_parser,
                     build_and_run, keep_program, require, summarize)
from union_copies import UnionCopies
from vector_expressions import VectorExpressions

GENERATORS: dict[str, type[Program]] = {
    "nesting": NestedExpressions,
    "unions": UnionCopies,
    "guards": GuardedOperations,
    "constants": ConstantExpressions,
    "vectors": VectorExpressions,
    "patterns": InstructionPatterns,
}
REFERENCES = [
    ["gcc", "-w", "-Wno-psabi"],
    # Without -mcx16, clang calls atomic functions that no library has.
    ["clang", "-w", "-ffp-exception-behavior=strict", "-mcx16"],
]
SECONDS = 20

Texts = dict[int, str]  # programs, by seed
Outcomes = dict[int, Outcome]


def run_together(compiler: list[str], generator: type[Program], texts: Texts) -> Outcomes:
    """Builds the programs as one file. If that fails, halving it finds the ones to blame."""
    if not texts:
        return {}
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "program.c")
        source.write_text(source_file(generator, texts))
        whole = build_and_run(compiler, source, Path(scratch), SECONDS, ["-lm", "-latomic"])
    if whole.verdict is Verdict.PASSED or len(texts) == 1:
        outputs = iter(whole.output.split(HEADING.encode())[1:])
        return {seed: replace(whole, output=next(outputs, b"")) for seed in texts}
    items, middle = list(texts.items()), len(texts) // 2
    outcomes = (run_together(compiler, generator, dict(items[:middle]))
                | run_together(compiler, generator, dict(items[middle:])))
    if all(outcome.verdict is Verdict.PASSED for outcome in outcomes.values()):
        detail = f"{whole.detail}, only with seeds {min(texts)}-{max(texts)} in one file"
        return dict.fromkeys(texts, Outcome(whole.verdict, detail))
    return outcomes


def run_reference(compiler: list[str], generator: type[Program], texts: Texts,
                  options: argparse.Namespace) -> Outcomes:
    cache = ReferenceCache(options.cache, (compiler, options.versions, source_file(generator, {})))
    known = {seed: outcome for seed, text in texts.items()
             if (outcome := cache.load(text.encode()))}
    unknown = {seed: text for seed, text in texts.items() if seed not in known}
    for seed, outcome in run_together(compiler, generator, unknown).items():
        known[seed] = cache.store(texts[seed].encode(), outcome)
    return known


def compare(outcome: Outcome, expected: Outcome) -> Outcome:
    """The outcome, or a wrong result that names the first line of output that differs."""
    if outcome.verdict is Verdict.PASSED or outcome.output:
        texts = (each.output.decode(errors="replace").splitlines() for each in (outcome, expected))
        for line, right in zip_longest(*texts, fillvalue=""):
            if line != right:
                return Outcome(Verdict.WRONG_RESULT, f"printed '{line}', not '{right}'")
    return outcome


def dispute(gcc: Outcome, clang: Outcome) -> str:
    """Why the references give no answer, if they give none."""
    if gcc.verdict is not Verdict.PASSED:
        return f"under gcc: {gcc}"
    outcome = compare(clang, gcc)
    return "" if outcome.verdict is Verdict.PASSED else f"under clang: {outcome}"


def check(name: str, options: argparse.Namespace, seeds: range) -> list[Outcome]:
    """Gives each program's outcome at the first level that fails, or else at the last."""
    generator = GENERATORS[name]
    texts = {seed: generator(seed).text() for seed in seeds}
    outcomes: Outcomes = {}

    def set_aside(seed: int, remark: str) -> None:
        text = source_file(generator, {seed: texts.pop(seed)})
        keep_program(options.keep / f"{name}-{seed}.c", text, remark)

    gcc, clang = (run_reference(compiler, generator, texts, options) for compiler in options.references)
    for seed in seeds:
        if reason := dispute(gcc[seed], clang[seed]):
            outcomes[seed] = Outcome(Verdict.SKIPPED)
            set_aside(seed, f"is skipped, {reason}")
    for level in options.levels:
        compiler = [*options.cc, level, "--verify-each", "-w"]
        for seed, outcome in run_together(compiler, generator, texts).items():
            outcomes[seed] = compare(outcome, gcc[seed])
            if outcomes[seed].verdict is not Verdict.PASSED:
                set_aside(seed, f"at {level}: {outcomes[seed]}")
    return list(outcomes.values())


def main() -> int:
    parser = argument_parser(__doc__)
    add_seed_options(parser, "-O0 -O1 -O2", "generated")
    parser.add_argument("--only", choices=GENERATORS, action="append", help="run this generator")
    parser.add_argument("--batch", type=int, default=25, help="how many programs share a file")
    parser.add_argument("--cache", type=Path, metavar="FOLDER",
                        help="where to remember the references' results between runs")
    parser.add_argument("--show", action="store_true", help="only print the programs")
    options = parser.parse_args()
    machine = Machine.of(options.cc)
    options.references = [machine.tool(name) + flags for name, *flags in REFERENCES]
    options.versions = [require([compiler[0], "--version"]) for compiler in options.references]
    seeds = options.seeds
    batches = [seeds[start:start + options.batch] for start in range(0, len(seeds), options.batch)]
    agreed = True
    with ProcessPoolExecutor(options.jobs) as pool:
        for name in options.only or GENERATORS:
            if options.show:
                generator = GENERATORS[name]
                print(source_file(generator, {seed: generator(seed).text() for seed in seeds}))
                continue
            results = pool.map(partial(check, name, options), batches)
            agreed &= summarize((outcome for batch in results for outcome in batch),
                                f"programs of {name} agree with gcc and clang")
    return 0 if agreed else 1


if __name__ == "__main__":
    sys.exit(main())
