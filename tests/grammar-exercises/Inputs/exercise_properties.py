"""Checks the commands for exercises on seeded random grammars, against brute force.

  parse      with no conflict, each method accepts just what is derived; every parse ends
  conflicts  each finding is true, and each sentence is derived and does what is said of it
  examples   they are the first sentences by length, and then by token
  transform  the language is kept, the result reads back, and the fault is gone
  check      a renumbered right table passes, and any one changed cell is named

Usage: exercise_properties.py PROPERTY FOLDER COUNT
"""

import csv
import io
import itertools
import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parents[2] / "tools"))
from derivations import Rules, count_trees, random_grammar, textbook, tree_counts  # noqa: E402

METHODS = ["ll1", "lr0", "slr", "lalr", "lr1"]
seen: Counter[str] = Counter()


@dataclass
class Case:
    dice: random.Random
    rules: Rules
    path: Path

    def run(self, command: str, *arguments: str, given: str = "") -> tuple[int, str]:
        result = subprocess.run(["lrcc-grammar", command, self.path, *arguments], input=given,
                                capture_output=True, text=True, check=False, timeout=60)
        assert result.returncode in (0, 1), result
        return result.returncode, result.stdout

    def data(self, command: str, *arguments: str, given: str = "") -> Any:
        return json.loads(self.run(command, "--format=json", *arguments, given=given)[1])


def leaves(tree: Any) -> list[str]:
    return [leaf for child in tree["children"] for leaf in leaves(child)] if "rule" in tree else [tree["symbol"]]


def words(sentence: str) -> tuple[str, ...]:
    return tuple(sentence.replace("ε", "").split())


def check_parse(case: Case) -> None:
    derived = tree_counts(case.rules, 4)
    tokens = sorted({token for sentence in derived for token in sentence})
    for method in METHODS:
        good = case.dice.choice(sorted(derived))
        for sentence in good, tuple(case.dice.choices(tokens, k=case.dice.randint(0, 4)) if tokens else ()):
            parse = case.data("parse", "".join(sentence), f"--method={method}")
            assert parse["verdict"] in ("accepted", "rejected", "circles"), parse
            if parse["verdict"] == "accepted":
                assert sentence in derived and tuple(leaves(parse["tree"])) == sentence, parse
            elif not any("conflict" in step for step in parse["steps"]):
                assert sentence not in derived, parse
            seen[parse["verdict"]] += 1


def check_conflict(case: Case, method: str, conflict: Any, stronger: dict[str, Any]) -> None:
    finding = conflict["finding"]
    for reading in conflict["readings"]:
        assert "impossible" in reading or count_trees(case.rules, words(reading["sentence"])) > (
            "ambiguous" in reading), reading
    assert (finding == "ambiguous") == (sum("ambiguous" in reading for reading in conflict["readings"]) > 1)
    parse = case.data("parse", conflict["sentence"], f"--method={method}")
    assert ("accepts" in conflict["outcome"]) == ("met" in conflict and parse["verdict"] == "accepted")
    if "met" in conflict:
        assert any("conflict" in step and step.get("state") == conflict.get("state") for step in parse["steps"])
    if method in ("lr0", "slr", "lalr") and finding != "unknown":
        # The weakest method with no conflict in this state, which has the same kernel in all of them.
        cures = [name for name in METHODS[METHODS.index(method) + 1:] if not any(
            kernel == stronger[method]["kernels"][conflict["state"]] and {*tokens} & {*conflict["tokens"]}
            for kernel, tokens in stronger[name]["cells"])]
        expected = {"no-lookahead": ["slr"], "follow": ["lalr"], "merged": ["lr1"]}.get(finding, [])
        assert cures[:1] == expected, (method, cures, conflict)
    seen[finding] += 1


def check_conflicts(case: Case) -> None:
    reports = {method: case.data("conflicts", f"--method={method}") for method in METHODS}
    for method in METHODS[1:]:
        states = case.data("states", f"--method={method}")["states"]
        kernels = [{(item["rule"], item["dot"]) for item in state["items"] if item["dot"]} for state in states]
        reports[method] |= {"kernels": kernels, "cells": [(kernels[each["state"]], each["tokens"])
                                                          for each in reports[method]["conflicts"]]}
    for method, report in reports.items():
        for conflict in case.dice.sample(report["conflicts"], min(len(report["conflicts"]), 3)):
            check_conflict(case, method, conflict, reports)


