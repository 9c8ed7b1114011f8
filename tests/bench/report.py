"""What is measured, and how the tables show it."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import geometric_mean

from builds import Build
from markdown import amount, markdown_table
from programs import Program

USUAL_COMPILERS = "tcc,gcc -O0,gcc -O2,clang -O0,clang -O2,lrcc -O0,lrcc -O1,lrcc -O2"

# By program, then by compiler. A build that failed has no entry.
Figures = dict[str, dict[str, float]]


@dataclass(frozen=True)
class Ratio:
    baseline: str
    word: str  # a "speed" is the baseline's figure over the compiler's; all else is the reverse

    def of(self, row: dict[str, float], compiler: str) -> float | None:
        if compiler not in row or self.baseline not in row:
            return None
        ratio = row[compiler] / row[self.baseline]
        return 1 / ratio if self.word == "speed" else ratio


@dataclass(frozen=True)
class Measure:
    title: str
    unit: float
    take: Callable[[Build], list[float]]  # gives parts, whose best values are added up
    is_timed: bool
    ratios: list[Ratio]


MEASURES = {
    "compile": Measure("Compile time, ms", 1e-3, Build.compile_seconds, True,
                       [Ratio("tcc", "time"), Ratio("gcc -O2", "speed")]),
    "memory": Measure("Compiler's peak memory, MiB", 1 << 20, Build.peak_bytes, False,
                      [Ratio("gcc -O2", "memory")]),
    "size": Measure("Code size, KiB", 1 << 10, Build.code_bytes, False,
                    [Ratio("gcc -O2", "size"), Ratio("gcc -Os", "size")]),
    "run": Measure("Run time, ms", 1e-3, Build.run_seconds, True, [Ratio("gcc -O2", "speed")]),
}


def cell(measure: Measure, ratio: Ratio, row: dict[str, float], compiler: str) -> str:
    """The baseline's cell has its figure, and each other cell a ratio to that."""
    if compiler not in row:
        return "failed"
    if compiler == ratio.baseline:
        return amount(row[compiler] / measure.unit)
    relative = ratio.of(row, compiler)
    return "-" if relative is None else f"{relative:.2f}"


def mean_cell(ratio: Ratio, rows: list[dict[str, float]], compiler: str) -> str:
    values = [value for row in rows if (value := ratio.of(row, compiler)) is not None]
    return f"{geometric_mean(values):.2f}" if len(values) == len(rows) else "-"


def mean_rows(title: str, ratios: list[Ratio], rows: list[dict[str, float]],
              compilers: list[str]) -> list[list[str]]:
    return [[f"{title}: mean {ratio.word}, {ratio.baseline} = 1",
             *(mean_cell(ratio, rows, compiler) for compiler in compilers)] for ratio in ratios]


def table(measure: Measure, figures: Figures, programs: list[Program], compilers: list[str],
          is_brief: bool) -> str:
    """In Markdown, with geometric means after each group. A brief one has only those."""
    ratios = [ratio for ratio in measure.ratios if ratio.baseline in compilers]
    ratios = ratios or [Ratio(compilers[0], measure.ratios[0].word)]
    rows = [[f"{measure.title} ({ratios[0].word}, {ratios[0].baseline} = 1)", *compilers]]
    for group in dict.fromkeys(program.group for program in programs):
        members = {each.name: figures[each.name] for each in programs if each.group == group}
        if not is_brief:
            rows += [[name, *(cell(measure, ratios[0], row, compiler) for compiler in compilers)]
                     for name, row in members.items()]
        rows += mean_rows(group, ratios, list(members.values()), compilers)
    return markdown_table(rows)
