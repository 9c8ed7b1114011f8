#!/usr/bin/env python3
"""rename.py FOLDER: gives every nonterminal of FOLDER/c.y a name that means nothing.

The YYSYMBOL_ constants in the C files follow, as the compiler's errors would have a reader do.
"""
import re
import sys
from pathlib import Path

folder = Path(sys.argv[1])
grammar = (folder / "c.y").read_text()
names = {name: f"n{number}" for number, name in enumerate(re.findall(r"^(\w+)\n  :", grammar, re.MULTILINE))}
assert len(names) > 100, "the grammar's layout has changed"
word = re.compile(r'/\*.*?\*/|"[^"\n]*"|\w+', re.DOTALL)
(folder / "c.y").write_text(word.sub(lambda found: names.get(found[0], found[0]), grammar))
for path in folder.rglob("*.[ch]"):
    text = path.read_text()
    renamed = re.sub(r"(?<=YYSYMBOL_)\w+", lambda found: names.get(found[0], found[0]), text)
    if renamed != text:
        path.write_text(renamed)
