"""Each C file must print what it does at -O0 when it counts, when it is optimized by its counts,
and when it is optimized by random ones.

Usage: trained.py FLAGS FILE...
"""

import random
import struct
import subprocess
import sys
from pathlib import Path

COUNTER_TAGS = (0x01a10000, 0x01a30000)


def printed(source: str, *flags: str) -> bytes:
    subprocess.run(["lrcc", "-w", *sys.argv[1].split(), *flags, "--verify-each", "-c", source,
                    "-o", "program.o"], check=True)
    subprocess.run(["lrcc", "--coverage", "program.o", "-lm", "-o", "program"], check=True)
    return subprocess.check_output("./program", timeout=60)


def scrambled(profile: bytes, generator: random.Random) -> bytes:
    counts_bytes = profile[4:8][::-1] >= b"B2"  # before gcc 12, lengths are in words
    result = bytearray(profile)
    at = 16 if counts_bytes else 12
    while at + 8 <= len(result):
        tag, length = struct.unpack_from("<Ii", result, at)
        end = at + 8 + max(0, length) * (1 if counts_bytes else 4)
        for counter in range(at + 8, end, 8) if tag in COUNTER_TAGS else []:
            struct.pack_into("<Q", result, counter, generator.choice([0, 1, 50, 9000, 1 << 40]))
        at = end
    return bytes(result)


def check(source: str) -> None:
    profile = Path("program.gcda")
    profile.unlink(missing_ok=True)
    expected = printed(source, "-O0")
    results = [printed(source, "-O2", "-fprofile-generate"), printed(source, "-O2", "-fprofile-use")]
    profile.write_bytes(scrambled(profile.read_bytes(), random.Random(1)))
    results.append(printed(source, "-O2", "-fprofile-use", "-fprofile-correction"))
    if results != [expected] * len(results):
        sys.exit(f"{source}: right or not, in turn: {[each == expected for each in results]}")


for name in sys.argv[2:]:
    check(name)
