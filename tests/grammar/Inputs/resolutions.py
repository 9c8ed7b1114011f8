#!/usr/bin/env python3
"""resolutions.py REPORT.xml: lists the conflicts that precedence settled, from Bison's XML report."""
import sys
import xml.etree.ElementTree as ElementTree

report = ElementTree.parse(sys.argv[1])
choices: dict[int, dict[str, set[str]]] = {}
for resolution in report.iter("resolution"):
    moves = choices.setdefault(int(resolution.attrib["rule"]), {})
    moves.setdefault(resolution.attrib["type"], set()).add(resolution.attrib["symbol"].strip('"'))
for rule in report.iterfind("grammar/rules/rule"):
    if moves := choices.get(int(rule.attrib["number"]), {}):
        symbols = " ".join(symbol.text or "" for symbol in rule.iter("symbol"))
        print(f"{rule.findtext('lhs')}: {symbols}".replace("binary_expression", "E"))
        for move, tokens in sorted(moves.items()):
            print(f"{move} on", *sorted(tokens))
