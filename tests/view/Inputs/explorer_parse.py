"""The explorer's Parse view: steps, reasons, the quiz, errors and the address."""

import shutil
from pathlib import Path
from xml.etree import ElementTree

from browser import Browser
from explorer import (FOLDER, PROGRAM, assert_in_view, click_token, explore, go_right, reload, step_number,
                      step_until)
from selenium.webdriver.common.keys import Keys


def check_source(page: Browser) -> None:
    page.open(explore("program", PROGRAM))
    shown = page.run("return [...document.querySelectorAll('#source .row')]"
                     ".map(row => row.textContent.slice(row.firstChild.textContent.length))")
    assert shown == PROGRAM.splitlines(), shown
    assert page.run("return document.scripts.length + document.images.length") == 3


def check_stepping(page: Browser) -> None:
    assert page.text("#move") == "Reduce translation_unit → ε"
    go_right(page)
    assert page.text("#move") == 'Shift "typedef"' and page.text("#source .next") == "typedef"
    page.press("n" + Keys.RIGHT)
    assert "T is a type" in page.text("#reason")
    page.press("n")
    step_until(page, 'binary_expression "*" binary_expression')
    assert page.texts("#stack .handle .words") == page.texts("#source .lit") == ["b", "*", "c"]
    assert "EXPR_MULTIPLY" in page.text("#grammar .lit")
    assert {"b", "*", "c"} <= set(page.texts("#forest text"))
    before = page.text("main")
    page.press(Keys.RIGHT + Keys.LEFT)
    assert page.text("main") == before
    page.screenshot("explorer-parse")
    boxes = len(page.texts("#forest g"))
    page.click("#forest .closed rect:last-of-type")
    assert len(page.texts("#forest g")) > boxes
    page.press(Keys.END)
    assert page.text("#move") == "Accept"


def check_folding(page: Browser) -> None:
    page.press(Keys.HOME + Keys.RIGHT * 3)
    assert page.text("#move") == 'Shift "int"'
    page.press("f" + Keys.LEFT)
    assert page.text("#move") == "Reduce untyped_specifiers → modifier"
    page.press("f")


def check_space_plays_after_any_click(page: Browser) -> None:
    for control in (".rewind", "#fold", "#fold", ".step", "[data-tab=parse]"):
        page.click(control)
        page.press(Keys.SPACE)
        assert page.text(".play") == "Pause", control
        page.press(Keys.SPACE)
    start = step_number(page)
    page.click(".play")
    page.wait(lambda: step_number(page) > start)
    page.press(Keys.SPACE)
    assert page.text(".play") == "Play"
    page.find(".rewind").send_keys(Keys.SPACE)  # a button that the keyboard has reached keeps Space
    assert step_number(page) == 1 and page.text(".play") == "Play"


def check_address(page: Browser) -> None:
    page.open(explore("program", PROGRAM), "#step=5")
    assert page.text("#move") == "Reduce untyped_specifiers → modifier"  # a folded step
    page.press("nn" + Keys.RIGHT + "t")
    for keys in ("", "q", "2+", "]3" + Keys.RIGHT, "5"):
        page.press(keys or "f")
        place = "#action, #stack, #source .lit, #picked, #pass-summary, #chart-note, [aria-current=true], [aria-pressed=true]"
        shown = page.texts(place)
        reload(page)
        assert page.texts(place) == shown and page.run("return document.documentElement.dataset.theme") == "dark", keys
    page.driver.back()
    page.wait(lambda: page.texts("#changes"))
    page.run("location.hash = 'step=57'")
    page.wait(lambda: page.texts(".counter") and step_number(page) == 57)
    for nonsense in ("step=-5&view=constructor&pane=%22]", "step=99999&view=flow&pick=99999&level=99&tree=x&function=g"):
        page.open(FOLDER / "program.html", "#" + nonsense)
        assert page.texts("#move, #flow .block")


def check_held_key(page: Browser) -> None:
    """A browser complains of a page that changes its address too often."""
    page.open(FOLDER / "program.html", "#fold=no")
    page.run("for (let i = 0; i < 300; i++) document.querySelector('.step').click()")
    page.wait(lambda: page.run("return location.hash") == "#step=301&fold=no")


def check_precedence(page: Browser) -> None:
    page.open(explore("operators", "int f(int a) {\n  a + a * a;\n  a * a + a;\n  a - a + a;\n"
                                   "  if (a) if (a) a; else a;\n}\n"))
    click_token(page, 2, "*")
    assert '"*" has a higher precedence than the complete rule\'s "+"' in page.text("#reason")
    assert [item.split("→")[1].replace("binary_expression", "E") for item in page.texts("#items .lit")] == [
        ' E • "*" E', ' E "+" E •']
    assert [line.split("%left")[1] for line in page.texts("#grammar .lit")[:2]] == [' "+" "-";', ' "*" "/" "%";']
    assert_in_view(page, "#items .lit", "#grammar .lit:nth-child(-n + 2 of .lit) .number")
    page.screenshot("explorer-precedence")
    click_token(page, 3, "+")
    assert "precedence" not in page.text("#reason") and "cannot follow" in page.text("#reason")
    page.press(Keys.LEFT)
    assert 'the complete rule\'s "*" has a higher precedence than "+"' in page.text("#reason")
    click_token(page, 4, "+")
    page.press(Keys.LEFT)
    assert "the same precedence" in page.text("#reason") and "%left says to reduce" in page.text("#reason")
    click_token(page, 5, "else")
    assert '"else" has a higher precedence' in page.text("#reason") and page.text("#grammar .lit").count("%precedence") == 2
    page.run("document.querySelector('#grammar').scrollTop = 0")
    page.wait(lambda: "The grammar of C" in page.text("#grammar"))


