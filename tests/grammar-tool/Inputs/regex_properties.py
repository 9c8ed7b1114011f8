#!/usr/bin/env python3
"""Checks `regex` on random patterns, against a matcher that uses no automaton.

Usage: regex_properties.py FIRST_SEED LAST_SEED
"""

import itertools
import json
import random
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

ALPHABET = "abc*é\n"
ATOMS = {"a": "a", "b": "b", "c": "c", "\\*": "*", "é": "é", "\\n": "\n", "\\x61": "a", ".": "abc*é",
         "[ab]": "ab", "[^a]": "bc*é\n", "[a-c]": "abc", "[[:punct:]é]": "*é", "[^[:alpha:]]": "*é\n"}
COUNTS = {"*": (0, None), "+": (1, None), "?": (0, 1), "{2}": (2, 2), "{0}": (0, 0),
          "{1,2}": (1, 2), "{2,}": (2, None)}

Automaton = list[dict[str, Any]]


@dataclass
class Pattern:
    text: str
    binding: int  # 0 for a choice, 1 for a sequence, 2 for the rest
    ends: Callable[[str, set[int]], set[int]]  # where it can end in a text, from these starts

    def within(self, binding: int) -> str:
        return self.text if self.binding >= binding else f"({self.text})"


def repeat(body: Pattern, operator: str) -> Pattern:
    least, most = COUNTS[operator]

    def ends(text: str, starts: set[int]) -> set[int]:
        for _ in range(least):
            starts = body.ends(text, starts)
        found = set(starts)
        for _ in range(len(text) if most is None else most - least):
            starts = body.ends(text, starts) - found
            if not starts:
                break
            found |= starts
        return found

    return Pattern(body.within(2) + operator, 2, ends)


def random_pattern(chance: random.Random, depth: int) -> Pattern:
    kind = chance.choice("aaaaaaes" if depth == 0 else "a||...**")
    if kind == "e":
        return Pattern(chance.choice(["ε", '""']), 2, lambda _, starts: starts)
    if kind == "s":
        return Pattern('"a*"', 2, lambda text, starts: {i + 2 for i in starts if text[i:i + 2] == "a*"})
    if kind == "a":
        atom = chance.choice([*ATOMS, *"aaabbb"])
        return Pattern(atom, 2, lambda text, starts: {i + 1 for i in starts
                                                      if i < len(text) and text[i] in ATOMS[atom]})
    a, b = random_pattern(chance, depth - 1), random_pattern(chance, depth - 1)
    if kind == "|":
        return Pattern(f"{a.text}|{b.text}", 0, lambda text, starts: a.ends(text, starts) | b.ends(text, starts))
    if kind == ".":
        return Pattern(a.within(1) + b.within(1), 1, lambda text, starts: b.ends(text, a.ends(text, starts)))
    return repeat(a, chance.choice([*COUNTS, "*", "*"]))


def winning_rule(rules: list[Pattern], text: str) -> int | None:
    return next((i for i, rule in enumerate(rules, 1) if len(text) in rule.ends(text, {0})), None)


def lexemes(rules: list[Pattern], text: str) -> list[tuple[int, int | None]]:
    length = max((end for rule in rules for end in rule.ends(text, {0})), default=0)
    return [(length, winning_rule(rules, text[:length])), *lexemes(rules, text[length:])] if length else []


def step(states: Automaton, state: int | None, symbol: str | None) -> int | None:
    moves = [] if state is None else states[state]["moves"]
    return next((int(move["to"]) for move in moves if move["on"] == symbol), None)


def rule_of(states: Automaton, state: int | None) -> int | None:
    return None if state is None else states[state].get("rule")


def check_minimal(states: Automaton, symbols: list[str]) -> None:
    """Every state is reached, and some text tells it from each other one and from a dead state."""
    reached = [0]
    for state in reached:
        reached += {move["to"] for move in states[state]["moves"]} - set(reached)
    assert len(reached) == len(states), "a state is never reached"
    everyone: list[int | None] = [None, *reached]
    targets = {state: [step(states, state, symbol) for symbol in symbols] for state in everyone}
    alike = {(a, b) for a in everyone for b in everyone if rule_of(states, a) == rule_of(states, b)}
    while apart := {(a, b) for a, b in alike if not alike.issuperset(zip(targets[a], targets[b]))}:
        alike -= apart
    assert all(a == b for a, b in alike), "two states are alike"


def check(chance: random.Random, rules: list[Pattern]) -> None:
    texts = ["".join(letters) for size in range(3) for letters in itertools.product(ALPHABET, repeat=size)]
    texts += ["".join(chance.choices(ALPHABET + "aaabb", k=chance.randint(3, 8))) for _ in range(60)]
    matched = [text for text in texts if winning_rule(rules, text)]
    sample = chance.choice(matched if matched and chance.random() < 0.5 else texts)
    result = subprocess.run(["lrcc-grammar", "regex", "--format=json", f"--match={sample}", "--",
                             *(rule.text for rule in rules)], stdout=subprocess.PIPE, check=False)
    found = json.loads(result.stdout)
    symbol_of = {letter: symbol["name"] for letter in ALPHABET for symbol in found["symbols"]
                 if any(first <= ord(letter) <= last for first, last in symbol["ranges"])}
    for text, name in itertools.product(texts, ["dfa", "minimal"]):
        state: int | None = 0
        for letter in text:
            state = step(found[name]["states"], state, symbol_of.get(letter))
        assert rule_of(found[name]["states"], state) == winning_rule(rules, text), f"{name} on {text!r}"
    check_minimal(found["minimal"]["states"], [symbol["name"] for symbol in found["symbols"]])
    is_accepted = sample in matched
    if len(rules) > 1:
        expected = lexemes(rules, sample)
        assert [(each["length"], each["rule"]) for each in found["match"]["lexemes"]] == expected, sample
        is_accepted = sum(length for length, _ in expected) == len(sample)
    assert found["match"]["accepted"] == is_accepted == (result.returncode == 0), sample


def main() -> None:
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    for seed in seeds:
        chance = random.Random(seed)
        count = chance.choice([1, 1, 2, 3])
        rules = [random_pattern(chance, 4 if count == 1 else 3) for _ in range(count)]
        try:
            check(chance, rules)
        except (AssertionError, ValueError) as error:
            sys.exit(f"seed {seed}, {[rule.text for rule in rules]}: {error}")
    print(f"{len(seeds)} minimal DFAs are minimal, and agree with their patterns")


if __name__ == "__main__":
    main()
