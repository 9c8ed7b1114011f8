"""The options that bench.py, loops.py and modes.py share."""

import argparse
import os
from pathlib import Path

from programs import HERE


def words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",")]


def new_parser(description: str, rounds: int) -> argparse.ArgumentParser:
    build = HERE.parents[1] / "build"
    parser = argparse.ArgumentParser(description=description,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=rounds)
    parser.add_argument("--core", type=int, default=max(os.sched_getaffinity(0)))
    parser.add_argument("--lrcc", type=Path, default=build / "bin" / "lrcc")
    parser.add_argument("--work", type=Path, default=build / "bench",
                        help="the folder for sources, inputs and builds")
    parser.add_argument("--page", type=Path,
                        help="a Markdown file, whose tables of the same titles are replaced")
    return parser
