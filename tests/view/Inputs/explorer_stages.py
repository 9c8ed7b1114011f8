"""The explorer's views of the later stages."""

import platform
from typing import Any

from browser import Browser
from explorer import CROWDED, PROGRAM, assert_in_view, click_token, explore, go_right, in_view, step_until
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

# Only the rows in view are elements, so this asks the script.
ALL_ROWS = """['before', 'after'].map(side => pairsOf(picking.compiled.versions[versionIndex()])
    .filter(pair => pair[side]).map(pair => [pair[side].change, pair[side].line.text]))"""

# The registers of the third argument, and of the first value that lives across a call.
THIRD, PRESERVED = {"x86_64": ("%rdx", "%rbx"), "aarch64": ("x2", "x19")}[platform.machine()]


def check_linking(page: Browser) -> None:
    page.open(explore("program", PROGRAM), "#view=stages")
    assert page.texts("#source .lit") == ["b", "*", "c"]
    assert page.texts("#tokens .lit") == ["b identifier", "* punctuator", "c identifier"]
    assert "multiply * : int" in page.text("#tree .lit") and "add" not in page.text("#tree .lit")
    assert page.text("#ir .lit") == "t4 = b * c !nowrap"
    assert page.texts("#assembly .lit")[-1].startswith(("imul", "madd")) and "ret" not in page.text("#assembly .lit")
    assert f"{THIRD} c" in page.text("#places .lit")
    page.screenshot("explorer-stages")
    page.press("+")
    assert len(page.texts("#ir .lit")) == 2
    page.click("#ir .row:last-child")
    assert page.text("#source .lit") == "return a + b * c ;"
    tokens = page.driver.find_elements("css selector", "#source .row:nth-child(4) [data-at]")
    actions: Any = ActionChains
    actions(page.driver).drag_and_drop(tokens[3], tokens[1]).perform()
    assert page.text("#source .lit") == "a + b"
    page.click("#source .row:nth-child(10) .literal")
    assert page.text("#source .lit") == 'puts ( "é</script><img src=x>" )'
    assert "puts" in page.text("#assembly .lit")


def check_own_code(page: Browser) -> None:
    page.open(explore("index", "void f(int *a, long i, int b, int c) {\n    a[i] = b + c;\n}\n"), "#view=stages")
    click_token(page, 2, "+")
    assert page.texts("#ir .lit") == ["t5 = b + c !nowrap"]
    click_token(page, 2, "[")
    assert page.texts("#ir .lit") == ["t6 = i << 2", "t7 = a + t6 !inbounds"]


def check_views_follow_each_other(page: Browser) -> None:
    page.open(explore("program", PROGRAM))
    click_token(page, 9, "+=")
    page.press("2")
    assert page.text("#ir .row").startswith("function @main") and page.text("#source .next") == "+="
    click_token(page, 4, "+")
    page.press("1")
    assert page.text("#move") == 'Shift "+"'
    step_until(page, '"*" binary_expression')
    page.press("2")
    assert page.text("#ir .lit") == "t4 = b * c !nowrap"


def check_choosing_functions(page: Browser) -> None:
    page.open(explore("twins", "#define BOTH int one(void) { return 1; } int two(void) { return 2; }\nBOTH\n"),
              "#view=stages")
    page.find("#function").send_keys("t")
    page.wait(lambda: "return 2" in page.text("#ir"))
    assert "function two" in page.text("#tree") and "one" not in page.text("#tree") and "$2" in page.text("#assembly")
    assert page.run("return document.documentElement.dataset.theme") is None
    page.click("#ir .row:last-child")
    assert "return 2" in page.text("#ir")
    page.press("[")
    assert "return 1" in page.text("#ir")


def check_passes(page: Browser) -> None:
    page.open(explore("program", PROGRAM), "#view=passes&function=main")
    assert page.text("#versions [aria-current=true]") == "ssa" and "phi" in page.text("#changes .added")
    page.screenshot("explorer-passes")
    go_right(page)
    assert page.text("#versions [aria-current=true]") == "inline"
    assert "@f(" in page.text("#changes .removed") and "+ t" in page.text("#changes .added")
    page.press("4")
    assert "@f(" in page.text("#flow .removed text") and "+ t" in page.text("#flow .line.added text")
    assert len(page.texts("#flow .back")) == 1
    page.screenshot("explorer-flow")
    for name, source in (("program", PROGRAM), ("crowded", CROWDED)):
        page.open(explore(name, source), "#view=passes&function=main&pass=lower")
        for _ in page.texts("#versions button")[1:]:
            go_right(page)
            before, after = page.run("return window.eval(arguments[0])", ALL_ROWS)
            assert any(change for change, _ in before + after), page.text("#pass-summary")
            assert not {text for change, text in before if change == "removed"} & {
                text for change, text in after if change == "added"}


def check_registers(page: Browser) -> None:
    page.open(explore("program", PROGRAM), "#view=registers&function=main")
    assert PRESERVED in page.texts("#columns b") and "total" in page.text(".bar")
    page.press("[")
    assert page.text("#chart-note").startswith("of f:") and page.texts(".bar.lit")
    page.open(explore("crowded", CROWDED), "#view=registers")
    page.run("document.querySelector('#chart').scrollTop = 1000")
    page.settle()
    assert_in_view(page, "#spills", "#columns .error")
    labels = [text for text, seen in zip(page.texts(".bar.spilled span"), in_view(page, ".bar.spilled span")) if seen]
    assert len([text for text in labels if text.split()[0] in page.texts("#spills code")]) >= 5, labels
    page.screenshot("explorer-registers")
    page.press(Keys.RIGHT)
    assert page.texts("#source .lit")


def check_either_machine(page: Browser) -> None:
    for triple, name, multiply, register in [("x86_64", "x86-64", "imul", "%rbx"), ("aarch64", "AArch64", "madd", "x19")]:
        path = explore(triple, CROWDED.replace("    while (n--) {", "    while (n--) { crowd(p, n);"), lrcc=f"{triple}-linux-gnu-lrcc")
        page.open(path, "#view=stages")
        assert page.text("#assembly-note") == f"for {name}"
        assert multiply in page.run("return picking.compiled.code.assembly.text")
        page.screenshot(f"explorer-stages-{triple}")
        page.press("5")
        assert register in page.texts("#columns .label")
        spilled = page.texts("#columns .error")
        assert spilled and all(place.startswith("slot") for place in spilled), spilled
        page.screenshot(f"explorer-registers-{triple}")
