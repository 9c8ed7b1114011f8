#!/usr/bin/env python3
"""Checks lrcc's object files against what GNU as makes of lrcc's assembler text.

A C file is compiled both ways. A .s file is compared with the .o file beside it. The two objects
must agree in their sections, disassembly, data, symbols, relocations and unwind tables.
"""

import difflib
import itertools
import re
import struct
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from toolkit import Machine, argument_parser, require

SHT_SYMTAB, SHT_RELA, SHT_NOBITS, SHT_SYMTAB_SHNDX = 2, 4, 8, 18
SHF_ALLOC, SHF_EXECINSTR, SHF_MERGE = 0x2, 0x4, 0x10
SHN_LORESERVE, SHN_XINDEX = 0xFF00, 0xFFFF
STB_LOCAL, STT_SECTION = 0, 3


class Section(NamedTuple):
    name: int
    type: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


class Symbol(NamedTuple):
    name: str
    binding: int
    type: int
    visibility: int
    section: str
    value: int
    size: int


class ObjectFile:
    """An ELF file, described in lines that do not depend on the order of its tables."""

    def __init__(self, path: Path, machine: Machine) -> None:
        self.machine = machine
        self.path = path
        self.bytes = path.read_bytes()
        table, count, names = struct.unpack_from("<Q12xHH", self.bytes, 40)
        first = self.read_section(table)
        self.sections = [self.read_section(table + 64 * i) for i in range(count or first.size)]
        strings = self.sections[first.link if names == SHN_XINDEX else names]
        self.names = [self.read_string(strings, section.name) for section in self.sections]
        self.symbols = self.read_symbols()

    def read_section(self, offset: int) -> Section:
        return Section(*struct.unpack_from("<IIQQQQIIQQ", self.bytes, offset))

    def read_string(self, table: Section, index: int) -> str:
        start = table.offset + index
        return self.bytes[start:self.bytes.index(0, start)].decode(errors="backslashreplace")

    def contents(self, section: Section) -> bytes:
        size = 0 if section.type == SHT_NOBITS else section.size
        return self.bytes[section.offset:section.offset + size]

    def read_symbols(self) -> list[Symbol]:
        tables = {section.type: section for section in self.sections}
        if SHT_SYMTAB not in tables:
            return []
        symbols = []
        entries = struct.iter_unpack("<IBBHQQ", self.contents(tables[SHT_SYMTAB]))
        for i, (name, info, other, index, value, size) in enumerate(entries):
            if index == SHN_XINDEX:
                large = struct.unpack_from("<I", self.bytes, tables[SHT_SYMTAB_SHNDX].offset + 4 * i)
                place = self.names[large[0]]
            else:
                place = self.names[index] if index < SHN_LORESERVE else hex(index)
            text = self.read_string(self.sections[tables[SHT_SYMTAB].link], name)
            symbols.append(Symbol(text, info >> 4, info & 15, other, place, value, size))
        return symbols

    def loaded_sections(self) -> list[tuple[str, Section]]:
        """Unwind tables are left out, since they are compared by meaning."""
        return sorted((name, section) for name, section in zip(self.names, self.sections)
                      if (section.flags & SHF_ALLOC and section.size and name != ".eh_frame")
                      or name == ".note.GNU-stack")

    def section_lines(self) -> list[str]:
        return [f"{name} type {section.type} flags {section.flags:#x} size {section.size} "
                f"alignment {section.alignment} entry size {section.entry_size}"
                for name, section in self.loaded_sections()]

    def data_lines(self) -> list[str]:
        lines = []
        for name, section in self.loaded_sections():
            data = b"" if section.flags & SHF_EXECINSTR else self.contents(section)
            lines += [f"{name}+{i:#x} {data[i:i + 32].hex()}" for i in range(0, len(data), 32)]
        return lines

    def symbol_lines(self) -> list[str]:
        return sorted(str(symbol) for symbol in self.symbols
                      if symbol.type != STT_SECTION and not symbol.name.startswith(".L")
                      and symbol.name not in ("_GLOBAL_OFFSET_TABLE_", "$d"))

    def relocation_lines(self) -> list[str]:
        lines = []
        for table in self.sections:
            if table.type != SHT_RELA:
                continue
            name = self.names[table.info]
            for offset, kind, index, addend in struct.iter_unpack("<QIIq", self.contents(table)):
                symbol = self.symbols[index]
                is_local = symbol.binding == STB_LOCAL
                value = symbol.value
                if not self.machine.is_x86:  # there, as names a merged constant by its section alone
                    value, addend = (0, value + addend) if is_local else (value, addend)
                target = f"{symbol.section}+{value}" if is_local else symbol.name
                place = "" if name == ".eh_frame" else f"{offset:#010x}"
                lines.append(f"{name} {place} type {kind} {target} {addend:+}")
        return sorted(lines)

    def instruction_lines(self) -> list[str]:
        listing = require([*self.machine.tool("objdump"), "-d", "-z", "--insn-width=16", self.path])
        lines = []
        section = ""
        for line in listing.decode(errors="replace").splitlines():
            if line.startswith("Disassembly of section"):
                section = line.split()[-1]
            elif found := re.match(r" *([0-9a-f]+):\t([^\t]*)\t([^<#]*)", line):
                address, code, text = int(found[1], 16), found[2].split(), found[3].split()
                lines.append(f"{section} {address:08x} {' '.join(text)} ({len(code)} bytes)")
        return sorted(lines)

    def unwind_lines(self) -> list[str]:
        listing = require(["readelf", "--debug-dump=frames-interp", self.path]).decode()
        entries = re.findall(r"FDE cie=\w+ (.*?)\n\n", listing + "\n", re.DOTALL)
        return [line for entry in entries for line in entry.splitlines()]

    def code(self) -> list[bytes]:
        return [self.contents(section) for _, section in self.loaded_sections()
                if section.flags & SHF_EXECINSTR]