def check_reasons_against_report(page: Browser) -> None:
    """What is said of each shift and reduction, in a file with every construct, is so in Bison's report."""
    report = ElementTree.parse(Path(shutil.which("lrcc") or "").parent.parent / "grammar/c.xml")
    states = report.findall("automaton/state")
    rights = [[symbol.text for symbol in rule.findall("rhs/symbol")] for rule in report.findall("grammar/rules/rule")]
    page.open(explore("every", (Path(__file__).parent / "every-construct.c").read_text()))
    claims = page.run("return window.eval(arguments[0])", """stackTops.map((_, index) => stepAt(index))
        .filter(({move}) => move === 'shift' || move === 'reduce')
        .map(step => [step.state, step.next.symbol, step.move, html('p', whyNotOtherwise(step)).textContent])""")
    assert len(claims) > 1000
    for state, token, move, reason in {tuple(claim) for claim in claims}:
        items = [(rights[int(item.attrib["rule-number"])][int(item.attrib["dot"]):], item)
                 for item in states[state].iter("item")]
        complete = [item for rest, item in items if not rest]
        settled = [each.attrib["type"] for each in states[state].iter("resolution") if each.attrib["symbol"] == token]
        if "precedence" in reason:
            assert settled == [move]
        elif "cannot be shifted" in reason:
            assert all(rest[:1] != [token] for rest, _ in items)
        elif "cannot follow" in reason:
            assert complete and not settled and token not in [each.text for item in complete for each in item.iter("symbol")]
        else:
            assert "no handle" in reason and not complete


def check_quiz(page: Browser) -> None:
    page.open(explore("quiz", "int x = 1 + 2 * 3;\n"))
    page.press(Keys.RIGHT + "q" + Keys.RIGHT)
    assert step_number(page) == 2 and "Shift or reduce?" in page.text(".quiz") and page.text(".score") == "0 of 0 right"
    assert not page.texts(".lit, .handle, .marked") and not any(page.texts("#move, #reason"))
    page.press("s")
    assert page.text(".verdict") == "✓ Right" and page.text(".score") == "1 of 1 right"
    page.press(Keys.RIGHT + "s")
    assert page.text(".verdict") == "✗ Not shift" and page.text("#move").startswith("Reduce")
    assert 'has • before "identifier", so it cannot be shifted' in page.text(".why-not")
    for token, why in (("*", "higher precedence"), ("2", "has • at its end"), ("+", '"+" cannot follow')):
        click_token(page, 1, token)
        page.click("[data-answer=reduce]")
        assert why in page.text(".why-not"), token
    page.click(".quiz-toggle")
    page.click(".quiz-toggle")
    page.press(Keys.END)
    assert page.text(".final") == "Final score: 1 of 5 right"


def check_syntax_errors(page: Browser) -> None:
    page.open(explore("broken", "int f(int a) {\n    return (a + 1;\n}\nint g(void) {\n    return 1;\n", 1))
    first = step_number(page)
    assert page.text("#source .next") == ";" and "stuck" in page.text("#reason") and '")"' in page.texts("#reason mark")
    assert page.texts("#messages button")[0].startswith("Line 2: error: expected ')'")
    go_right(page)
    assert page.text("#move") == "Pop expression"
    page.press("e")
    second = step_number(page)
    assert page.texts("#reason mark") == ['"}"'] and "the end of the file" in page.text("#reason")
    assert "ATOMIC" not in page.text("main") and "$end" not in page.text("main")
    assert_in_view(page, "#reason")
    page.screenshot("explorer-error")
    for index, step in ((0, first), (-1, second)):
        page.driver.find_elements("css selector", "#messages .error")[index].click()
        assert step_number(page) == step
    page.press(Keys.END + "2345")
    assert "has an error" in page.text("#chart")
    page.open(explore("empty", ""))
    page.press(Keys.END + "np2" + Keys.RIGHT + "]+n3451")
    assert page.text("#move") == "Accept"


def check_other_messages(page: Browser) -> None:
    (FOLDER / "faulty.h").write_text("\n#error in a header\n")
    page.open(explore("directives", 'int a;\n\n#warning here\n#include "faulty.h"\nint b;\n#include <lost.h>\n', 1))
    places = [message.split(":")[0] for message in page.texts("#messages button")]
    assert places == ["Line 3", "faulty.h, line 2", "Line 6"], places
    page.click("#messages button:nth-child(2)")
    assert page.texts("#source .has-error")[0] == "2#error in a header" and page.text("#source .has-warning") == "3#warning here"
    page.open(explore("lost", "#include <lost.h>\nint a;\n", 1))
    page.press(Keys.END)
    assert page.text("#move") == "Abort" and "lost.h" in page.text("#reason")


def check_theme_and_keys(page: Browser) -> None:
    paper = "return getComputedStyle(document.body).backgroundColor"
    light = page.run(paper)
    page.press("t?")
    assert page.run(paper) != light and "Play or pause" in page.text("dialog")
