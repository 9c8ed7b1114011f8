#!/usr/bin/env python3
"""Drives the playground by mouse, touch and keyboard, at a laptop's size and at a phone's.

Usage: playground_page.py PAGE [TEST...]
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import urlencode

from browser import LAPTOP, PHONE, Browser, browser
from selenium.webdriver import ActionChains, Keys

SHOWN = "main:not([hidden])"
POINTERS = "S -> L = R | R\nL -> * R | id\nR -> L\n"


class Playground:
    def __init__(self, page: Browser, file: Path, size: tuple[int, int]) -> None:
        self.page, self.file, self.size = page, file, size

    def wait(self) -> None:
        """Until the view has caught up with the editor."""
        self.page.settle()
        self.page.wait(lambda: self.page.run(
            "return !location.hash.includes('mode=') && !runner.queue.length && document.querySelector(arguments[0])",
            SHOWN + "[aria-busy=false]"))
        self.page.settle()

    def start(self, **fields: str) -> None:
        """As on a first visit."""
        self.page.open(self.file)
        self.wait()
        self.page.run("localStorage.clear(); sessionStorage.clear()")
        self.page.open(self.file, "#" + urlencode(fields))
        self.wait()

    def click(self, selector: str) -> None:
        self.page.click(selector)
        self.wait()

    def press(self, keys: str) -> None:
        self.page.press(keys)
        self.wait()

    def choose(self, menu: str, title: str) -> None:
        options = self.page.driver.find_elements("css selector", f"{menu} option")
        next(each for each in options if each.text == title).click()
        self.wait()

    def replace_text(self, text: str) -> None:
        """As pasting would."""
        self.page.run("const area = document.querySelector(arguments[0]); area.select(); typeInto(area, arguments[1])",
                      SHOWN + " textarea", text)
        self.wait()

    @property
    def text(self) -> str:
        return str(self.page.run("return document.querySelector(arguments[0]).value", SHOWN + " textarea"))

    @property
    def messages(self) -> str:
        return self.page.text(".messages")

    @contextmanager
    def view(self) -> Iterator[Browser]:
        with self.page.inside(SHOWN + " iframe"):
            yield self.page
        self.wait()

    def seen(self, selector: str) -> list[str]:
        with self.view() as view:
            return view.texts(selector)

    def click_in_view(self, selector: str, keys: str = "") -> None:
        with self.view() as view:
            view.click(selector)
            if keys:
                view.press(keys)

    def picture(self, name: str) -> None:
        assert self.page.run("return document.documentElement.scrollWidth") <= self.size[0]
        self.page.screenshot(f"playground-{name}-{self.size[0]}")


def test_grammar(it: Playground) -> None:
    it.start()
    assert it.text.startswith("E -> E + T")
    assert it.seen(".classes .yes h3") == ["✓ SLR(1)", "✓ LALR(1)", "✓ LR(1)"]
    it.picture("grammar")
    it.replace_text("")
    it.press(POINTERS)
    assert it.seen(".classes .yes h3") == ["✓ LALR(1)", "✓ LR(1)"]
    it.click_in_view("#tabs [data-view=automaton]")
    assert len(it.seen(".picture .node")) == 10
    it.picture("automaton")

    # A mistake leaves the view as it was, and its message leads to it. The focus stays in the editor.
    it.click(SHOWN + " textarea")
    it.press(Keys.CONTROL + Keys.END + Keys.NULL + "é → x → y")
    assert it.messages.startswith("4:7: error:") and it.page.texts(".gutter .error") == ["4"]
    assert len(it.seen(".picture .node")) == 10
    it.click(".messages button")
    it.press("|")
    assert it.text.endswith("é → x | y") and "error" not in it.messages

    it.replace_text("%{\n#include <stdio.h>\n%}\n%%\ne : 'a' { $$ = 1; } ;\n")
    assert "a file for Bison, which the playground lacks" in it.messages
    it.replace_text("S -> '<img src=x onerror=alert(1)>' | '</script>'")
    assert "</script>" in " ".join(it.seen(".picture")) and not it.page.run("return frames[0].document.images.length")


def test_pattern(it: Playground) -> None:
    it.start()
    it.click("#show-pattern")
    assert it.seen("figcaption small") == ["11 states", "5 states", "4 states"]
    it.click_in_view("#string", "aabb")
    assert it.seen("#said strong")[0].startswith("✓") and it.seen("#dfa .node.lit") == ["E"]
    it.picture("pattern")
    it.click_in_view("#string", Keys.ENTER)
    it.click_in_view(".stepper .back")
    assert it.seen("#nfa .node.lit") == list("1245679") and it.seen("#dfa .node.lit") == ["D"]

    it.click_in_view("#tabs [data-view=subsets]")
    it.click_in_view(".quiz-toggle")
    assert it.seen("#said .headline") == ["ε-closure(move(A, a)) = ?"] and len(it.seen("#working tr")) == 2
    it.click_in_view("#said", "n" + Keys.RIGHT + "o")
    assert it.seen(".quiz .score") == ["1 of 2 right"]
    assert it.seen("#said .headline") == ["ε-closure(move(A, b)) = ε-closure({5}) = {1, 2, 4, 5, 6, 7} = C"]
    it.picture("subsets")
    it.click_in_view("#tabs [data-view=minimizing]")
    assert it.seen("#working tr:last-child .group") == ["{A, C}", "{B}", "{D}", "{E}"]
    it.picture("minimizing")

    it.replace_text("a(b")
    assert it.messages.startswith("1:")
    it.press(")" + Keys.ENTER)
    assert it.text == "a(b)" and it.seen("#minimal small") == ["3 states"]


def test_c(it: Playground) -> None:
    it.start(mode="c", text="#include <stdio.h>\nint f(void) { int n = 6; return n * 7; }\n", place="view=stages")
    if it.size == PHONE:
        it.click_in_view("[data-show=assembly]")
    assert "$42" in it.seen("#assembly")[0]
    it.picture("c")
    it.choose("#machine", "AArch64")
    assert "w0, #42" in it.seen("#assembly")[0] and it.seen("#assembly-note") == ["for AArch64"]
    it.picture("aarch64")
    it.choose("#machine", "x86-64")
    it.choose("#level", "-O0")
    assert "$42" not in it.seen("#assembly")[0]
    it.replace_text("/* é */ #include <curses.h>\n")
    assert it.messages.startswith("1:19: fatal error:") and "curses.h" in it.messages
    it.click(".messages button")
    assert it.page.run("return document.activeElement.selectionStart") == 17


def test_keyboard(it: Playground) -> None:
    def focus() -> str:
        return str(it.page.run("return document.activeElement.ariaLabel ?? document.activeElement.id"))

    def keys(text: str) -> None:
        chains: Any = ActionChains
        chains(it.page.driver).send_keys(text).perform()
        it.wait()

    it.start(mode="c", text="")
    it.page.run("byId('about').focus()")
    keys(Keys.TAB)
    assert focus() == "C"
    keys(Keys.TAB)  # just passing through
    assert focus() == "Size of the editor" and it.text == ""
    before = it.page.find(SHOWN + " .editor").rect
    keys(Keys.RIGHT)
    after = it.page.find(SHOWN + " .editor").rect
    assert round(after["width"] + after["height"] - before["width"] - before["height"]) == 40

    it.press(Keys.SHIFT + Keys.TAB)
    keys("int f() {" + Keys.ENTER + "return" + Keys.TAB + "1;" + Keys.ENTER)
    it.press(Keys.SHIFT + Keys.TAB)
    keys("}")
    assert it.text == "int f() {\n    return  1;\n}" and it.page.text(SHOWN + " .gutter") == "1 2 3"
    keys(Keys.ESCAPE + Keys.TAB)
    assert focus() == "Size of the editor"

    it.page.run("byId('open').focus()")
    keys(Keys.ENTER)
    keys(Keys.TAB + Keys.ENTER)
    assert it.text.startswith("int sum(int n)")


def test_touch(it: Playground) -> None:
    def tap(selector: str) -> None:
        """Only Chromium turns a driver's touches into taps."""
        box = it.page.find(selector).rect
        if it.page.name != "chromium":
            it.page.click(selector)
        else:
            for kind, points in ("touchStart", [{"x": box["x"] + 9, "y": box["y"] + 9}]), ("touchEnd", []):
                it.page.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        it.wait()

    it.start(mode="grammar", text=" | a S")
    it.page.run("currentWorkspace().editor.area.focus()")
    it.press("S ")
    tap(SHOWN + " .hint button:nth-child(1)")
    tap(SHOWN + " .hint button:nth-child(3)")
    assert it.text == "S →ε | a S" and not it.messages
    tap("#show-editor")
    assert not it.page.texts(".editor") and it.page.find(SHOWN + " iframe").rect["width"] == it.size[0]


