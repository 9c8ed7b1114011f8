"""The explorer on a laptop, on a phone, inside a host, and with large programs."""

import json
import os
from collections.abc import Callable

from browser import LAPTOP, PHONE, Browser, Chromium
from explorer import (CROWDED, FOLDER, PROGRAM, assert_in_view, click_token, data_of, explore, go_right, many_functions,
                      step_number, step_until)

LOOP = "int f(int a) {\n    for (int index = 0; index < a * 1000; index++) ;\n}\n"

HOST = """<script>window.host = {text: "", readAddress() { return this.text; },
    writeAddress(text) { this.text = text; }};</script>"""


def check_whole_handle_in_view(page: Browser) -> None:
    for size in (LAPTOP, PHONE):
        page.resize(*size)
        page.open(explore("loop", LOOP))
        step_until(page, 'iteration_statement → "for"')
        assert len(page.texts("#stack .handle")) >= 7
        assert_in_view(page, "#stack .handle", "#move", "#reason", "#source .number")
        assert page.run("return document.documentElement.scrollWidth") == size[0]
        if size == LAPTOP:
            assert_in_view(page, "#source .row")
    page.screenshot("explorer-phone-handle")


def check_phone_without_keys(page: Browser) -> None:
    page.resize(*PHONE)
    page.open(explore("program", PROGRAM))
    click_token(page, 4, "*")
    page.click(".quiz-toggle")
    page.click("[data-answer=reduce]")
    assert_in_view(page, "#tabs button", ".stepper button", ".verdict", ".score", ".why-not", "#reason")
    page.screenshot("explorer-phone-quiz")
    page.click("[data-show=grammar]")
    assert page.text("#grammar .lit").count("%left") == 2 and not page.texts("#forest")
    page.click("[data-tab=stages]")
    page.click("#more")
    assert len(page.texts("#ir .lit")) == 2
    page.click("#less")
    page.screenshot("explorer-phone-stages")
    page.click("[data-show=assembly]")
    assert "imul" in page.text("#assembly .lit")
    page.click("[data-tab=passes]")
    assert page.texts("#changes .changed")[:2] and not page.texts(".pair")
    page.screenshot("explorer-phone-passes")
    page.open(explore("crowded", CROWDED), "#view=registers")
    assert_in_view(page, "#spills", "#columns b:first-child")
    page.screenshot("explorer-phone-registers")


def check_touch(page: Browser) -> None:
    """Only Chromium turns a driver's touches into taps."""
    if not isinstance(page, Chromium):
        return
    page.resize(*PHONE)
    page.open(explore("program", PROGRAM), "#view=stages")
    for selector in ("#source .row:nth-child(4) .keyword", "#more"):
        point = page.run("const {x, y} = arguments[0].getBoundingClientRect(); return {x: x + 9, y: y + 7}",
                         page.find(selector))
        for kind, points in (("touchStart", [point]), ("touchEnd", [])):
            page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    page.wait(lambda: page.text("#source .lit") == "{ return a + b * c ; }")


def open_in_host(page: Browser) -> None:
    whole = explore("program", PROGRAM).read_text()
    (FOLDER / "hosted.html").write_text(whole[:whole.index('<script id="data"')].replace("<body>", "<body>" + HOST))
    page.resize(850, 670)
    page.open(FOLDER / "hosted.html")


def show(page: Browser, source: str, status: int = 0) -> None:
    page.run("showData(JSON.parse(arguments[0]))", json.dumps(data_of(source, status)))


def check_host(page: Browser) -> None:
    open_in_host(page)
    page.press("2n1")
    show(page, PROGRAM)
    assert not page.texts("h1, .theme")
    click_token(page, 4, "*")
    assert page.run("return [host.text, location.hash]") == [f"step={step_number(page)}", ""]
    page.screenshot("explorer-hosted")
    longer = PROGRAM.replace("typedef", "int more; typedef")
    show(page, longer)
    assert page.text("#move") == 'Shift "*"'
    page.press("2")
    show(page, PROGRAM.replace("return a", "return ) a"), 1)
    assert page.texts("#messages button")
    show(page, PROGRAM.replace("b * c", "b / c"))
    assert page.text("#ir .lit").startswith("t4 = b /") and not page.texts("#messages button")
    page.screenshot("explorer-hosted-stages")
    page.run("host.text = 'view=flow&function=main'; addressChanged()")
    assert "@puts" in page.text("#flow text")


def seconds(page: Browser, work: Callable[[], object]) -> float:
    """In processor time, so that a busy machine fails no test. Only Chromium tells that."""
    def painted() -> None:
        work()
        page.settle()

    if isinstance(page, Chromium):
        return page.processor_time(painted)
    painted()
    return 0


def report(page: Browser, figures: str) -> None:
    if isinstance(page, Chromium):
        print(figures)


def check_speed_of_typing(page: Browser) -> None:
    open_in_host(page)
    page.run("window.typed = arguments[0]", explore("typed", many_functions(20), form="json").read_text())
    for view in ("parse", "stages", "passes", "flow", "registers"):
        page.run("host.text = 'step=2000&view=' + arguments[0]; showData(JSON.parse(typed))", view)
        each = sum(seconds(page, lambda: page.run("showData(JSON.parse(typed))")) for _ in range(5)) / 5
        report(page, f"200 lines: new data in {view} takes {1000 * each:.0f} ms")
        assert each < 0.1


def check_speed_of_stepping(page: Browser) -> None:
    start = os.times()
    large = explore("large", many_functions(100))
    making = sum(os.times()[2:4]) - sum(start[2:4])
    page.open(large, "#step=15000")
    stepping = seconds(page, lambda: go_right(page, 30)) / 30
    report(page, f"1,000 lines: the page takes {making:.2f} s, and a step {1000 * stepping:.1f} ms")
    assert making < 1 and stepping < 0.05 and step_number(page) >= 15030


def check_long_function(page: Browser) -> None:
    cases = "".join(f"    case {i}: p[{i}] = p[n] * {i} + p[{i + 1}]; break;\n" for i in range(1500))
    page.open(explore("long", f"void f(int *p, int n) {{\n    switch (n) {{\n{cases}    }}\n}}\n"))
    for keys in ("2", "n", "3", "4", "5", "1"):
        assert seconds(page, lambda: page.press(keys)) < 0.5, keys
        assert page.run("return document.querySelectorAll('*').length") < 6000
