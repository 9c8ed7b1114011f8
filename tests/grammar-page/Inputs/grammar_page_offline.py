"""The static page's own parser and tables must give what lrcc-grammar gives."""

import csv
import json
import random
from pathlib import Path

from browser import Browser, browser
from grammar_pages import make_page, same, tool

METHODS = ["ll1", "lr0", "slr", "lalr", "lr1"]
TYPED = {
    "expression.txt": ["", "ε", "id+id*id", "(id)", "id + * id", "id % id", "id $", "id $ +", "E + id", "idid", "é", "(\u00a0id∗id\t)"],
    "top-down.txt": ["id+id*id", "( id", "id id", "E'"],
    "ambiguous.txt": ["id * id + id", "id + id +"],
    "words.txt": ["ab", "abc", "a<=b", "a< =b", "if x then 42", "x1 1.5 \"s\\\"\" 'c'", "ifx", "\"open", "end if", "endif"],
    "circles.y": ["a", "", "a a"],
    "starts.y": ["id + long name", '"long name"', "LONG", "id $end + +", "id + id $end", "YY_PARSE_E id"],
}
C_SENTENCES = ["int x = 1 ;", "int NAME VARIABLE = NUMBER ;", "t TYPE *p;", 'int f(){return g("s",\'c\')+++1.5;}', "int @", "expression"]


def compare_parse(page: Browser, arguments: list[str], sentence: str) -> None:
    expected = json.loads(tool("parse", "--format=json", *arguments, "--", sentence).stdout)
    expected.pop("tree", None)  # the page grows it from the steps
    if "message" in expected:
        expected["message"] = expected["message"].split("\n")[0]
    got = json.loads(page.run("return JSON.stringify(parseOffline(arguments[0], grammar.start_rule))", sentence))
    same((arguments, sentence, got), (arguments, sentence, expected))


def compare_table(page: Browser, arguments: list[str]) -> None:
    headings, *rows = csv.reader(tool("table", "--format=csv", "--brief", *arguments).stdout.splitlines())
    got = page.run("""
        const table = theParsingTable();
        return range(1, table.heights.length).map(row => table.widths.map((_, column) => {
            const cell = table.cell(row, column);
            return isLl() && cell.classList.contains("conflict") ? cell.title.replaceAll("\\n", " / ") : cell.textContent;
        }));""")
    same((arguments, got), (arguments, [row for row in rows if len(row) == len(headings)]))


def random_grammar(seed: int) -> str:
    chance = random.Random(seed)
    sides = {left: [" ".join(chance.choices("SABxyz", k=chance.randrange(4))) or "ε" for _ in range(2)] for left in "SAB"}
    return "".join(f"{left} -> {' | '.join(rights)} | {token} {token}\n" for (left, rights), token in zip(sides.items(), "xyz"))


def check(page: Browser, file: str, sentences: list[str]) -> None:
    page.open(make_page(file))
    for method in METHODS + [""] * file.endswith(".y"):
        page.run("place.method = arguments[0]", method)
        arguments = [file] + [f"--method={method}"] * bool(method)
        compare_table(page, arguments)
        for sentence in sentences if method in ("ll1", "lalr", "") else sentences[:3]:
            compare_parse(page, arguments, sentence)


with browser() as opened:
    for name, typed in TYPED.items():
        check(opened, name, typed)
    for number in range(6):
        path = Path(f"random{number}.txt").resolve()
        path.write_text(random_grammar(number))
        check(opened, str(path), [" ".join(random.Random(number + i).choices("xyz", k=i)) for i in (2, 4, 0, 1, 3)])
    opened.open(make_page("starts.y", "--start=T"))
    compare_parse(opened, ["starts.y", "--start=T"], "id + id")
    opened.open(make_page())
    for text in C_SENTENCES:
        compare_parse(opened, [], text)