def test_links_and_reloads(it: Playground) -> None:
    it.start()
    it.replace_text(POINTERS + "# " + "é😀 " * 100)
    theirs = it.text
    it.click_in_view("#tabs [data-view=table]")
    it.click("#link")
    it.page.wait(lambda: it.page.texts("dialog"))
    link = it.page.run("return document.querySelector('dialog input').value")
    assert "gzip=" in link

    it.start()
    it.replace_text("S -> mine")
    it.page.driver.refresh()
    it.wait()
    assert it.text == "S -> mine"
    it.page.run("location.href = arguments[0]", link)
    it.page.wait(lambda: it.text == theirs)
    it.wait()
    assert it.seen("#tabs [aria-current=true]") == ["Table"]
    it.click("#notice p button")
    assert it.text == "S -> mine" and it.seen("#tabs [aria-current=true]") == ["Overview"]

    # A link is opened once, and what it pushed aside is still there after a reload.
    it.page.open(it.file, "#" + link.partition("#")[2])
    it.wait()
    it.replace_text("S -> later")
    it.page.driver.refresh()
    it.wait()
    assert it.text == "S -> later" and it.seen("#tabs [aria-current=true]") == ["Table"]
    it.click("#open")
    assert it.page.texts(".drafts pre") == ["S -> later", "S -> mine"]
    it.picture("examples")
    it.click(".drafts button:last-child")

    it.page.open(it.file, "#" + link.partition("#")[2][:-9])
    it.wait()
    assert "damaged" in it.page.text("#notice") and it.text == "S -> mine"
    it.page.run("""const event = new Event("paste"); event.clipboardData = {getData: () => arguments[0]};
        currentWorkspace().editor.area.dispatchEvent(event)""", "file:///elsewhere.html#mode=pattern&text=ab%2a")
    it.page.wait(lambda: it.text == "ab*")

    it.click("#top .theme")
    it.page.driver.refresh()
    it.wait()
    with it.view() as view:
        assert view.run("return document.documentElement.dataset.theme") == "dark"
    it.picture("dark")


