"""Compares the messages on standard input with the marks in a source file, in any order.

A line that ends in `// warns: NAME ...` must get just those warnings, and any other line none.
"""

import re
import sys
from pathlib import Path

source = Path(sys.argv[1]).read_text().splitlines()
expected = sorted((number, name) for number, line in enumerate(source, 1)
                  for name in line.partition("// warns:")[2].split())
given = sorted((int(number), name) for number, name in
               re.findall(r":(\d+):\d+: warning: .* \[-W(\S+)\]$", sys.stdin.read(), re.MULTILINE))
for number, name in sorted({*expected, *given}):
    if expected.count((number, name)) != given.count((number, name)):
        print(f"line {number}: {given.count((number, name))} of {name}: {source[number - 1]}")
sys.exit(given != expected or not expected)
