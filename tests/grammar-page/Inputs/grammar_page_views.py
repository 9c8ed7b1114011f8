"""Uses each view of the page but Parse, on the dragon book's grammars."""

from pathlib import Path
from typing import Any

from browser import LAPTOP, PHONE, Browser, browser
from grammar_pages import (DOWN, ENTER, HOME, LEFT, RIGHT, VIEWS, address, has, in_view, link, make_page, rows, same,
                           tab)
from selenium.webdriver.remote.command import Command

EXPRESSION = make_page("expression.txt")
AMBIGUOUS = make_page("ambiguous.txt")


def check_overview(page: Browser) -> None:
    page.open(make_page("assignment.txt"))
    same(page.texts(".classes h3"), ["✗ Not LL(1)", "✗ Not LR(0)", "✗ Not SLR(1)", "✓ LALR(1)", "✓ LR(1)"])
    has(page.text("[data-method=slr] p"), "state 2", "R → L", "FOLLOW(R)")
    page.screenshot("grammar-overview")
    link(page, "[data-method=slr]", "conflicts")
    has(page.text("h2"), "SLR(1): 1 shift/reduce")
    page.press("m")
    same(page.text("h2"), "LALR(1): no conflicts")
    page.press("1")
    link(page, ".examples", "id = id")
    same(page.text("[role=status]"), "Accepted.")


def check_rules(page: Browser) -> None:
    page.open(EXPRESSION, "#rules/E&method=slr")
    same(page.texts("svg text"), ["T", "+", "T"])
    link(page, ".rules", "1")
    same(rows(page, ".holders tr")[1:],
         [["E → • E + T", "0 4"], ["E → E • + T", "1 8"], ["E → E + • T", "6"], ["E → E + T •", "9"]])
    link(page, ".holders", "8")
    same(page.texts(".kernel td:nth-child(2)"), ["F → ( E • )", "E → E • + T"])


def check_sets(page: Browser) -> None:
    page.open(make_page("top-down.txt"), "#sets")
    same(rows(page, ".sets tr")[1:], [["E", "no", "( id", ") $"], ["E'", "yes", "+ ε", ") $"], ["T", "no", "( id", "+ ) $"],
                                      ["T'", "yes", "* ε", "+ ) $"], ["F", "no", "( id", "+ * ) $"]])
    page.press(HOME + RIGHT)
    same(page.texts("mark"), ["+ ε", "* ε", "( id"])
    page.click(".step")
    page.driver.refresh()
    has(page.text(".caption"), "FIRST, round 2")
    same([row for row in rows(page, ".sets tr")[1:] if row[2]], [["T", "( id", "T → F T'"]])


def point(page: Browser, kind: str, *paths: list[tuple[int, int]]) -> None:
    """Each path is that of one pointer, from where it is pressed to where it is let go."""
    def actions(path: list[tuple[int, int]]) -> list[dict[str, Any]]:
        first, *rest = [{"type": "pointerMove", "x": x, "y": y, "duration": 0} for x, y in path]
        return [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]

    page.driver.execute(Command.W3C_ACTIONS, {"actions": [
        {"type": "pointer", "id": f"{kind}{i}", "parameters": {"pointerType": kind}, "actions": actions(path)}
        for i, path in enumerate(paths)]})
    page.settle()


def check_automaton(page: Browser) -> None:
    def picture() -> list[int]:
        return list(page.run("const box = document.querySelector('#automaton svg').getBoundingClientRect();"
                             "return [box.x, box.y, box.width].map(Math.round)"))

    page.open(EXPRESSION, "#automaton&method=slr")
    assert all(in_view(page, f"[data-node='{state}']") for state in range(12))
    same((len(page.texts(".node")), len(page.texts(".edge"))), (12, 22))
    same(page.texts("[data-node='7'] .line"), ["T → T * • F", "F → • ( E )", "F → • id"])
    page.screenshot("grammar-automaton")
    x, y, width = picture()
    point(page, "mouse", [(600, 300), (620, 310), (650, 330)])
    page.press(LEFT)
    same(picture(), [x + 130, y + 30, width])
    page.press("+")
    assert picture()[2] > 1.3 * width
    page.click(".fit")
    point(page, "touch", [(500, 300), (450, 300), (400, 300)], [(700, 300), (750, 300), (800, 300)])
    assert 1.8 * width < picture()[2] < 2.2 * width
    page.press("0")
    page.click("[data-node='7'] .title")
    same((address(page), sorted(page.texts(".edge.lit"))), ("#automaton/7&method=slr", ["(", "*", "*", "F", "id"]))
    page.press("+++n")
    assert in_view(page, "[data-node='8']")
    page.press(ENTER)
    has(page.text("h2"), "State 8")


