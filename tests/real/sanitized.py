#!/usr/bin/env python3
"""Runs packages of the ladder under -fsanitize=address,undefined, and compares with gcc.

A package passes if each check that fails, and each line that is reported, is so in gcc's build too.
gcc's build is made only if there is something to compare.
"""

import argparse
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tomllib
from ladder import HERE, Package, Tree
from programs import Failure, Sources

# Not sed: it exits on errors with a block that only a dead variable holds, which gcc happens to keep.
USUAL_PACKAGES = "bzip2 zlib lua5.4 libyaml cjson mawk lz4 jansson expat libpng1.6 pcre2 gzip".split()


class SanitizedTree(Tree):
    def command(self) -> str:
        return f"{self.compiler} -fsanitize={self.options.sanitize}"

    def environment(self) -> dict[str, str]:
        reports = self.folder.parent / "report"
        return super().environment() | {"CC": self.command(), "ASAN_OPTIONS": f"log_path={reports}"}

    def words(self, command: str) -> list[str]:
        return super().words(command.replace("CC={cc}", f"'CC={self.command()}'"))

    def reports(self) -> set[str]:
        """Each as a file, a line and a kind. Beside libasan, libubsan writes only to stderr."""
        home = self.folder.parent
        text = "".join(path.read_text(errors="replace")
                       for path in [self.log, *home.glob("report.*"), *home.rglob("*.log")]
                       if path.is_file())
        found = {f"{place}: undefined"
                 for place in re.findall(r"([\w.+-]+:\d+):\d+: runtime error: ", text)}
        for kind, place in re.findall(r"SUMMARY: AddressSanitizer: ([a-z][\w-]+) (\S+)", text):
            found.add(f"{Path(place).name}: {kind}")
        leak = r"Direct leak of .*\n.*\n *#1 \S+ in (\w+)"
        return found | {f"{function}: leak" for function in re.findall(leak, text)}

    def findings(self) -> set[str]:
        self.build()
        failed = {f"'{check}' fails" for check in self.package.checks if self.run(check) is not None}
        return failed | self.reports()


def compare(package: Package, source: Path, options: argparse.Namespace) -> bool:
    try:
        ours = SanitizedTree(package, source, "lrcc", options).findings()
        theirs = SanitizedTree(package, source, "gcc", options).findings() if ours else set()
    except Failure as failure:
        print(f"{package.name}: FAILED: {failure}", flush=True)
        return False
    verdict = f"FAILED: only lrcc has {sorted(ours - theirs)}" if ours - theirs else "passed"
    print(f"{package.name}: {verdict}; {len(ours & theirs)} findings are gcc's too", flush=True)
    return not ours - theirs


def main() -> int:
    build = HERE.parents[1] / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", nargs="*", default=USUAL_PACKAGES)
    parser.add_argument("--lrcc", type=Path, default=build / "bin" / "lrcc")
    parser.add_argument("--cflags", default="-O1 -g")
    parser.add_argument("--sanitize", default="address,undefined")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)))
    parser.add_argument("--work", type=Path, default=build / "sanitized")
    parser.add_argument("--sources", type=Path, default=build / "real" / "sources")
    options = parser.parse_args(namespace=argparse.Namespace(resume=False))
    tables = tomllib.loads((HERE / "packages.toml").read_text())
    packages = [Package(name, **tables[name]) for name in options.packages]
    sources = Sources(options.sources.resolve())
    trees = [sources.unpacked(each.source or each.name, each.release) for each in packages]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(compare, packages, trees, [options] * len(packages)))
    print(f"{sum(results)} of {len(results)} packages pass")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
