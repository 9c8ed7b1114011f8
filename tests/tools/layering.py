#!/usr/bin/env python3
"""Checks that each stage includes only its own files and the public headers of earlier stages.

The order of the stages is LRCC_STAGES in CMakeLists.txt. A stage's public header has its name.
Usage: layering.py [ROOT]
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from toolkit import ROOT

SOURCE_SUFFIXES = (".c", ".h", ".def", ".l", ".y")


def read_stages(root: Path) -> dict[str, Path]:
    listed = re.findall(r"set\(LRCC_STAGES([^)]*)\)", (root / "CMakeLists.txt").read_text())
    return {Path(folder).name: root / folder for folder in listed[0].split()}


def fault(header: str, stage: str, order: list[str]) -> str | None:
    """A header with no folder is the stage's own, or generated for it."""
    owner, slash, _ = header.partition("/")
    if ".." in header.split("/") or owner == "src":
        return "must be named from its stage's folder"
    if not slash or owner == stage or owner not in order:
        return None
    if order.index(owner) > order.index(stage):
        return "belongs to a later stage"
    return None if header == f"{owner}/{owner}.h" else "is private to its stage"


def faults(root: Path, stages: dict[str, Path]) -> Iterator[str]:
    for folder in sorted((root / "src").iterdir()):
        if folder not in stages.values():
            yield f"{folder.relative_to(root)}: is not a stage"
    for stage, folder in stages.items():
        for path in sorted(folder.rglob("*")):
            if path.suffix not in SOURCE_SUFFIXES:
                continue
            for number, line in enumerate(path.read_text().splitlines(), 1):
                found = re.match(r'\s*#\s*include\s*["<](.*?)[">]', line)
                if found and (reason := fault(found[1], stage, list(stages))):
                    yield f"{path.relative_to(root)}:{number}: {found[1]} {reason}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else ROOT
    stages = read_stages(root)
    found = list(faults(root, stages))
    print("\n".join(found) or f"{len(stages)} stages keep their order")
    return int(bool(found))


if __name__ == "__main__":
    sys.exit(main())