def check_examples(case: Case) -> None:
    order = "".join(symbol for _, right in case.rules for symbol in right)
    derived = sorted(tree_counts(case.rules, 5), key=lambda each: (len(each), [order.index(token) for token in each]))
    result = case.data("examples", "--count=25")
    found = [tuple(example["tokens"]) for example in result["examples"]]
    assert [each for each in found if len(each) <= 5] == derived[:25], (found, derived)
    assert len(set(found)) == len(found) and (len(found) == 25 or result["complete"]), result
    seen["finite" if "complete" in result else "more"] += 1


def is_left_recursive(rules: Rules) -> bool:
    nullable: set[str] = set()
    for _ in {left for left, _ in rules}:
        nullable |= {left for left, right in rules if nullable >= set(right)}
    edges = {(left, symbol) for left, right in rules for i, symbol in enumerate(right) if nullable >= set(right[:i])}
    for middle in {left for left, _ in rules}:
        edges |= {(a, d) for a, b in edges if b == middle for c, d in edges if c == middle}
    return any(a == b for a, b in edges)


def check_transform(case: Case) -> None:
    language = set(tree_counts(case.rules, 4))
    for options in [["--left-recursion"], ["--left-factor"], list[str]()]:
        result = case.data("transform", *options)
        rules = [(rule["left"], tuple(rule["right"])) for rule in result["rules"]]
        assert options == ["--left-factor"] or not is_left_recursive(rules), result
        starts = [(left, right[:1]) for left, right in rules]
        assert options == ["--left-recursion"] or len(set(starts)) == len(starts), result
        if len(rules) < 150:
            assert set(tree_counts(rules, 4)) == language, result
            seen.update({step.split()[0] for step in result["steps"]})
    again = Case(case.dice, rules, Path("-")).data("transform", given=case.run("transform")[1])
    assert again["rules"] == result["rules"] and "changed" not in again, again


def renumbered(dice: random.Random, table: list[list[str]]) -> list[list[str]]:
    names = dict(zip((row[0] for row in table[1:]), map(str, dice.sample(range(len(table) + 3), len(table)))))
    return table[:1] + [["".join(names.get(piece, piece) for piece in re.split(r"(r?\d+)", cell)) for cell in row]
                        for row in table[1:]]


def check_check(case: Case) -> None:
    dice, method = case.dice, case.dice.choice(METHODS)
    table = list(csv.reader(io.StringIO(case.run("sheet", f"--method={method}", "--answers", "--format=csv")[1])))
    table = table if method == "ll1" else renumbered(dice, table)
    columns = [0, *dice.sample(range(1, len(table[0])), len(table[0]) - 1)]
    table = [[row[i] for i in columns] for row in table[:1] + dice.sample(table[1:], len(table) - 1)]

    def grade() -> Any:
        return case.data("check", "-", f"--method={method}", given="".join(";".join(row) + "\n" for row in table))

    assert grade()["verdict"] == "right", table
    cells = list(itertools.product(table[1:], range(1, len(columns))))
    filled = [(row, i) for row, i in cells if row[i]]
    for row, i in dice.choices(cells, k=2) + dice.choices(filled, k=6):
        old, state, number = row[i], dice.choice(table[1:])[0], dice.randint(1, len(case.rules))
        if method == "ll1":
            row[i] = dice.choice(["", "{} → {}".format(*textbook(case.rules[number - 1:]).split("\n")[0].split(" -> "))])
        else:
            row[i] = dice.choice(["", state, state] if table[0][i].isupper() else
                                 ["", "acc", f"r{number}", f"s{state}", re.sub(r"s\d+", f"s{state}", old)])
        if row[i] != old:
            result = grade()
            assert [result.get(key) for key in ("mistakes", "row", "column")] == [1, row[0], table[0][i]], (table, result)
            seen["target" if re.sub(r"\d+", "", row[i]) == re.sub(r"\d+", "", old) else "move"] += 1
        row[i] = old


def main() -> None:
    checks: dict[str, Callable[[Case], None]] = {"parse": check_parse, "conflicts": check_conflicts,
        "examples": check_examples, "transform": check_transform, "check": check_check}
    for seed in range(int(sys.argv[3])):
        dice = random.Random(seed)
        case = Case(dice, random_grammar(dice), Path(sys.argv[2]) / f"{seed}.txt")
        case.path.write_text(textbook(case.rules))
        try:
            checks[sys.argv[1]](case)
        except (AssertionError, KeyError) as failure:
            raise AssertionError(case.path) from failure
    print("Seen:", *(f"{name} {count}," for name, count in sorted(seen.items())))


if __name__ == "__main__":
    main()
