"""What the tests of the explorer share: making its pages, and looking at them."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

from browser import Browser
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

VARIABLES = [f"x{number}" for number in range(20)]
CROWDED = ("long crowd(long *p, int n) {\n"
           + "".join(f"    long {name} = p[{i}];\n" for i, name in enumerate(VARIABLES))
           + "    while (n--) {\n"
           + "".join(f"        {name} += {VARIABLES[i - 1]} * n;\n" for i, name in enumerate(VARIABLES))
           + f"    }}\n    return {' ^ '.join(VARIABLES)};\n}}\n")


def many_functions(count: int) -> str:
    return "#include <stdio.h>\n" + "".join(map(FUNCTION.format, range(count)))


def explore(name: str, source: str, status: int = 0, form: str = "text", lrcc: str = "lrcc") -> Path:
    (FOLDER / f"{name}.c").write_text(source)
    output = f"{name}.html" if form == "text" else f"{name}.json"
    command = [lrcc, "--explore", "-std=gnu23", f"--format={form}", f"{name}.c", "-o", output]
    result = subprocess.run(command, cwd=FOLDER, capture_output=True, check=False)
    assert result.returncode == status, result.stderr
    return FOLDER / output


def data_of(source: str, status: int = 0) -> Any:
    return json.loads(explore("typed", source, status, "json").read_text())


def step_until(page: Browser, words: str) -> None:
    page.run("""for (let i = 0; i < 200 && !document.querySelector('#move').innerText.includes(arguments[0]); i++)
                    document.querySelector('.step').click()""", words)
    assert words in page.text("#move"), words


def step_number(page: Browser) -> int:
    return int(page.text(".counter").split()[0])


def click_token(page: Browser, line: int, text: str) -> None:
    page.run("""const row = [...document.querySelectorAll('#source .number')]
                    .find(number => number.textContent == arguments[0]).parentElement;
                return [...row.querySelectorAll('[data-at]')].find(token => token.textContent === arguments[1])""",
             line, text).click()


def in_view(page: Browser, selector: str) -> list[bool]:
    """For each element, whether it is wholly in the window and in every pane around it."""
    return list(page.run("""return [...document.querySelectorAll(arguments[0])].map(element => {
        const box = element.getBoundingClientRect();
        const holds = outer => box.left >= outer.left - 1 && box.right <= outer.right + 1 &&
                               box.top >= outer.top - 1 && box.bottom <= outer.bottom + 1;
        for (let pane = element; (pane = pane.parentElement) !== document.body; )
            if (getComputedStyle(pane).overflowX !== 'visible' && !holds(pane.getBoundingClientRect())) return false;
        return box.width > 0 && holds({left: 0, top: 0, right: innerWidth, bottom: innerHeight});
    })""", selector))


def assert_in_view(page: Browser, *selectors: str) -> None:
    for selector in selectors:
        seen = in_view(page, selector)
        assert seen and all(seen), (selector, seen)


def reload(page: Browser) -> None:
    page.driver.refresh()
    page.wait(lambda: page.texts("#source .row"))


def go_right(page: Browser, count: int = 1) -> None:
    page.press(Keys.RIGHT * count)