def check_states(page: Browser) -> None:
    page.open(make_page("pairs.txt"), "#states")
    page.press("/")
    page.press("36" + ENTER)
    same(rows(page, ".item-set tr"), [["2", "C → c • C", "c d $"], ["2", "C → • c C", "c d $"], ["3", "C → • d", "c d $"]])
    same(page.texts(".merges > div"), ["LR(1) state 3 2 C → c • C c d", "LR(1) state 6 2 C → c • C $"])
    page.screenshot("grammar-states")
    link(page, ".merges", "LR(1) state 6")
    same(page.texts(".moves td:last-child"), ["shift to state 6", "shift to state 7", "go to state 9"])
    page.press("/")
    page.press(DOWN + ENTER)
    same(address(page), "#states/7&method=lr1")


def check_table(page: Browser) -> None:
    page.open(AMBIGUOUS, "#table")
    same(page.texts("td.conflict"), ["s4/r1", "s5/r1", "s4/r2", "s5/r2"])
    same(page.texts(".rule-list .rows > *")[1:3], ["1 E → E + E", "2 E → E * E"])
    page.screenshot("grammar-table")
    link(page, ".grid", "s4/r2")
    same(page.texts(".conflict-card h3"), ["A shift/reduce conflict in state 8 on + *"])
    page.open(EXPRESSION, "#table&method=ll1")
    same(rows(page, "tbody tr")[0], ["E", "", "", "E → E + T E → T", "", "E → E + T E → T", ""])


def check_conflicts(page: Browser) -> None:
    page.open(AMBIGUOUS, "#conflicts")
    has(page.text("h2"), "4 shift/reduce and 0 reduce/reduce")
    has(page.texts(".conflict-card")[0], "is ambiguous", "The parser shifts.", "%left", "E + [ E • + E ]", "[ E + E ] • + E")
    page.screenshot("grammar-conflicts")
    link(page, ".conflict-card", "id + id + id")
    has(page.text("[role=status]"), "Accepted. It met a conflict once.")
    page.open(make_page("three-way.y"), "#conflicts")
    has(page.text("h2"), "1 shift/reduce and 1 reduce/reduce")
    same((page.texts("figcaption b"), len(page.texts("figure svg"))), (["Shift", "Reduce", "Reduce"], 3))
    page.open(make_page("starts.y"), "#conflicts")
    same(rows(page, ".settled tr")[1][:3], ["E → E '+' E •", "'+'", "reduce"])


def check_transform(page: Browser) -> None:
    page.open(EXPRESSION, "#transform")
    has(page.text("pre"), "E -> T E' E' -> + T E' | ε")
    link(page, ".choices", "Left-factor")
    has(page.text("#transform"), "There is nothing to change.")


def check_addresses(page: Browser) -> None:
    page.open(EXPRESSION)
    for place, message in {"states/999": "There is no state 999", "table/x": "There is no state x", "rule/7": "no rule 7",
                           "rules/Q": "no symbol called Q", "constructor": "no view called constructor",
                           "table&method=lr9": "no method called lr9", "states&method=ll1": "has no states"}.items():
        page.run("location.hash = arguments[0]", place)
        page.settle()
        has(page.text("#notice"), message)
    page.press("t")
    theme = page.run("return getComputedStyle(document.body).backgroundColor")
    page.driver.refresh()
    same(page.run("return getComputedStyle(document.body).backgroundColor"), theme)
    assert "theme=" in address(page)


def check_markup_stays_text(page: Browser) -> None:
    file, token = Path("<b>.txt").resolve(), "</script><i>&amp;"
    file.write_text(f"S -> S '{token}' S | S a | 'x&theme=dark'\n")
    page.open(make_page(str(file)))
    assert page.text("h1").endswith("<b>.txt")
    page.click(".facts .token:last-child")
    page.driver.refresh()
    has(page.text("h2 a"), "x&theme=dark")
    for view in VIEWS:
        tab(page, view)
        assert view == "parse" or token in page.text("main"), view
        same(page.run("return document.querySelectorAll('i, h1 b').length"), 0)


def check_phone(page: Browser) -> None:
    page.resize(*PHONE)
    page.open(AMBIGUOUS)
    for view in VIEWS:
        tab(page, view)
        assert page.run("return document.querySelector('header').offsetHeight") < 90
        assert page.run("return document.documentElement.scrollWidth") <= PHONE[0], view
        page.screenshot(f"grammar-phone-{view}")
    tab(page, "states")
    page.click("#states input")
    assert page.run("return document.querySelector('#states nav').offsetWidth") > 350
    link(page, "#states nav", "7  E → … + E •")
    assert in_view(page, ".kernel") and address(page) == "#states/7"
    page.resize(*LAPTOP)


with browser() as opened:
    for check in (check_overview, check_rules, check_sets, check_automaton, check_states, check_table, check_conflicts,
                  check_transform, check_addresses, check_markup_stays_text, check_phone):
        check(opened)
