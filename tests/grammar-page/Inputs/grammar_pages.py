"""What the tests of the grammar's page share. Each runs in a scratch folder of its own."""

import subprocess
from pathlib import Path

from browser import Browser

INPUTS = Path(__file__).parent
ENTER, ESCAPE, END, HOME, LEFT, RIGHT, DOWN = "\ue007\ue00c\ue010\ue011\ue012\ue014\ue015"
VIEWS = ["overview", "rules", "sets", "automaton", "states", "table", "conflicts", "parse", "transform"]


def tool(*arguments: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(["lrcc-grammar", *arguments], capture_output=True, text=True, cwd=INPUTS, check=False)


def make_page(*arguments: str) -> Path:
    made = tool("page", *arguments)
    assert made.returncode == 0, made.stderr
    path = Path(f"page{len(list(Path().glob('page*.html')))}.html")
    path.write_text(made.stdout)
    return path


def same(got: object, expected: object) -> None:
    assert got == expected, f"\n     got: {got!r}\nexpected: {expected!r}"


def has(text: str, *parts: str) -> None:
    for part in parts:
        assert part in text, f"{part!r} is not in {text!r}"


def tab(page: Browser, view: str) -> None:
    page.click(f"#tabs [data-view={view}]")
    page.settle()


def address(page: Browser) -> str:
    return str(page.run("return location.hash"))


def in_view(page: Browser, selector: str) -> bool:
    """Whether the element is what shows at its own middle."""
    return bool(page.run("""
        const element = [...document.querySelectorAll(arguments[0])].find(e => e.checkVisibility());
        const box = element.getClientRects()[0];
        return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2));""", selector))


def scroll(page: Browser, selector: str, left: int, top: int) -> None:
    page.run("document.querySelector(arguments[0]).scrollTo(arguments[1], arguments[2])", selector, left, top)
    page.settle()
    page.settle()


def rows(page: Browser, selector: str) -> list[list[str]]:
    """The texts of the cells in each row."""
    found = page.run("return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
                     ".map(row => [...row.cells].map(cell => cell.innerText))", selector)
    return [[" ".join(cell.split()) for cell in row] for row in found]


def link(page: Browser, scope: str, text: str) -> None:
    """Clicks the first link or button that says `text`."""
    found = page.run("return [...document.querySelectorAll(arguments[0] + ' :is(a, button)')]"
                     ".find(e => e.checkVisibility() && e.textContent === arguments[1])", scope, text)
    assert found, f"nothing in {scope} says {text}"
    found.click()
    page.settle()


def explosive_grammar(size: int) -> str:
    """Ukkonen's grammar, whose LR(0) automaton has more than 2**size states."""
    each = range(size)
    return "S -> " + " | ".join(f"A{i}" for i in each) + "\n" + "".join(
        f"A{i} -> " + " | ".join(f"a{j} A{i}" for j in each if j != i) + f" | a{i} B{i} | b{i}\n"
        f"B{i} -> " + " | ".join(f"a{j} B{i}" for j in each) + f" | b{i}\n" for i in each)