def test_files(it: Playground) -> None:
    it.start()
    with TemporaryDirectory() as folder:
        for name, contents in [("a.txt", "S → ε\r\n".encode("utf-16")), ("b.txt", b"S -> \xe9"), ("c.c", b"\xef\xbb\xbfint c;\r")]:
            Path(folder, name).write_bytes(contents)
            it.click("#open")
            it.page.find("dialog [type=file]").send_keys(f"{folder}/{name}")
            it.page.wait(lambda: {"a.txt": it.text == "S → ε\n", "b.txt": "b.txt is not text in UTF-8" in it.page.text("#notice"),
                                  "c.c": it.text == "int c;\n"}[name])


def test_quiz(it: Playground) -> None:
    it.start(mode="grammar", text="S -> a S | ε")
    it.click("#quiz")
    assert it.page.texts(".choices [aria-pressed]") == ["LL(1)", "LR(0)", "SLR(1)", "LALR(1)", "LR(1)"]
    for choice in 2, 3, 4, 5:
        it.click(f".choices button:nth-child({choice})")
    it.click(".choices .main")
    assert it.page.texts(".slip") == ["Missing: LL(1)", "Wrongly chosen: LR(0)"] and len(it.page.texts(".reasons p")) == 5
    it.picture("quiz")
    for _ in "FIRST", "FOLLOW":
        it.press(Keys.ENTER)
        for choice in [1, 2] if "FIRST(S)" in it.page.text("dialog h3") else [2]:
            it.click(f".choices button:nth-child({choice})")
        it.click(".choices .main")
    assert it.page.text("dialog .score") == "2 of 3 right"
    it.click("dialog .another")
    assert it.page.text("dialog .grammar") != it.text == "S -> a S | ε"
    it.press(Keys.ESCAPE)

    # The view's own quiz, on the parser's moves, runs the parser through the playground.
    it.start(mode="grammar", text=POINTERS, place="parse/id = id&step=1")
    it.click_in_view(".quiz-toggle")
    it.click_in_view("[data-answer=shift]")
    assert it.seen(".quiz .score") == ["1 of 1 right"]
    it.picture("parse")


