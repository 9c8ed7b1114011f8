"""Compiles the examples that `lrcc --explain=ID` prints."""

import json
import re
import subprocess


def explain(name: str) -> str:
    return subprocess.check_output(["lrcc", f"--explain={name}"], text=True)


def messages(program: str, flags: list[str]) -> list[str]:
    command = ["lrcc", "-fsyntax-only", "-fdiagnostics-format=sarif", *flags, "-xc", "-"]
    log = subprocess.run(command, input=program, text=True, capture_output=True, check=False).stderr
    return [result["ruleId"] for result in json.loads(log)["runs"][0]["results"]]


count = 0
for name in dict.fromkeys(line.split()[0] for line in explain("list").splitlines()):
    flags = ["-Wformat", f"-W{name}"] if explain(name).startswith("warning") else []
    for wrong, right in re.findall(r"Wrong:\n((?: .*\n)+)\nRight:\n((?: .*\n)+)", explain(name)):
        assert messages(wrong, flags) == [name], (name, messages(wrong, flags))
        assert not messages(right, flags), (name, messages(right, flags))
        count += 1
print(count, "examples")
