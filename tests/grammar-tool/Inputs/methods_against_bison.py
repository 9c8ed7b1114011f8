"""Checks lrcc-grammar's five methods on seeded random grammars.

  Bison      our LALR(1) and LR(1) tables are those of Bison's own XML report, cell for cell: for a
             .y file, whose LALR(1) states must have Bison's numbers too, and in textbook notation
  parsers    each table without conflicts accepts just the sentences that the rules derive
  classify   says yes for just those tables, and the classes nest as they must

Every third grammar has precedence declarations.

Usage: methods_against_bison.py FOLDER COUNT
"""

import itertools
import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from random_grammars import TOKENS, Rules, make_rules, sentences_of

LONGEST = 5
METHODS = ("ll1", "lr0", "slr", "lalr", "lr1")
Table = dict[str, dict[str, list[str]]]  # by state and symbol: the moves, as s4, r2, g7 or acc


def ask(*arguments: str | Path) -> Any:
    result = subprocess.run(["lrcc-grammar", *arguments, "--format=json"], capture_output=True, check=False)
    assert result.returncode == 0, result
    return json.loads(result.stdout)


def our_table(path: Path, *options: str) -> Table:
    def moves(move: dict[str, Any]) -> list[str]:
        if "rules" in move:
            return [f"r{rule}" for rule in move["rules"]]
        return [f"g{each}" if each.isdigit() else each for each in move["cell"].split("/")]

    return {row["name"]: {move["on"]: moves(move) for move in row["moves"]} for row in ask("table", path, *options)["rows"]}


def bison_table(path: Path, kind: str) -> Table:
    report = path.with_suffix(".xml")
    subprocess.run(["bison", "-Wnone", f"-Dlr.type={kind}", "-Dlr.default-reduction=accepting", f"--xml={report}",
                    "-o", path.with_suffix(".c"), path], check=True)
    table: Table = {}
    for state in ElementTree.parse(report).iter("state"):
        row = table[state.attrib["number"]] = {}
        for edge in state.iter("transition"):
            row[edge.attrib["symbol"]] = [edge.attrib["type"][0] + edge.attrib["state"]]
        for reduction in state.iter("reduction"):
            symbol, rule = reduction.attrib["symbol"], reduction.attrib["rule"]
            row.setdefault("$end" if rule == "accept" else symbol, []).append("acc" if rule == "accept" else f"r{rule}")
        for error in state.iter("error"):
            row.pop(error.attrib["symbol"], None)
    return table


def renumbered(table: Table) -> list[dict[str, list[str]]]:
    """In an order that depends only on the automaton's shape, and with the book's way to accept."""
    order, rows = ["0"], []

    def renamed(symbol: str, move: str) -> str:
        if move[0] not in "sg":
            return move
        if symbol == "$end":
            return "acc"
        order.extend([] if move[1:] in order else [move[1:]])
        return move[0] + str(order.index(move[1:]))

    for state in order:
        rows.append({symbol.removesuffix("end"): [renamed(symbol, move) for move in moves]
                     for symbol, moves in sorted(table[state].items())})
    return rows


def lr_accepts(table: Table, rules: Rules, sentence: str) -> bool:
    stack, rest = ["0"], sentence + "$"
    while (move := table[stack[-1]].get(rest[0], ["error"])[0]) not in ("acc", "error"):
        if move[0] == "s":
            stack, rest = [*stack, move[1:]], rest[1:]
        else:
            left, right = rules[int(move[1:]) - 1]
            stack = stack[:len(stack) - len(right)]
            stack.append(table[stack[-1]][left][0][1:])
    return move == "acc"


def ll_accepts(table: Table, rules: Rules, sentence: str) -> bool:
    stack, rest = "S$", sentence + "$"
    while stack:
        if stack[0] == rest[0]:
            stack, rest = stack[1:], rest[1:]
        elif moves := table.get(stack[0], {}).get(rest[0]):
            stack = "".join(rules[int(moves[0][1:]) - 1][1]) + stack[1:]
        else:
            return False
    return True


