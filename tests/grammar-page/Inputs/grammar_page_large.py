"""Uses the pages of large grammars. Given a grammar's file and a sentence, it only times that one's page."""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from browser import Browser, Chromium, browser
from grammar_pages import (ENTER, VIEWS, address, explosive_grammar, has, in_view, link, make_page, same, scroll, tab)

MOST_SECONDS, MOST_ELEMENTS = 0.2, 12000


def check_quick(page: Browser, what: str, work: Callable[[], None]) -> None:
    """Only Chromium tells its processor time, which a busy machine does not stretch."""
    if isinstance(page, Chromium):
        seconds = page.processor_time(work)
        print(f"{what}: {seconds * 1000:.0f} ms")
        assert seconds < MOST_SECONDS, what
    else:
        work()
    assert page.run("return document.querySelectorAll('*').length") < MOST_ELEMENTS, what


def check_speed(page: Browser, path: Path, sentence: str) -> None:
    def type_last_letter() -> None:
        page.press(sentence[-1])
        page.settle()

    page.open(path, f"#rules&sentence={sentence[:-1]}")
    for view in VIEWS:
        check_quick(page, view, partial(tab, page, view))
    tab(page, "parse")
    page.find("#sentence").send_keys("")
    check_quick(page, "a key", type_last_letter)
    assert in_view(page, "[role=status] strong") and in_view(page, "#move")


def check_search(page: Browser, path: Path) -> None:
    for query, name in {"if": '"if"', "IF": '"if"', "expression": "expression", "jump_st": "jump_statement"}.items():
        page.open(path)
        page.press("/")
        page.press(query + ENTER)
        same(page.text("h2 a"), name)
    assert '"return"' in page.texts("svg text") and "grammar/c.y:" in page.text(".source")


def check_scrolling(page: Browser, path: Path) -> None:
    page.open(path, "#rules")
    for top in (600, 1200, 1800):
        scroll(page, "#rules .flow", 0, top)
    page.run("[...document.querySelectorAll('#rules .flow .number')].find(a => a.getBoundingClientRect().top > 200).id = 'far'")
    position = "return document.querySelector('#rules .flow').scrollTop"
    top = page.run(position)
    assert top > 1000
    page.click("#far")
    has(page.text("h2"), "Rule ")
    page.driver.back()
    page.wait(lambda: address(page) == "#rules")
    page.settle()
    same(page.run(position), top)

    page.open(path, "#table/500")
    assert in_view(page, "tr.lit th") and page.text("tr.lit th") == "500"
    scroll(page, "#table .grid", 5000, 9000)
    assert in_view(page, "thead tr:last-child th:nth-child(6)") and in_view(page, "tbody tr:nth-child(9) th")
    assert "500" not in page.texts("tbody th") and "$end" not in page.texts("thead th")


def check_c_tree(page: Browser, path: Path) -> None:
    page.open(path, "#parse/int x = 1 ;")
    has(page.text("[role=status]"), "Accepted.", 'Read x as "identifier" VARIABLE.')
    while page.texts(".forest :is(.pile, .closed)"):
        page.run("document.querySelector('.forest [role=button]').focus()")
        page.press(ENTER)
    has(page.text(".forest title, .forest g").replace(" ", ""), "cast_expression", "postfix_expression")


def check_limits(page: Browser, path: Path) -> None:
    page.open(path, "#automaton")
    has(page.text("#notice"), "at most 300 are drawn")
    link(page, "#notice", "States")
    page.press("mm")
    has(page.text("#notice"), "--method=lr0")

    file = Path("explosive.txt").resolve()
    file.write_text(explosive_grammar(16))
    page.open(make_page(str(file)), "#table")
    has(page.text("#notice"), "automaton has more than")
    tab(page, "sets")
    assert page.texts(".sets td")


def check_large_drawing(page: Browser) -> None:
    """Only the text in view is laid out."""
    def items() -> list[str]:
        return list(page.run("return [...document.querySelectorAll('.line')]"
                             ".filter(e => getComputedStyle(e).display !== 'none').map(e => e.textContent)"))

    file = Path("levels.txt").resolve()
    file.write_text("".join(f"E{i} -> E{i} o{i} E{i + 1} | E{i + 1}\n" for i in range(24)) + "E24 -> ( E0 ) | id\n")
    page.open(make_page(str(file), "--method=slr"))
    check_quick(page, "50 rules drawn", partial(tab, page, "automaton"))
    same(items(), [])
    page.press("nn")
    assert "E0 → E0 • o0 E1" in items() and len(items()) < 400


def keyword_grammar() -> str:
    """As in SQL, any of hundreds of keywords can be a name."""
    keywords = [f"K{i}" for i in range(400)]
    file = Path("keywords.txt").resolve()
    file.write_text(f"S -> {' | '.join(f'{word} N {word} E' for word in keywords[:150])}\n"
                    f"E -> E + N | N\nN -> {' | '.join(keywords)}\n")
    return str(file)


with browser() as opened:
    if sys.argv[1:]:
        check_speed(opened, make_page(str(Path(sys.argv[1]).resolve())), sys.argv[2])
    else:
        c_page = make_page()
        check_speed(opened, c_page, "int f(int x){" + "x=x*(x+1);" * 10 + "}")
        check_speed(opened, make_page(keyword_grammar()), "K1 K2 K1 K3 +")
        check_large_drawing(opened)
        for check in (check_search, check_scrolling, check_c_tree, check_limits):
            check(opened, c_page)
