#!/usr/bin/env python3
"""Follows a Markdown page as a reader would, and checks everything that it shows.

The words after a block's opening ``` say what to do with it:

  console        Run each "$ " line. It must print the lines under it, and succeed unless
                 "echo $?" comes next. "…" stands for any text; alone on a line, for any lines.
  console fails  The commands must fail.
  console loose  Numbers and spacing may differ, as they do after an edit to c.y.
  diff FILE      Make this edit to the file.
  LANGUAGE FILE  The file must hold this text.
  text           A drawing, which is not checked.
"""

import argparse
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from toolkit import ROOT

BLOCK = re.compile(r"^```(.+)\n((?:.*\n)*?)```$", re.MULTILINE)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def pattern_of(shown: str, is_loose: bool) -> str:
    def translate(piece: str) -> str:
        if piece in ("…\n", "…"):
            return r"(?s:.*?)" if piece == "…\n" else r".*?"
        if is_loose and piece.isdigit():
            return r"\d+"
        return r"\s+" if is_loose and piece.isspace() else re.escape(piece)

    lines = shown.splitlines(keepends=True)
    pieces = [piece for line in lines for piece in
              (["…\n"] if line.strip() == "…" else re.split(r"(…|\d+|\s+)", line.strip() + "\n" if is_loose else line))]
    return r"\s*" * is_loose + "".join(map(translate, pieces))


@dataclass
class Reader:
    folder: Path
    updates: bool
    count: int = 0

    def type_in(self, command: str) -> tuple[int, str]:
        """Each command finds the folder, the variables and the $? that the last one left."""
        state = shlex.quote(str(self.folder / "shell-state"))
        script = (f"[ ! -f {state} ] || . {state}\n{command}\nstatus=$?\n"
                  f"{{ export -p; printf 'cd %q; (exit %d)' \"$PWD\" $status; }} > {state}\nexit $status")
        result = subprocess.run(["bash", "-c", script], cwd=self.folder, stdin=subprocess.DEVNULL,
                                stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)
        return result.returncode, re.sub(r" +\n", "\n", result.stdout.decode())

    def run_commands(self, flags: list[str], body: str) -> str:
        if not body.startswith("$ "):
            sys.exit(f"this block does not start with a command:\n{body}")
        steps = COMMAND.findall(body)
        written = ""
        for (command, shown), following in zip(steps, [*(step[0] for step in steps[1:]), ""]):
            status, printed = self.type_in(command)
            if following != "echo $?" and bool(status) != ("fails" in flags):
                sys.exit(f"$ {command}\n{printed}---- ended with status {status}")
            if not re.fullmatch(pattern_of(shown, "loose" in flags), printed):
                if not self.updates:
                    sys.exit(f"$ {command}\n{printed}---- but the page shows this (--update would mend it):\n{shown}")
                shown = printed
            written += f"$ {command}\n{shown}"
            self.count += 1
        return written

    def edit(self, path: Path, body: str) -> None:
        text = path.read_text()
        for hunk in body.split("@@\n"):
            lines = hunk.splitlines()
            before, after = ("".join(line[1:] + "\n" for line in lines if not line.startswith(sign))
                             for sign in "+-")
            if text.count(before) != 1:
                sys.exit(f"{path} holds this {text.count(before)} times, not once:\n{before}")
            text = text.replace(before, after)
        path.write_text(text)

    def follow(self, block: re.Match[str]) -> str:
        (kind, *words), body = block[1].split(), block[2]
        if kind == "console":
            body = self.run_commands(words, body)
        elif kind == "diff":
            self.edit(self.folder / words[0], body)
        elif kind != "text":
            if not words or not re.search(pattern_of(body, False), (ROOT / words[0]).read_text()):
                sys.exit(f"this block is not from the file that it names, {words}:\n{body}")
        return f"```{block[1]}\n{body}```"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("page", type=Path)
    parser.add_argument("folder", type=Path, help="a scratch folder that stands for the checkout")
    parser.add_argument("--build", type=Path, help="empty the folder, and give it this build's programs")
    parser.add_argument("--update", action="store_true", help="write changed outputs into the page")
    options = parser.parse_args()
    folder = options.folder.resolve()
    if options.build:
        if (folder / "shell-state").exists():
            shutil.rmtree(folder)
        shutil.copytree(options.build / "lessons", folder / "build" / "lessons")
        (folder / "build" / "bin").symlink_to(options.build.resolve() / "bin")
        (folder / "grammar").symlink_to(ROOT / "grammar")
        (folder / "shell-state").touch()

    reader = Reader(folder, options.update)
    page = BLOCK.sub(reader.follow, options.page.read_text())
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", page):
        if not (options.page.parent / target).exists():
            sys.exit(f"the page links to {target}, which does not exist")
    if options.update:
        options.page.write_text(page)
    print(f"{reader.count} commands print what {options.page.name} shows")


if __name__ == "__main__":
    main()