def check_parsers(path: Path, tables: dict[str, Table], rules: Rules, seen: Counter[str]) -> None:
    derived = sentences_of(rules, LONGEST)
    is_in = {method: all(len(moves) == 1 for row in table.values() for moves in row.values()) for method, table in tables.items()}
    assert {each["method"]: each["member"] == "yes" for each in ask("classify", path)["classes"]} == is_in, path
    assert is_in["lr0"] <= is_in["slr"] <= is_in["lalr"] <= is_in["lr1"] >= is_in["ll1"], path
    seen[next((method for method in METHODS[1:] if is_in[method]), "not LR")] += 1
    seen["ll1"] += is_in["ll1"]
    sentences = ["".join(each) for length in range(LONGEST + 1) for each in itertools.product(TOKENS, repeat=length)]
    for method in METHODS:
        accepts = ll_accepts if method == "ll1" else lr_accepts
        if is_in[method]:
            assert {each for each in sentences if accepts(tables[method], rules, each)} == derived, (path, method)
            good = max(sorted(derived), key=len, default="")
            for sentence in {good, good[1:] + good[:1]}:
                parse = subprocess.run(["lrcc-grammar", "parse", f"--method={method}", path, " ".join(sentence)],
                                       capture_output=True, check=False)
                assert parse.returncode == (sentence not in derived), parse


def make_close_rules(dice: random.Random) -> Rules:
    """Nonterminals that only their neighbours tell apart. Such grammars fall between the classes."""
    before, after = dice.sample([("a",), ("b",), ("a", "b")], 2), dice.sample([("a",), ("b",), ("d",), ("d", "S"), ()], 2)
    starts = [("S", (*before[i], "AB"[i ^ j], *after[j])) for i in range(2) for j in range(2)]
    starts = starts if dice.random() < 0.5 else dice.sample(starts, 3)
    shared = dice.choice([("c",), ("c", "c"), ("C",)])
    extra = [(dice.choice("AB"), tuple(dice.choices([*TOKENS, "A", "S"], k=3))) for _ in range(dice.randint(0, 2))]
    inner: Rules = [("C", ("c", "C")), ("C", dice.choice([(), ("c",), ("d",)]))] if shared == ("C",) else []
    return [*starts, ("S", ("d",)), ("A", shared), ("B", shared), *extra, *inner]


def check(folder: Path, seed: int, seen: Counter[str]) -> None:
    dice = random.Random(seed)
    rules = make_close_rules(dice) if seed % 2 else make_rules(seed)[1]
    declarations = "".join(f"%{dice.choice(['left', 'right', 'nonassoc', 'precedence'])} {token}\n"
                           for token in dice.sample(TOKENS, 3 if seed % 3 == 0 else 0))
    for_bison, textbook = folder / f"{seed}.y", folder / f"{seed}.txt"
    for_bison.write_text(f"%token {' '.join(TOKENS)}\n{declarations}%%\n" +
                         "".join(f"{left}: {' '.join(right) or '%empty'};\n" for left, right in rules))
    textbook.write_text(declarations + "".join(f"{left} -> {' '.join(right)}\n" for left, right in rules))
    tables = {method: our_table(textbook, f"--method={method}") for method in METHODS}
    lalr, lr1 = bison_table(for_bison, "lalr"), bison_table(for_bison, "canonical-lr")
    assert our_table(for_bison, "--method=lalr") == lalr, for_bison
    assert renumbered(our_table(for_bison, "--method=lr1")) == renumbered(lr1), for_bison
    assert renumbered(tables["lalr"]) == renumbered(lalr), textbook
    assert renumbered(tables["lr1"]) == renumbered(lr1), textbook
    if not declarations:
        assert our_table(for_bison) == lalr, for_bison
        check_parsers(textbook, tables, rules, seen)


def main() -> None:
    seen: Counter[str] = Counter()
    for seed in range(int(sys.argv[2])):
        check(Path(sys.argv[1]), seed, seen)
    assert len(+seen) == len(METHODS) + 1, seen
    print(f"{sys.argv[2]} grammars agree; by their least class: {dict(sorted(seen.items()))}")


if __name__ == "__main__":
    main()
