#!/usr/bin/env python3
"""damage.py FILE.c FOLDER: writes copies of a file, each with a few tokens in a row cut out.

A short cut is repaired. A long one is not, and so the parser recovers by its `error` rules.
"""
import re
import sys
from pathlib import Path

text = re.sub(r"^(//|#).*", "", Path(sys.argv[1]).read_text(), flags=re.MULTILINE)
tokens = list(re.finditer(r'"[^"]*"|\w+|\S', text))
for first in range(len(tokens)):
    last = min(first + (0, 2, 5)[first % 3], len(tokens) - 1)
    Path(sys.argv[2], f"{first}.c").write_text(text[:tokens[first].start()] + text[tokens[last].end():])
