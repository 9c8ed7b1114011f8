"""Tables in Markdown, and putting them into a page."""

import re
from collections.abc import Sequence
from pathlib import Path


def amount(value: float) -> str:
    return f"{value:,.{int(value < 100)}f}"


def markdown_table(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first row is the heading. The columns after those of text are set to the right."""
    widths = [max(3, *map(len, column)) for column in zip(*rows)]
    rule = ["-" * (width - 1) + ("-" if index < text_columns else ":")
            for index, width in enumerate(widths)]
    lines = [" | ".join(cell.ljust(width) if index < text_columns else cell.rjust(width)
                        for index, (cell, width) in enumerate(zip(row, widths)))
             for row in [rows[0], rule, *rows[1:]]]
    return "".join(f"| {line} |\n" for line in lines)


def show_table(table: str, page: Path | None) -> None:
    """Prints a table. In the page, it takes the place of the one that has the same first cell."""
    print(table, flush=True)
    if page:
        title = re.escape(table.split("|")[1].strip())
        page.write_text(re.sub(rf"(?m)^\| {title} +\|.*\n(?:\|.*\n)*", lambda _: table,
                               page.read_text(), count=1))
