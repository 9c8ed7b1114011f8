"""Uses the Parse view."""

from browser import LAPTOP, PHONE, Browser, browser
from grammar_pages import END, ENTER, HOME, LEFT, RIGHT, address, has, in_view, link, make_page, same, tab

EXPRESSION = make_page("expression.txt", "--method=slr")
TOP_DOWN = make_page("top-down.txt", "--method=ll1")


def verdict(page: Browser) -> str:
    return page.text("[role=status]")


def tree(page: Browser) -> str:
    """Its boxes, each after its children."""
    return page.text(".forest text")


def check_lr_steps(page: Browser) -> None:
    """Figure 4.38 of the dragon book."""
    page.open(EXPRESSION)
    tab(page, "parse")
    page.press("id*id+id")
    same((verdict(page), tree(page)), ("Accepted.", "id F T * id F T E + id F T E"))
    page.press(ENTER)
    page.press(RIGHT * 6)
    same((page.text("#stack li"), page.text("#input li"), page.text(".headline")), ("0 T 2 * 7 F 10", "+ id $", "Reduce by T → T * F"))
    same((tree(page), page.text(".forest .marked text")), ("id F T * id F", "T * F"))
    same((page.text("tr.lit th"), page.text("thead .lit"), page.text("td.lit")), ("10", "+", "r3"))
    page.screenshot("grammar-parse")
    page.click("[data-pane=automaton]")
    assert in_view(page, "#parse .node.lit[data-node='10']")
    same(sorted(page.texts(".edge.lit")), ["*", "F", "T"])
    page.click("[data-pane=items]")
    same(page.text(".items .lit"), "3 T → T * F •")
    page.click("[data-pane=trace]")
    page.click("#parse .back")
    same((tree(page), page.text(".trace .lit")), ("id F T * id", "0 T 2 * 7 id 5 + id $ reduce F → id"))
    page.click(".trace .rows > :nth-child(2)")
    same(address(page), "#parse/id*id%2Bid&step=2&pane=trace")

    tab(page, "table")
    tab(page, "parse")
    same(page.text(".trace .lit"), "0 id 5 * id + id $ reduce F → id")
    tab(page, "sets")
    page.driver.refresh()
    tab(page, "parse")
    same(page.run("return document.getElementById('sentence').value"), "id*id+id")


def check_ll_steps(page: Browser) -> None:
    """Figure 4.21."""
    page.open(TOP_DOWN, "#parse/id+id*id")
    page.press(HOME + RIGHT * 4)
    same((page.text("#stack li"), page.text("td.lit"), tree(page)), ("T' E' $", "T' → ε", "id F T' T E' E"))
    has(page.text(".reason"), "+ is in FOLLOW(T')")
    page.press(RIGHT)
    same(tree(page), "id F ε T' T E' E")
    page.screenshot("grammar-parse-ll")
    page.press(LEFT * 4)
    same(tree(page), "T E' E")


def check_verdicts(page: Browser) -> None:
    page.open(EXPRESSION, "#parse/id + * id")
    same(verdict(page), "Token 3, *, has no move in state 6. Expected: ( id")
    page.open(EXPRESSION, "#parse/id % id")
    has(verdict(page), "has no symbol called %")
    page.open(EXPRESSION, "#parse/(id")
    same(page.texts(".offers button"), ["+", "*", ")"])
    link(page, ".offers", ")")
    same(verdict(page), "Accepted.")

    page.open(make_page("ambiguous.txt"), "#parse/id*id+id")
    link(page, "[role=status]", "It met a conflict once.")
    same(page.text("td.lit.conflict"), "s4/r2")
    has(page.text(".reason"), "a conflict")
    page.open(make_page("circles.y"), "#parse/a")
    has(verdict(page), "going in circles")
    page.open(EXPRESSION, "#parse/id&method=ll1")
    has(verdict(page), "going in circles")

    starts = make_page("starts.y")
    page.open(starts, "#parse/id $end + +")
    has(verdict(page), "can only come last")
    page.open(starts, "#parse/id + long name")
    same((verdict(page), tree(page)), ("Accepted.", "id T E '+' \"long name\" T E E"))
    page.click("#start option[value=T]")
    has(verdict(page), "Token 2, '+', has no move")
    page.open(starts, "#parse/id&start=T")
    same((verdict(page), tree(page)), ("Accepted.", "id T"))


def check_quiz(page: Browser) -> None:
    page.open(EXPRESSION, "#parse/id*id")
    page.click(".quiz-toggle")
    page.press(RIGHT)
    same((page.text("#stack li"), page.text("#move"), page.text("td.lit")), ("0", "", ""))
    page.press("r")
    has(page.text(".quiz"), "✗ Not reduce", "0 of 1 right", "No item of state 0 has its dot at the end")
    page.press(RIGHT + "s")
    has(page.text(".why-not"), "No item of state 5 has its dot before *")
    page.press(RIGHT + "r" + RIGHT)
    page.click("[data-answer=reduce]")
    has(page.text(".why-not"), "E → T is reduced only on + ) $", "The next token is *")
    page.press(END)
    has(page.text(".final"), "1 of 4 right")

    page.open(TOP_DOWN, "#parse/id&step=5")
    page.press("qa")
    same(page.text(".why-not"), "That rule is chosen only on *, and the next token is $.")
    page.press(RIGHT + "b")
    has(page.text(".quiz"), "✓ Right", "1 of 2 right")


def check_play(page: Browser) -> None:
    page.open(EXPRESSION, "#parse/id")
    page.click("#parse .stepper option:last-child")
    page.click("#parse .rewind")
    page.press(" ")
    page.wait(lambda: page.text(".headline") == "Accept")


def check_phone(page: Browser) -> None:
    page.resize(*PHONE)
    page.open(EXPRESSION, "#parse/id*id+id&step=6")
    page.click("#parse .step")
    for part in ("[role=status]", "#stack .handle", "#input .lookahead", ".reason", ".forest .marked"):
        assert in_view(page, part), part
    page.click(".quiz-toggle")
    page.click("[data-answer=shift]")
    assert in_view(page, ".why-not")
    page.screenshot("grammar-phone-quiz")
    page.resize(*LAPTOP)


with browser() as opened:
    for check in (check_lr_steps, check_ll_steps, check_verdicts, check_quiz, check_play, check_phone):
        check(opened)