def first_difference(ours: list[str], theirs: list[str]) -> list[str]:
    for i, (our_line, their_line) in enumerate(itertools.zip_longest(ours, theirs)):
        if our_line != their_line:
            window = slice(max(i - 3, 0), i + 8)
            return list(difflib.unified_diff(theirs[window], ours[window], "as", "lrcc", lineterm=""))
    return []


def compare(ours: ObjectFile, theirs: ObjectFile) -> list[str]:
    """Describes the first aspect that differs: later ones mostly follow from it."""
    aspects = [ObjectFile.section_lines, ObjectFile.symbol_lines, ObjectFile.data_lines,
               ObjectFile.relocation_lines, ObjectFile.unwind_lines]
    if ours.code() != theirs.code():
        aspects.insert(0, ObjectFile.instruction_lines)
    for aspect in aspects:
        if difference := first_difference(aspect(ours), aspect(theirs)):
            return [f"the {aspect.__name__.replace('_', ' ')} differ", *difference]
    return []


def with_our_jumps(text: str, ours: ObjectFile) -> str:
    """Asks as for a long jump wherever lrcc chose one.

    Around padding, the jumps that can be short depend on the order in which others grow, so two
    right assemblers can differ in a few.
    """
    lengths: dict[str, list[int]] = defaultdict(list)
    for line in reversed(ours.instruction_lines()):
        if found := re.fullmatch(r"(.*): \w+ j\w+ \w+ \((\d) bytes\)", line):
            lengths[found[1]].append(int(found[2]))
    lines = []
    remaining: list[int] = []
    for line in text.split("\n"):
        if found := re.match(r'\t\.section\t"?(.*?)"?,"', line):
            remaining = lengths[found[1]]
        elif re.match(r"\t(\{disp32\} )?j\w+\s+[^*\s]", line) and remaining:
            line = "{disp32}" * (remaining.pop() > 2 and "{disp32}" not in line) + line
        lines.append(line)
    return "\n".join(lines)


def assemble(text: str, folder: Path, machine: Machine) -> ObjectFile:
    (folder / "as.s").write_text(text)
    require([*machine.tool("as"), "--fatal-warnings", "as.s", "-o", "as.o"], folder)
    return ObjectFile(folder / "as.o", machine)


def check(path: Path, compiler: list[str]) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        text = path
        if path.suffix != ".s":
            text = Path(scratch, "lrcc.s")
            require([*compiler, "-S", path, "-o", text])
            require([*compiler, "-c", path, "-o", text.with_suffix(".o")])
        ours = ObjectFile(text.with_suffix(".o"), Machine.of(compiler))
        theirs = assemble(text.read_text(), Path(scratch), ours.machine)
        our_size, their_size = (len(b"".join(each.code())) for each in (ours, theirs))
        if ours.code() != theirs.code() and our_size <= 1.001 * their_size + 32:
            theirs = assemble(with_our_jumps(text.read_text(), ours), Path(scratch), ours.machine)
        return compare(ours, theirs)


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    options = parser.parse_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        differences = list(pool.map(lambda path: check(path, options.cc), options.files))
    for path, lines in zip(options.files, differences):
        if lines:
            print(f"{path}: " + "\n".join(lines))
    print(f"{differences.count([])} of {len(differences)} objects agree with GNU as")
    return int(any(differences))


if __name__ == "__main__":
    sys.exit(main())
