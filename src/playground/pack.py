#!/usr/bin/env python3
"""Makes the playground's one file: its page, and then an archive of all that the page needs.

The archive is a line of JSON, which lists each file's name and length, and then the files. It is
compressed with gzip and written in Base64; page/archive.js unpacks it.

Usage: pack.py OUTPUT PAGE [NAME=FILE...]      Files with one name are joined.
"""

import base64
import gzip
import json
import platform
import re
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
LARGEST_PAGE = 5_000_000

# Those of ISO C that lrcc does not bring itself, and then the commonest of POSIX.
HEADERS = """assert.h complex.h ctype.h errno.h fenv.h inttypes.h limits.h locale.h math.h setjmp.h
    signal.h stdint.h stdio.h stdlib.h string.h tgmath.h threads.h time.h uchar.h wchar.h wctype.h
    dirent.h fcntl.h getopt.h pthread.h strings.h unistd.h sys/mman.h sys/stat.h sys/time.h
    sys/types.h sys/wait.h""".split()

# By the processor's name in a triple: the name for the menu, and the folder in runtime/.
MACHINES = {"x86_64": ("x86-64", "x64"), "aarch64": ("AArch64", "arm64")}

LICENCES = {
    "glibc": "/usr/share/common-licenses/LGPL-2.1",
    "linux": "/usr/share/common-licenses/GPL-2",
    "wasi-libc": "/usr/share/doc/wasi-libc/copyright",
    "llvm": "/usr/share/common-licenses/Apache-2.0",
}


def header_folders(processor: str) -> list[str]:
    """As for an lrcc that is installed on this machine: its own, and then the C library's."""
    triple = f"{processor}-linux-gnu"
    if processor == platform.machine():
        return ["/usr/lib/lrcc/include", f"/usr/include/{triple}", "/usr/include"]
    return [f"/usr/lib/lrcc/{triple}/include", f"/usr/{triple}/include"]


def system_headers(folders: list[str], names: list[str]) -> dict[str, bytes]:
    """With all that they may include, whichever way each #if goes."""
    found: dict[str, bytes] = {}
    while names:
        name = names.pop()
        path = next((Path(folder, name) for folder in folders if Path(folder, name).is_file()), None)
        if not path and name in HEADERS:
            sys.exit(f"pack.py: {name} of glibc is not installed in {folders[0]}")
        if path and (key := str(path.relative_to("/"))) not in found:
            found[key] = path.read_bytes()
            names += re.findall(r'^\s*#\s*include\s*[<"](.*?)[>"]', found[key].decode("latin-1"), re.MULTILINE)
    return found


def headers_and_machines() -> dict[str, bytes]:
    """Headers of one name lie together, where gzip finds what they have in common."""
    files: dict[str, bytes] = {}
    machines = {}
    for processor, (title, runtime) in MACHINES.items():
        own, *system = folders = header_folders(processor)
        machines[processor] = {"title": title, "triple": f"{processor}-linux-gnu", "folders": folders}
        files |= system_headers(system, HEADERS.copy())
        files |= {f"{own[1:]}/{path.name}": path.read_bytes()
                  for folder in [".", runtime] for path in (ROOT / "runtime" / folder).glob("include/*.h")}
    files["machines.json"] = json.dumps(machines).encode()
    return {name: files[name] for name in sorted(files, key=lambda name: name[::-1])}


def examples() -> bytes:
    parts = re.split(r"^== (\w+): (.*?)(?: < (\S+))?\n", (HERE / "examples.txt").read_text("utf-8"), flags=re.MULTILINE)
    listed = []
    for mode, title, path, text in zip(*(parts[first::4] for first in range(1, 5))):
        text = (ROOT / path).read_text("utf-8") if path else text.strip("\n") + "\n" * (mode != "pattern")
        listed.append({"mode": mode, "title": title, "text": text})
    return json.dumps(listed).encode()


def main() -> None:
    output, page, *pairs = sys.argv[1:]
    files = headers_and_machines()
    files["examples.json"] = examples()
    files |= {f"licences/{name}": Path(path).read_bytes() for name, path in LICENCES.items()}
    for name, _, path in (pair.partition("=") for pair in pairs):
        files[name] = files.get(name, b"") + Path(path).read_bytes()
    index = json.dumps([[name, len(contents)] for name, contents in files.items()])
    archive = gzip.compress(b"".join([index.encode(), b"\n", *files.values()]), mtime=0)
    whole = b'%s<script id="archive" type="application/gzip">%s</script>\n' % (
        Path(page).read_bytes(), base64.b64encode(archive))
    if len(whole) >= LARGEST_PAGE:
        sys.exit(f"pack.py: the page would have {len(whole)} bytes, and must stay under {LARGEST_PAGE}")
    Path(output).write_bytes(whole)


if __name__ == "__main__":
    main()