def test_handouts(it: Playground) -> None:
    it.start(mode="grammar", text=POINTERS, place="table&method=slr")
    it.click("#download")
    assert "\\begin{document}" in it.page.text(".preview")
    it.choose("dialog label:nth-child(1) select", "The automaton")
    it.choose("dialog label:nth-child(3) select", "SVG")
    it.page.wait(lambda: it.page.run("return document.querySelector('.preview img').naturalWidth"))
    it.picture("download")
    it.choose("dialog label:nth-child(1) select", "The table")
    it.choose("dialog label:nth-child(3) select", "CSV")
    it.click("dialog a.main")
    saved = it.page.downloads / "table.csv"
    it.page.wait(lambda: saved.exists() and saved.stat().st_size)
    table = saved.read_text("utf-8-sig")
    saved.unlink()
    assert "s6/r5" in table
    it.click("dialog header button")

    it.click("#check")
    it.click("dialog .blanks")
    it.click("dialog .mark")
    assert "state 0" in it.page.text("dialog .verdict .error")
    for answer, verdict in (table, "accept"), (table.replace("s6/r5", "s6"), "error"):
        it.page.run("const area = document.querySelector('dialog textarea'); area.select(); typeInto(area, arguments[0])", answer)
        it.click("dialog .mark")
        assert it.page.text(f"dialog .verdict .{verdict}")
    it.picture("check")


def test_every_handout(it: Playground) -> None:
    """Each format that is offered is one that the command writes."""
    it.start()
    refused = it.page.run_async("""(async () => {
        const refused = [];
        for (const [name, space] of workspaces)
          for (const handout of HANDOUTS[name])
            for (const format of handout.formats ?? [""]) {
              const { output, errors } = await makeHandout(space, handout, "slr", format);
              if (!output || errors) refused.push([handout.title, format, errors]);
            }
        arguments[0](refused);
    })()""")
    assert not refused, refused
    for mode in "grammar", "pattern", "c":
        it.click(f"#show-{mode}")
        for number, title in enumerate(it.page.run("return examplesOf(arguments[0]).map(each => each.title)", mode), 1):
            it.click("#open")
            it.click(f".examples button:nth-child({number})")
            assert ("error" in it.messages) == ("mistakes" in title), (title, it.messages)


def test_limits(it: Playground) -> None:
    doubling = "#define M0\n" + "".join(f"#define M{n + 1} M{n} M{n}\n" for n in range(22)) + "M22\n" * 20000
    it.start(mode="c", text="")
    for text, message in [
        ("char a[600000000] = {[599999999] = 1};", "out of memory"),
        ("int f(int x) { return " + "x+" * 90000 + "x; }", "nests too deeply"),
        ("#define A 1,1,1,1,1,1,1,1\n#define B A,A,A,A,A,A,A,A\n#define C B,B,B,B,B,B,B,B\nint a[] = {" + "C," * 400 + "};", "limit of 16 MB"),
        (doubling, "limit of 5 seconds"),
        (" " * 200001, "limit of 200000 characters"),
    ]:
        it.replace_text(text)
        assert message in it.messages, (message, it.messages)
        it.replace_text("int fine = oops;")
        assert it.messages.startswith("1:12: error:")

    # The page takes keys while a command runs, and that command then makes way.
    it.page.run("const area = document.activeElement; area.select(); typeInto(area, arguments[0])", doubling)
    it.press(Keys.CONTROL + "a" + Keys.NULL + "int x")
    assert it.messages.startswith("1:6: error:")

    it.start(mode="pattern", text="(a|b)*a" + "(a|b)" * 30)
    assert "error" in it.messages and "seconds" not in it.messages


AT_BOTH_SIZES = [test_grammar, test_pattern, test_c, test_keyboard, test_touch, test_links_and_reloads, test_quiz, test_handouts]
AT_ONE_SIZE = [test_files, test_every_handout, test_limits]


def main() -> None:
    file, names = Path(sys.argv[1]), sys.argv[2:]
    assert file.stat().st_size < 5_000_000
    with browser() as page:
        for size, tests in (LAPTOP, AT_BOTH_SIZES + AT_ONE_SIZE), (PHONE, AT_BOTH_SIZES):
            page.resize(*size)
            for test in tests:
                if test.__name__ in names or not names:
                    print(f"{page.name}, {size[0]} by {size[1]}: {test.__name__}", flush=True)
                    test(Playground(page, file, size))


if __name__ == "__main__":
    main()
