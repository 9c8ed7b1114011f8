#!/usr/bin/env python3
"""Compiles each public header of glibc, SDL2, GLib, GTK 3 and stb.

A header counts against lrcc if it draws an error, or a warning, where it draws none from gcc.
gcc is run only on those, and one that gcc refuses too is skipped.
"""

import argparse
import re
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from toolkit import Outcome, Verdict, argument_parser, require, run, summarize


@dataclass(frozen=True)
class Library:
    package: str  # Debian's
    modules: str = ""  # pkg-config's
    umbrella: tuple[str, ...] = ()  # what must be included first
    variants: tuple[str, ...] = ("",)


LIBRARIES = {
    "glibc": Library("libc6-dev", variants=("-D_GNU_SOURCE", "-D_GNU_SOURCE -O2 -D_FORTIFY_SOURCE=3")),
    "sdl2": Library("libsdl2-dev", "sdl2"),
    "glib": Library("libglib2.0-dev", "gio-unix-2.0 gmodule-2.0", ("gio/gio.h",)),
    "gtk3": Library("libgtk-3-dev", "gtk+-unix-print-3.0",
                    ("gtk/gtk.h", "gtk/gtkx.h", "gtk/gtk-a11y.h", "gtk/gtkunixprint.h", "gdk/gdkx.h",
                     "gdk/gdkwayland.h")),
    "stb": Library("libstb-dev", variants=("", "-O2")),
}


def headers_of(package: str) -> Iterator[Path]:
    for line in require(["dpkg-query", "--listfiles", package]).decode().splitlines():
        if line.startswith("/usr/include/") and line.endswith(".h") and "/bits/" not in line:
            yield Path(line)


def sources_for(header: Path, library: Library) -> Iterator[str]:
    """A header that holds its own implementation is also compiled with that."""
    own = re.sub(r"^/usr/include/(x86_64-linux-gnu/)?", "", str(header))
    text = "".join(f"#include <{name}>\n" for name in (*library.umbrella, own))
    yield text
    contents = header.read_text(errors="replace")
    for macro in sorted(set(re.findall(r"(?m)^# *if.*\b(STB\w+_IMPLEMENTATION)\b", contents))):
        yield f"#define {macro}\n{text}"


def judge(source: str, flags: list[str], cc: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "header.c").write_text(source)
        ours = run([*cc, *flags, "-c", "header.c"], Path(scratch))
        if ours.status == 0 and not ours.errors:
            return Outcome(Verdict.PASSED)
        theirs = run(["gcc", *flags, "-fsyntax-only", "header.c"], Path(scratch))
    if theirs.status != 0:
        return Outcome(Verdict.SKIPPED)
    if ours.status == 0 and theirs.errors:
        return Outcome(Verdict.PASSED)
    complaints = re.findall(r".*error: .*", ours.errors) or re.findall(r".*warning: .*", ours.errors)
    print(f"{source.split()[-1]}: {complaints[0] if complaints else ours.summary()}", flush=True)
    return Outcome(Verdict.REFUSED)


def check(name: str, options: argparse.Namespace) -> bool:
    library = LIBRARIES.get(name, Library(name))
    modules = library.modules.split()
    flags = require(["pkg-config", "--cflags", *modules]).decode().split() if modules else []
    headers = set(headers_of(library.package))
    if library.umbrella:  # one file then stands for all that it includes
        included = [word for each in library.umbrella for word in ("-include", each)]
        rule = run([*options.cc, *flags, *included, "-M", "-xc", "/dev/null"]).output.decode()
        headers -= {Path(word) for word in rule.split() if not word.endswith(library.umbrella)}
    jobs = [(source, [*flags, *variant.split()], options.cc) for header in sorted(headers)
            for source in sources_for(header, library) for variant in library.variants]
    with ThreadPoolExecutor(options.jobs) as pool:
        return summarize(pool.map(lambda job: judge(*job), jobs), f"compile, in {name}")


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("libraries", nargs="*", default=list(LIBRARIES), metavar="LIBRARY",
                        help=f"{', '.join(LIBRARIES)}, or any installed Debian package")
    options = parser.parse_args()
    results = [check(name, options) for name in options.libraries]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
