"""Uses the pages of `lrcc --explore` as a student would, mostly from the keyboard.

Usage: page.py FOLDER
"""

import os
import subprocess
import sys
import time
from pathlib import Path

from browser import Browser, browser
from selenium.webdriver.common.keys import Keys

FOLDER = Path(sys.argv[1])

PROGRAM = """\
#include <stdio.h>
typedef int T; /* é </script><script>console.error("ran")</script> <!-- */
T f(T a, T b, T c) {
    return a + b * c;
}
int main(void) {
    int total = 0;
    for (int i = 0; i < getchar(); i++)
        total += f(i, 2, 3);
    puts("é</script><img src=x>"); return to\\
tal;
}
"""

FUNCTION = """\
int f{0}(int *items, int count) {{
    int total = {0};
    for (int i = 0; i < count; i++) {{
        if (items[i] % 3 == 0)
            total += items[i] * 2;
        else
            total -= printf("%d", i);
    }}
    return total;
}}
"""


def explore(name: str, source: str, status: int = 0) -> Path:
    path = FOLDER / f"{name}.c"
    path.write_text(source)
    page = path.with_suffix(".html")
    assert subprocess.run(["lrcc", "--explore", path, "-o", page], check=False).returncode == status
    return page


def step_until(page: Browser, words: str) -> None:
    for _ in range(40):
        if words in page.text("#move"):
            return
        page.press(Keys.RIGHT)
    raise AssertionError(words)


def check_source(page: Browser) -> None:
    shown = page.run("return [...document.querySelectorAll('#source .row')]"
                     ".map(row => row.textContent.slice(row.firstChild.textContent.length))")
    assert shown == PROGRAM.splitlines(), shown
    assert page.run("return document.scripts.length + document.images.length") == 2


def check_stepping(page: Browser) -> None:
    assert page.text("#move") == "Reduce translation_unit → ε"
    page.press(Keys.RIGHT)
    assert page.text("#move") == 'Shift "typedef"' and page.text("#source .next") == "typedef"
    page.press("n" + Keys.RIGHT)
    assert "T is a type" in page.text("#reason")
    page.press("n")
    step_until(page, 'Shift "*"')
    assert page.texts("#stack .words")[-3:] == ["a", "+", "b"]
    assert '• "*"' in page.text("#items .lit")
    step_until(page, 'binary_expression "*" binary_expression')
    assert page.texts("#stack .handle .words") == page.texts("#source .lit") == ["b", "*", "c"]
    assert "EXPR_MULTIPLY" in page.text("#grammar .lit")
    assert {"b", "*", "c"} <= set(page.texts("#forest text"))
    before = page.text("main")
    page.press(Keys.RIGHT + Keys.LEFT)
    assert page.text("main") == before
    page.press(Keys.END)
    assert page.text("#move") == "Accept"


def check_folding(page: Browser) -> None:
    page.press(Keys.HOME + Keys.RIGHT * 3)
    assert page.text("#move") == 'Shift "int"'
    page.press("f" + Keys.LEFT)
    assert page.text("#move") == "Reduce untyped_specifiers → modifier"
    page.press("f")


def check_playing(page: Browser) -> None:
    page.press(Keys.HOME + Keys.SPACE)
    deadline = time.monotonic() + 30
    while page.text("#counter").startswith("1 "):
        assert time.monotonic() < deadline
    page.press(Keys.SPACE)
    assert page.text("#play") == "Play"


def check_quiz(page: Browser) -> None:
    page.press(Keys.HOME + Keys.RIGHT + "q" + Keys.RIGHT)
    assert page.text("#counter").startswith("2 ") and page.text("#move") == "Shift or reduce?"
    assert not page.texts(".lit, .handle")
    page.press("s")
    assert page.text("#verdict") == "✓ Right1 of 1 right"
    page.press(Keys.RIGHT + "s")
    assert page.text("#verdict") == "✗ Not shift1 of 2 right" and page.text("#move").startswith("Reduce")
    page.press("q")


def check_linking(page: Browser) -> None:
    page.press("2")
    assert page.texts("#source .lit") == ["b", "*", "c"]
    assert page.texts("#tokens .lit") == ["b identifier", "* punctuator", "c identifier"]
    assert "multiply * : int" in page.text("#tree .lit") and "add" not in page.text("#tree .lit")
    assert page.text("#ir .lit") == "t4 = b * c !nowrap"
    assert "imul" in page.text("#assembly .lit") and "ret" not in page.text("#assembly .lit")
    assert "%rdx" in page.text("#places .lit")
    page.press("+")
    assert len(page.texts("#ir .lit")) == 2
    page.click("#ir .row:last-child")
    assert page.text("#source .lit") == "return a + b * c ;"
    page.click("#source .row:nth-child(10) .literal")
    assert page.text("#source .lit") == 'puts ( "é</script><img src=x>" )'
    assert "puts" in page.text("#assembly .lit")


def check_back_end(page: Browser) -> None:
    page.press("3")
    assert page.text("#versions [aria-current=true]") == "ssa"
    assert "phi" in page.text("#after .added")
    page.press(Keys.RIGHT)
    assert page.text("#versions [aria-current=true]") == "inline"
    assert "@f(" in page.text("#before .removed") and "+ t" in page.text("#after .added")
    page.press("4" + Keys.LEFT * 2)
    assert len(page.texts("#flow .back")) == 1 and "@puts" in page.text("#flow .lit")
    page.press("5")
    assert "%rbx" in page.texts("#chart .columns b") and page.texts("#chart .bar")
    page.press("[")
    assert page.text("#chart-note").startswith("of f:") and page.texts("#chart .bar.lit")


def check_theme(page: Browser) -> None:
    paper = "return getComputedStyle(document.body).backgroundColor"
    assert page.run(paper) == "rgb(255, 255, 255)"
    page.press("t?")
    assert page.run(paper) != "rgb(255, 255, 255)" and "Play or pause" in page.text("#keys")


def check_errors(page: Browser) -> None:
    page.open(explore("broken", "int f(int a) {\n    return (a + 1;\n}\nint g(void) {\n", 1))
    assert page.text("#source .next") == ";"
    assert "stuck" in page.text("#reason") and '")"' in page.text("#reason code")
    assert page.texts("#messages li")[0].startswith("Line 2: error: expected ')'")
    page.press(Keys.RIGHT)
    assert page.text("#move") == "Pop expression"
    page.press("e")
    assert "$end" in page.text("#reason")
    page.press(Keys.END + "2345")
    assert "has an error" in page.text("#chart")
    page.open(explore("empty", ""))
    page.press(Keys.END + "np2" + Keys.RIGHT + "]+n345")


def check_speed(page: Browser) -> None:
    """In processor time, so that a busy machine does not fail this."""
    start = os.times()
    large = explore("large", "#include <stdio.h>\n" + "".join(map(FUNCTION.format, range(100))))
    making = sum(os.times()[2:4]) - sum(start[2:4])
    page.open(large, "#step=15000")
    stepping = page.processor_time(lambda: page.press(Keys.RIGHT * 30)) / 30
    print(f"1,000 lines: the page takes {making:.2f} s, and a step {1000 * stepping:.1f} ms")
    assert making < 1 and stepping < 0.05 and int(page.text("#counter").split()[0]) >= 15030


with browser() as chromium:
    chromium.open(explore("program", PROGRAM))
    for check in (check_source, check_stepping, check_folding, check_playing, check_quiz,
                  check_linking, check_back_end, check_theme, check_errors, check_speed):
        check(chromium)
