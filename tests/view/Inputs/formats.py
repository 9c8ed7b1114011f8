"""Shows every stage of each C file in every format, and has JSON's and DOT's own readers read it.

Usage: formats.py FILE.c...
"""

import json
import subprocess
import sys

GRAPHS = ["parse-tree", "ast", "scopes", "typed-ast", "ir", "ssa", "opt"]
STAGES = ["tokens", "trace", *GRAPHS, "intervals"]


def emit(path: str, stage: str, form: str, lrcc: str = "lrcc") -> bytes:
    command = [lrcc, "-w", "-std=gnu23", f"--emit={stage}", f"--format={form}", path]
    return subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout


for source in sys.argv[1:]:
    for name in STAGES:
        assert emit(source, name, "text"), (source, name)
        assert json.loads(emit(source, name, "json").decode())["stage"] == name, (source, name)
        for other in ["x86_64-linux-gnu-lrcc", "aarch64-linux-gnu-lrcc"]:
            assert json.loads(emit(source, name, "json", other).decode())["stage"] == name, (source, name, other)
    graphs = b"".join(emit(source, name, "dot") for name in GRAPHS)
    counts = subprocess.run(["gc", "-n"], input=graphs, capture_output=True, check=True)
    assert not counts.stderr and len(counts.stdout.splitlines()) == len(GRAPHS) + 1, source
print(len(sys.argv) - 1, "files")
