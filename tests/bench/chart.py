#!/usr/bin/python3
"""Draws compile speed against code speed, from the figures that `bench.py --json` saved.

Each compiler is one point: its geometric means over the unseen programs, with gcc -O2 as 1.
"""

import argparse
import json
import sys
from pathlib import Path
from statistics import geometric_mean

# Debian's Matplotlib has no type annotations.
from matplotlib import rc_context  # type: ignore[import]
from matplotlib.figure import Figure  # type: ignore[import]

from options import words
from programs import UNSEEN_GROUP, read_group
from report import USUAL_COMPILERS, Figures

BASELINE = "gcc -O2"
OURS, PEERS = "#c2410c", "#475569"

# Text stays text, and the same figures give the same file.
SETTINGS = {"svg.fonttype": "none", "svg.hashsalt": "lrcc", "font.size": 11,
            "font.sans-serif": ["DejaVu Sans", "Helvetica", "Arial"]}

# Neighbours' labels go on different sides. The rest go above their points.
BELOW = {"clang -O0", "gcc -O2", "lrcc -O1"}


def mean_speeds(figures: Figures) -> dict[str, float]:
    """Of the usual compilers that built every program."""
    rows = [figures[program] for program in read_group(UNSEEN_GROUP)]
    return {name: geometric_mean(row[BASELINE] / row[name] for row in rows)
            for name in words(USUAL_COMPILERS) if all(name in row for row in rows)}


def draw(compiling: dict[str, float], running: dict[str, float], path: Path) -> None:
    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, speed in compiling.items():
        is_ours = name.startswith("lrcc")
        colour = OURS if is_ours else PEERS
        axes.plot(speed, running[name], "o" if is_ours else "s", color=colour, markersize=8)
        axes.annotate(name, (speed, running[name]), (0, -18 if name in BELOW else 10),
                      textcoords="offset points", ha="center", color=colour,
                      weight="bold" if is_ours else "normal")
    axes.set(xscale="log", xlabel=f"Compile speed, {BASELINE} = 1 (logarithmic)",
             ylabel=f"Speed of the code, {BASELINE} = 1",
             xlim=(min(compiling.values()) / 1.5, max(compiling.values()) * 1.6),
             ylim=(0, max(running.values()) * 1.15))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.get_major_locator().set_params(subs=(1, 2, 5))
    axes.minorticks_off()
    axes.grid(color="#e2e8f0")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="the JSON file")
    parser.add_argument("chart", type=Path, help="the file to draw, such as docs/speed.svg")
    options = parser.parse_args()
    results = json.loads(options.figures.read_text())
    try:
        speeds = mean_speeds(results["compile"]), mean_speeds(results["run"])
    except KeyError as missing:
        sys.exit(f"error: {options.figures} has no figures for {missing}")
    with rc_context(SETTINGS):
        draw(*speeds, options.chart)


if __name__ == "__main__":
    main()
