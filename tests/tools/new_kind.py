#!/usr/bin/env python3
"""Adds an enumerator to a copy of ast.h, and lists the files that then fail to build.

Each file is compiled with the build's own command, but only as far as its syntax.
Usage: new_kind.py BUILD BEFORE NEW, where the enumerator NEW is put just before BEFORE.
"""

import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from toolkit import ROOT

STAGES = [ROOT / "src" / stage for stage in ("scope", "check", "lower")]


def write_header(folder: Path, before: str, new: str) -> None:
    text = (ROOT / "src/ast/ast.h").read_text()
    text, count = re.subn(rf"^    {before}\b", rf"    {new},\n\g<0>", text, flags=re.MULTILINE)
    if count != 1:
        sys.exit(f"ast.h has no enumerator {before}")
    (folder / "ast").mkdir()
    (folder / "ast/ast.h").write_text(text)


def main() -> None:
    build, before, new = sys.argv[1:]
    entries = json.loads(Path(build, "compile_commands.json").read_text())
    with tempfile.TemporaryDirectory() as scratch:
        write_header(Path(scratch), before, new)
        for entry in sorted(entries, key=lambda entry: str(entry["file"])):
            source = Path(entry["file"]).resolve()
            if not any(stage in source.parents for stage in STAGES):
                continue
            compiler, *options = shlex.split(entry["command"])
            del options[options.index("-o") : options.index("-o") + 2]
            command = [compiler, "-I", scratch, "-fsyntax-only", *options]
            result = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
            if result.returncode:
                named = re.search(rf"error: .*{new}.* not handled in switch", result.stderr)
                print(f"{source.relative_to(ROOT)}: {'misses ' + new if named else result.stderr}")


if __name__ == "__main__":
    main()
