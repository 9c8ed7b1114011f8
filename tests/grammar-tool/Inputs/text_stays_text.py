#!/usr/bin/env python3
"""Reads each format back with another reader, and finds every symbol of a grammar as it was."""

import csv
import io
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"


def written(command: str, form: str) -> str:
    return subprocess.check_output(["lrcc-grammar", *command.split(), sys.argv[1], f"--format={form}"]).decode()


def texts_in(svg: str | bytes) -> set[str]:
    root = ElementTree.fromstring(svg)
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "g", "rect", "circle", "path", "polygon", "text", "tspan", "title"}, tags
    return {"".join(text.itertext()) for text in root.iter(SVG + "text")}


def csv_fields() -> set[str]:
    fields = {field for row in csv.reader(io.StringIO(written("table", "csv")), strict=True) for field in row}
    assert not [field for field in fields if re.match(r"\s*[-=+@]", field)], "a field is a formula"
    return {re.sub(r"^'(?='*[-=+@])", "", field) for field in fields}


def markdown_cells() -> set[str]:
    rows = [line for line in written("table", "markdown").splitlines() if line.startswith("| ")]
    cells = {cell.strip() for row in rows for cell in re.findall(r"(?:\\.|[^|\\])+", row)}
    for cell in cells:
        assert not re.search(r"[`*_\[\]<>&~$]", re.sub(r"\\.", "", cell)), f"{cell} has markup"
    return {re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", cell) for cell in cells}


def main() -> None:
    symbols = {move["on"] for state in json.loads(written("states", "json"))["states"]
               for move in state["transitions"]}
    assert {"=", "--", "'</text><script>'", "数"} <= symbols, symbols
    by_graphviz = subprocess.check_output(["dot", "-Tsvg"], input=written("states", "dot").encode())
    for name, found in [("CSV", csv_fields()), ("Markdown", markdown_cells()), ("DOT", texts_in(by_graphviz)),
                        ("an automaton's SVG", texts_in(written("states", "svg"))),
                        ("a table's SVG", texts_in(written("table", "svg")))]:
        assert symbols <= found, f"{name} lacks {symbols - found}"
    print(f"{len(symbols)} symbols stay text")


if __name__ == "__main__":
    main()
