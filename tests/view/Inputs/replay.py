"""Replays a trace against the tables in Bison's XML report, which lrcc's trace does not use.

Usage: lrcc --emit=trace --format=json FILE.c | replay.py REPORT.xml GRAMMAR.y
Prints how often each action was checked.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

Step = dict[str, Any]
Action = tuple[str, int]


class Automaton:
    def __init__(self, report: Path, grammar: Path) -> None:
        root = ElementTree.parse(report).getroot()
        self.heads = [""]  # for each line of the grammar, the nonterminal that is being defined
        for line in grammar.read_text().splitlines():
            self.heads.append(line if re.fullmatch(r"\w+", line) else self.heads[-1])
        self.rules = [(rule.findtext("lhs", ""), [symbol.text for symbol in rule.iter("symbol")])
                      for rule in root.iterfind("grammar/rules/rule")]
        self.states = [self.read_actions(state) for state in root.iterfind("automaton/state")]
        self.stack: list[tuple[str, int]] = []

    @staticmethod
    def read_actions(state: ElementTree.Element) -> dict[str, Action]:
        actions = {edge.attrib["symbol"]: (edge.attrib["type"], int(edge.attrib["state"]))
                   for edge in state.iter("transition")}
        for reduction in state.iter("reduction"):
            rule = reduction.attrib["rule"]
            if reduction.attrib["enabled"] == "true":
                action = ("accept", 0) if rule == "accept" else ("reduce", int(rule))
                actions[reduction.attrib["symbol"]] = action
        return actions

    def actions(self) -> dict[str, Action]:
        return self.states[self.stack[-1][1] if self.stack else 0]

    def action_for(self, step: Step) -> Action:
        """Only a state with one thing to do may act without a look-ahead."""
        actions = self.actions()
        if "lookahead" not in step:
            assert {kind for kind, _ in actions.values()} <= {"reduce", "accept", "goto"}
        return actions.get(step.get("lookahead", {}).get("symbol"), actions.get("$default", ("error", 0)))

    def reduce(self, step: Step) -> None:
        assert self.action_for(step) == ("reduce", step["rule"])
        left, right = self.rules[step["rule"]]
        start = len(self.stack) - len(right)
        assert (left, len(right)) == (step["symbol"], step["length"])
        assert right == [symbol for symbol, _ in self.stack[start:]]
        assert "@" in left or self.heads[step["rule_line"]] == left
        if "goto" in step:
            del self.stack[start:]
            assert self.actions()[left] == ("goto", step["goto"])
            self.stack.append((left, step["goto"]))

    def take(self, step: Step) -> None:
        shown = [(symbol, state) for symbol, state in step["stack"]]
        assert step["depth"] == len(self.stack) and shown == self.stack[-64:]
        assert step["state"] == (self.stack[-1][1] if self.stack else 0)
        if step["action"] == "shift":
            assert step["symbol"] in ("error", step["lookahead"]["symbol"])
            assert self.actions()[step["symbol"]] == ("shift", step["goto"])
            self.stack.append((step["symbol"], step["goto"]))
        elif step["action"] == "reduce":
            self.reduce(step)
        elif step["action"] == "pop":
            assert "error" not in self.actions() and self.stack.pop()[0] == step["symbol"]
        elif step["action"] in ("error", "accept"):
            assert self.action_for(step)[0] == step["action"]
        if step["action"] == "error":
            moves = {symbol for symbol, (kind, _) in self.actions().items() if kind != "goto"}
            assert set(step["expected"]) == moves - {"error"}


def main() -> int:
    automaton = Automaton(Path(sys.argv[1]), Path(sys.argv[2]))
    steps = json.load(sys.stdin)["steps"]
    for number, step in enumerate(steps, 1):
        try:
            automaton.take(step)
        except (AssertionError, KeyError):
            print(f"mismatch at step {number}: {step}")
            return 1
    for action, count in sorted(Counter(step["action"] for step in steps).items()):
        print(action, count)
    return 0


if __name__ == "__main__":
    sys.exit(main())
