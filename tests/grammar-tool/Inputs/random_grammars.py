"""Checks lrcc-grammar on seeded random grammars, against answers that are found another way.

  sets       by searching graphs, where lrcc-grammar repeats until nothing changes
  conflicts  the totals are Bison's own, and each example's trees follow the grammar's rules
  parse      if there are no conflicts, it accepts just the sentences that the rules derive

Usage: random_grammars.py FOLDER COUNT
"""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

TOKENS = list("abcd")
Rules = list[tuple[str, tuple[str, ...]]]


def output_of(*command: str | Path) -> str:
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)
    assert result.returncode in (0, 1), result
    return result.stdout


def reachable(start: str, successors: Callable[[str], Iterable[str]]) -> set[str]:
    found = [start]
    for node in found:
        found += [each for each in set(successors(node)) if each not in found]
    return set(found)


def derives_only(symbol: str, allowed: list[str], rules: Rules, above: frozenset[str] = frozenset()) -> bool:
    """The smallest such tree never has a symbol under itself."""
    return symbol in allowed or symbol not in above and any(
        all(derives_only(part, allowed, rules, above | {symbol}) for part in right)
        for left, right in rules if left == symbol)


def make_rules(seed: int) -> tuple[Rules, Rules]:
    """All the rules, and the useful ones among them."""
    dice = random.Random(seed)
    while True:
        names = list("SABCDE"[:dice.randint(1, 6)])
        rules = list(dict.fromkeys((name, tuple(dice.choices(names + TOKENS * 2, k=dice.randint(0, 3))))
                                   for name in names for _ in range(dice.randint(1, 3))))
        ending = [rule for rule in rules if all(derives_only(part, TOKENS, rules) for part in rule[1])]
        used = reachable("S", lambda name: (part for left, right in ending if left == name for part in right))
        if any(left == "S" for left, _ in ending):
            return rules, [rule for rule in ending if rule[0] in used]


def check_sets(path: Path, rules: Rules) -> None:
    def vanish(symbols: Iterable[str]) -> bool:
        return all(derives_only(symbol, [], rules) for symbol in symbols)

    def leading(symbols: tuple[str, ...]) -> list[str]:
        return [symbol for i, symbol in enumerate(symbols) if vanish(symbols[:i])]

    def first(symbol: str) -> set[str]:
        return {*TOKENS, "$end"} & reachable(symbol, lambda name: (
            part for left, right in rules if left == name for part in leading(right)))

    def follow(symbol: str) -> set[str]:
        uses = [(part, left, right[i + 1:]) for left, right in [("", ("S", "$end")), *rules]
                for i, part in enumerate(right)]
        ended = reachable(symbol, lambda name: (left for part, left, rest in uses if part == name and vanish(rest)))
        return {token for part, _, rest in uses if part in ended for each in leading(rest) for token in first(each)}

    printed = re.findall(r"(\w+)( is nullable)?\n  FIRST:(.*)\n  FOLLOW:(.*)", output_of("lrcc-grammar", "sets", path))
    found = {name: (bool(nullable), set(starts.split()), set(ends.split())) for name, nullable, starts, ends in printed}
    assert found == {name: (vanish([name]), first(name), follow(name)) for name, _ in rules}, (path, found)


def check_conflicts(path: Path, rules: Rules, seen: Counter[str]) -> bool:
    warnings = output_of("bison", "-fsyntax-only", path)
    totals = [sum(map(int, re.findall(rf"(\d+) {kind}/reduce conflict", warnings))) for kind in ("shift", "reduce")]
    summary = "{} shift/reduce and {} reduce/reduce".format(*totals) if any(totals) else "no conflicts"
    assert summary in output_of("lrcc-grammar", "conflicts", "--brief", path), (path, summary)
    if not any(totals):
        return False

    def leaves(tree: dict[str, Any]) -> list[str]:
        name = tree["symbol"]
        if "rule" not in tree:
            return ["•", name] if tree.get("lookahead") else [name]
        right = tuple(child["symbol"] for child in tree.get("children", []))
        assert (name, right) in [*rules, ("$accept", ("S", "$end"))], (path, name, right)
        return [leaf for child in tree.get("children", []) for leaf in leaves(child)]

    for conflict in json.loads(output_of("lrcc-grammar", "conflicts", "--format=json", path))["conflicts"]:
        trees = [reading["tree"] for reading in conflict["readings"] if "tree" in reading]
        inputs = [leaves(tree) for tree in trees]
        for each in inputs:
            assert each[each.index("•") + 1] == conflict["token"], (path, each)
        is_ambiguous = conflict.get("finding") == "ambiguous"
        assert not is_ambiguous or any(inputs[i] == inputs[j] and trees[i] != trees[j]
                                       for i in range(len(trees)) for j in range(i)), (path, conflict)
        seen["ambiguities" if is_ambiguous else "other conflicts"] += 1
    return True


def sentences_of(rules: Rules, longest: int) -> set[str]:
    derived: dict[str, set[str]] = {token: {token} for token in TOKENS} | {left: set() for left, _ in rules}
    count = 0
    while count < (count := sum(map(len, derived.values()))):
        for left, right in rules:
            texts = {""}
            for part in right:
                texts = {a + b for a in texts for b in derived[part] if len(a + b) <= longest}
            derived[left] |= texts
    return derived["S"]


def check_parse(path: Path, rules: Rules, seed: int, seen: Counter[str]) -> None:
    longest = 4
    derived = sentences_of(rules, longest)
    dice = random.Random(seed)
    good = dice.choice(sorted(derived) or [""])
    for sentence in (good, (good[1:] + dice.choice(TOKENS))[:longest]):
        is_accepted = " accept\n" in output_of("lrcc-grammar", "parse", path, " ".join(sentence))
        assert is_accepted == (sentence in derived), (path, sentence)
        seen["accepted" if is_accepted else "refused"] += 1


def main() -> None:
    seen: Counter[str] = Counter()
    for seed in range(int(sys.argv[2])):
        rules, useful = make_rules(seed)
        path = Path(sys.argv[1]) / f"{seed}.y"
        path.write_text(f"%token {' '.join(TOKENS)}\n%%\n" +
                        "".join(f"{left}: {' '.join(right) or '%empty'};\n" for left, right in rules))
        check_sets(path, useful)
        if not check_conflicts(path, useful, seen):
            check_parse(path, useful, seed, seen)
    assert len(seen) == 4, seen
    print(f"{sys.argv[2]} grammars agree: {dict(seen)}")


if __name__ == "__main__":
    main()
