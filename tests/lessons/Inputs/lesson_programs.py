"""Checks the programs of lessons 1 and 2 on seeded random input, against Python's own answers.

Usage: lesson_programs.py FOLDER
"""

import random
import re
import subprocess
import sys
from pathlib import Path

TOKEN = re.compile(rb"(?P<NUMBER>[0-9]+)|(?P<IDENT>[A-Za-z_]\w*)|(?P<PLUS>\+)|(?P<UNKNOWN>[^ \t\n])")


def show(token: re.Match[bytes]) -> str:
    lexeme = token[0].decode() if 32 < token[0][0] < 127 else f"\\x{token[0][0]:02x}"
    return "PLUS" if token.lastgroup == "PLUS" else f"{token.lastgroup}({lexeme})"


def check_scanners(program: Path, dice: random.Random) -> None:
    texts = [b"", b"x", b"\0", bytes(range(256)), b"a" * 100_000 + b"+" + b"7" * 100_000,
             dice.randbytes(50_000), bytes(dice.choices(b"ab_Z019+ \t\n\r\0\xff", k=50_000))]
    for text in texts:
        expected = " ".join(map(show, TOKEN.finditer(text))) + "\n"
        for name in ("hand", "classic", "reentrant"):
            assert subprocess.check_output([program, name], input=text).decode() == expected, (name, text[:40])


def expression(dice: random.Random, depth: int) -> str:
    if not depth or dice.random() < 0.2:
        return dice.choice(["", "", "-"]) + str(dice.randint(0, 40) / 4)
    text = expression(dice, depth - 1) + dice.choice(["+", " - ", "*", " / "]) + expression(dice, depth - 1)
    return f"({text})" if dice.random() < 0.4 else text


def check_calculator(program: Path, dice: random.Random) -> None:
    def result_of(text: str) -> float | None:
        run = subprocess.run([program, text], capture_output=True, text=True, check=False)
        assert run.returncode == bool(run.stderr), (text, run.stderr)
        return None if run.returncode else float(run.stdout.split()[-1])

    for _ in range(60):
        text = expression(dice, 4)
        try:
            expected = float(f"{eval(text):.15g}")
        except ZeroDivisionError:
            expected = None
        assert result_of(text) == expected, text
    assert result_of("(" * 20_000 + "1" + ")" * 20_000) == 1
    assert result_of("+".join(["1"] * 20_000)) == 20_000
    for text in ("", "1 +", "(1", "1)", "1 2", "2 x", "1/0"):
        assert result_of(text) is None, text


check_scanners(Path(sys.argv[1]) / "scanners", random.Random(1))
check_calculator(Path(sys.argv[1]) / "calculator", random.Random(2))
