"""Damages main.gcda in many ways. Each build by it must still print what the file `expected` has."""

import random
import subprocess
import sys
from pathlib import Path

profile = Path("main.gcda")
sound = profile.read_bytes()
generator = random.Random(1)
versions = [b"", sound[:-9], b"text" * 9, sound[:4] + b"????" + sound[8:]]
for _ in range(30):
    damaged = bytearray(sound)
    for _ in range(generator.randint(1, 6)):
        damaged[generator.randrange(16, len(sound))] = generator.choice([0, 1, 0x7f, 0x80, 0xff])
    versions.append(bytes(damaged))

for number, contents in enumerate(versions):
    profile.write_bytes(contents)
    flags = ["-fprofile-correction"] * (number % 2)
    subprocess.run(["lrcc", "-O2", "--verify-each", "-fprofile-use", *flags, sys.argv[1], "-o",
                    "main"], check=True)
    if subprocess.check_output("./main") != Path("expected").read_bytes():
        sys.exit(f"damage number {number} changed what the program prints")
