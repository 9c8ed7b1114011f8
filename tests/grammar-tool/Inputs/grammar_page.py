"""Uses the grammar's page in headless Chromium. Usage: grammar_page.py SMALL.html C.html"""

import sys
from pathlib import Path

from browser import Browser, browser

ENTER = "\ue007"


def follow(page: Browser, selector: str) -> None:
    page.click(selector)
    settle(page)


def settle(page: Browser) -> None:
    """The page answers a new address in a task of its own."""
    page.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")


def check_small(page: Browser, path: Path) -> None:
    page.open(path)
    assert page.text("h1").startswith("<b>.y"), page.text("h1")
    assert page.texts("svg text") == ["NUMBER", '"</script><i>"', "'+'", "e"], page.texts("svg text")
    assert "<b>.y:3" in page.text("main") and not page.texts("main i")

    follow(page, 'header a[href="#sets"]')
    assert page.texts("main td") == ["e", "no", 'NUMBER "</script><i>"', "$end '+'"], page.texts("main td")

    follow(page, 'header a[href="#conflicts"]')
    assert page.texts("figcaption") == ["Shifting", "Reducing by rule 1"]
    assert page.text("figure:nth-child(1) svg text") == "e e '+' e e • '+' e"
    assert page.text("figure:nth-child(2) svg text") == "e e e '+' e • '+' e"

    follow(page, "main h3 a.state")
    conflicted = page.text("main h2")
    assert "e → e '+' e • on $end '+'" in page.text("main table")
    follow(page, "svg a.state")
    assert page.texts("main td")[0] == "e → e '+' • e", page.texts("main td")
    page.driver.back()
    settle(page)
    assert page.text("main h2") == conflicted

    follow(page, 'header a[href="#table"]')
    assert len(page.texts("td.conflict")) == 1 and "acc" in page.texts("main td")

    follow(page, 'header a[href="#parse"]')
    page.press("NUMBER +")
    assert page.text("[role=status]") == "The sentence is not complete yet."
    assert page.texts(".next button") == ["NUMBER", '"</script><i>"']
    page.click(".next button")
    assert page.text("[role=status]") == "Accepted."
    assert page.text("svg text") == "e e NUMBER '+' e NUMBER"
    assert page.texts("main td:last-child")[-2:] == ["reduce e → e '+' e", "accept"]
    page.press(" NUMBER")
    assert page.text("[role=status]") == "Token 4, NUMBER, has no move."
    page.press("S")
    assert page.text("main .error") == "There is no token called NUMBERS."

    background = "return getComputedStyle(document.body).backgroundColor"
    before = page.run(background)
    page.click("#theme")
    assert page.run(background) != before


def check_c(page: Browser, path: Path) -> None:
    page.open(path, "#rules/1")
    page.press("/")
    page.press("jump_stat" + ENTER)
    settle(page)
    assert page.text("main h2") == "jump_statement"
    assert '"return"' in page.texts("svg text") and "grammar/c.y:" in page.text(".place")

    follow(page, "main a.state")
    assert "jump_statement •" in page.texts("main td")[0]
    assert '"while"' not in page.text(".lookaheads")
    page.click("button.more")
    assert '"while"' in page.text(".lookaheads")

    for view in ("rules", "sets", "states", "table", "conflicts", "parse"):
        follow(page, f'header a[href="#{view}"]')
        assert page.texts("header .current") and page.run("return !!document.querySelector('main td')"), view


with browser() as opened:
    check_small(opened, Path(sys.argv[1]))
    check_c(opened, Path(sys.argv[2]))
