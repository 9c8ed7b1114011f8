#!/usr/bin/env python3
"""Measures the time from a key in the playground's editor until the view has been painted.

Usage: playground_speed.py PAGE
"""

import statistics
import sys
from pathlib import Path
from urllib.parse import urlencode

from browser import Browser, browser

KEY_COUNT = 30

FUNCTION = """
static int count_NUMBER(const char *text, struct tally *tally) {
    int words = 0;
    for (size_t i = 0; i < strlen(text); i++) {
        if (isalpha(text[i]) && !isalpha(text[i + 1]))
            words += NUMBER;
        else if (text[i] == '\\n')
            tally->lines = abs(tally->lines * 3 - words) % 1000;
    }
    printf("%d words, %f\\n", words, sqrt(tally->lines));
    return words;
}
"""

PROGRAM = "".join([
    *(f"#include <{name}.h>\n" for name in ["ctype", "math", "stdio", "stdlib", "string"]),
    "\nstruct tally { int lines; };\n",
    *(FUNCTION.replace("NUMBER", str(number)) for number in range(15)),
    "\nint total(const char *text, struct tally *tally) {\n    return 0\n",
    *(f"        + count_{number}(text, tally)\n" for number in range(15)), "        + 1;\n}\n"])

# Each key adds a letter after `mark`, or takes it away again, so that the text stays correct.
ONE_KEY = """
    const [mark, letter, done] = arguments, space = currentWorkspace(), area = space.editor.area;
    const at = area.value.lastIndexOf(mark) + mark.length, start = performance.now();
    area.setSelectionRange(at, at + (letter ? 0 : 1));
    typeInto(area, letter);
    space.updating.then(() => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))));"""


def measure(page: Browser, title: str, fields: dict[str, str], mark: str, letter: str) -> None:
    page.open(Path(sys.argv[1]), "#" + urlencode(fields))
    page.wait(lambda: page.run("return document.querySelector('main[aria-busy=false]')"))
    times = [page.run_async(ONE_KEY, mark, letter * (1 - key % 2)) for key in range(KEY_COUNT)]
    assert not page.text(".messages"), page.text(".messages")
    print(f"{page.name:9}{title:42} first {times[0]:4.0f} ms, median {statistics.median(times):4.0f}, worst {max(times):4.0f}")


def main() -> None:
    with browser() as page:
        page.open(Path(sys.argv[1]))
        page.wait(lambda: page.run("return archive.size"))
        grammar = page.run("return examplesOf('grammar').at(-1).text")
        rules = grammar.count("->") + grammar.count("|")
        for level in "02":
            measure(page, f"{len(PROGRAM.splitlines())} lines of C, -O{level}", {"mode": "c", "level": level, "text": PROGRAM}, "+ 1", "2")
        measure(page, f"{rules} rules", {"mode": "grammar", "text": grammar}, "num", "s")
        measure(page, "a pattern", {"mode": "pattern", "text": "(a|b)*abb"}, "abb", "a")


if __name__ == "__main__":
    main()
