"""What bench.py --aarch64 compares, and its table. The programs run under QEMU."""

from dataclasses import dataclass

from builds import AARCH64
from markdown import markdown_table
from programs import Program
from report import MEASURES, Figures, Ratio, cell, mean_cell

GCC = f"{AARCH64}-gcc -O2"
LRCC = f"lrcc --target={AARCH64}"

# Emulation is slow, so fewer rounds are made.
ENOUGH_SECONDS = 5


@dataclass(frozen=True)
class Column:
    title: str
    measure: str
    compiler: str
    ratio: Ratio


COLUMNS = [
    Column("Compile time, -O0", "compile", f"{LRCC} -O0", Ratio("lrcc -O0", "time")),
    Column("Compile time, -O2", "compile", f"{LRCC} -O2", Ratio("lrcc -O2", "time")),
    Column("Code size", "size", f"{LRCC} -O2", Ratio(GCC, "size")),
    Column("Emulated speed", "run", f"{LRCC} -O2", Ratio(GCC, "speed")),
]

# By measure.
COMPILERS = {measure: [name for column in COLUMNS if column.measure == measure
                       for name in (column.ratio.baseline, column.compiler)]
             for measure in dict.fromkeys(column.measure for column in COLUMNS)}


def table(results: dict[str, Figures], programs: list[Program]) -> str:
    """`results` is by measure. Geometric means follow each group, and all together."""
    columns = [column for column in COLUMNS if column.measure in results]

    def program_row(name: str) -> list[str]:
        return [name, *(cell(MEASURES[each.measure], each.ratio, results[each.measure][name],
                             each.compiler) for each in columns)]

    def mean_row(title: str, names: list[str]) -> list[str]:
        return [f"{title}: mean", *(mean_cell(each.ratio, [results[each.measure][name]
                                                           for name in names], each.compiler)
                                    for each in columns)]

    rows = [["AArch64", *(column.title for column in columns)]]
    for group in dict.fromkeys(program.group for program in programs):
        names = [program.name for program in programs if program.group == group]
        rows += [*map(program_row, names), mean_row(group, names)]
    return markdown_table([*rows, mean_row("all", [program.name for program in programs])])
