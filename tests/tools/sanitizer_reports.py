#!/usr/bin/env python3
"""Builds small faulty programs with a sanitizer, and checks the first report of each.

The programs are the parts of a file in split-file's format. A comment `// REPORT: TEXT` marks the
line at fault, and what the report says. A program without one must run quietly. `// OPTIONS:` takes
the place of --options.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from toolkit import Machine


def first_report(errors: str, name: str) -> tuple[int, str]:
    """The line of the program that the first report blames, and the report's gist."""
    undefined = re.search(rf"{re.escape(name)}:(\d+):\d+: runtime error: (.*)", errors)
    if undefined:
        return int(undefined[1]), undefined[2]
    heading = re.search(r"Sanitizer: (.*?)( on .*|: .*| \(pid.*|$)", errors, re.MULTILINE)
    access = re.search(r"^(READ|WRITE) of size \d+", errors, re.MULTILINE)
    frame = re.search(rf"#\d+ .*{re.escape(name)}:(\d+)", errors)
    gist = " ".join(found[group] for found, group in ((heading, 1), (access, 0)) if found)
    return int(frame[1]) if frame else 0, gist or errors


def check(command: list[str], options: str, source: Path, level: str) -> str | None:
    """Says what is wrong, if anything."""
    text = source.read_text()
    own_options = re.search(r"// OPTIONS: (.*)", text)
    mark = re.search(r"// REPORT: (.*)", text)
    wanted = (text.count("\n", 0, mark.start()) + 1, mark[1]) if mark else (0, "")
    program = source.with_name(source.stem + level)
    flags = shlex.split(own_options[1] if own_options else options)
    subprocess.run([*command, *flags, level, "-g", "-w", source, "-o", program], check=True)
    # libtsan cannot start if the kernel has placed the program too far from the usual address.
    run = subprocess.run(["setarch", "-R", *Machine.of(command).start(program)],
                         capture_output=True, text=True, check=False)
    line, gist = first_report(run.stderr, source.name)
    is_right = line == wanted[0] and wanted[1] in gist if mark else not (gist or run.returncode)
    return None if is_right else f"{source.name} {level}: wanted {wanted}, got {(line, gist)}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cc", required=True)
    parser.add_argument("--options", required=True)
    parser.add_argument("file", type=Path)
    arguments = parser.parse_args()
    for name in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS"):
        os.environ.pop(name, None)
    command = [*shlex.split(arguments.cc), f"-I{arguments.file.parent / 'Inputs'}"]
    parts = re.split(r"^//--- (\S+)\n", arguments.file.read_text(), flags=re.MULTILINE)[1:]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(2) as pool:
        builds = []
        for name, text in zip(parts[::2], parts[1::2]):
            source = Path(folder, name)
            source.write_text(text)
            for level in ("-O0", "-O2"):
                builds.append(pool.submit(check, command, arguments.options, source, level))
        faults = [fault for build in builds if (fault := build.result())]
    print(*faults, f"{len(faults)} of {len(builds)} builds gave the wrong report", sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
