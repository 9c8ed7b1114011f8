#!/usr/bin/env python3
"""Checks the SVG of automata and trees: no two nodes or labels overlap, no edge runs through one,
each edge joins its own nodes, and all lies inside the picture.

Usage: drawing_properties.py FIRST_SEED LAST_SEED
"""

import itertools
import math
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree import ElementTree

SVG = "{http://www.w3.org/2000/svg}"
Point = tuple[float, float]


@dataclass
class Area:
    """A box, grown all round by a radius: a circle is a box with no size."""
    name: str
    left: float
    top: float
    right: float
    bottom: float
    radius: float = 0

    def distance(self, other: "Area") -> float:
        across = max(self.left - other.right, other.left - self.right)
        down = max(self.top - other.bottom, other.top - self.bottom)
        apart = math.hypot(across, down) if min(across, down) > 0 else max(across, down)
        return apart - self.radius - other.radius

    def distance_to(self, point: Point) -> float:
        return self.distance(Area("", *point, *point))


def area_of(element: ElementTree.Element, name: str) -> Area:
    x, y, width, height, cx, cy, r = (float(element.get(key, 0)) for key in "x y width height cx cy r".split())
    if element.tag == SVG + "text":
        half = len("".join(element.itertext())) * 4.2
        return Area(name, x - half, y - 10, x + half, y + 1)
    return Area(name, cx, cy, cx, cy, r) if r else Area(name, x, y, x + width, y + height)


def points_along(path: str) -> Iterator[Point]:
    last = 0j
    for command, numbers in re.findall(r"([MLC])([^MLC]*)", path):
        points = [complex(*map(float, pair.split(","))) for pair in numbers.split()]
        a, b, c, d = [last, *points] if command == "C" else [last, last, points[0], points[0]]
        count = 1 if command == "M" else int(abs(d - a) / 6) + 2
        for t in (i / count for i in range(1, count + 1)):
            at = (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t ** 3 * d
            yield at.real, at.imag
        last = d


def check(svg: bytes) -> None:
    root = ElementTree.fromstring(svg)
    figure = root.findall(SVG + "g")[0]
    x, y = map(float, re.findall(r"[-\d.]+", figure.attrib["transform"]))
    picture = Area("", -x, -y, float(root.attrib["width"]) - x, float(root.attrib["height"]) - y)
    nodes = {group.attrib["data-node"]: area_of(group[0], "node " + group.attrib["data-node"])
             for group in figure if "data-node" in group.attrib}
    edges = [group for group in figure if group.get("class") == "edge"]
    areas = [*nodes.values(), *(area_of(text, f"the label of {edge.attrib}")
                                for edge in edges for text in edge.findall(SVG + "text"))]
    for a, b in itertools.combinations(areas, 2):
        assert a.distance(b) > 0, f"{a.name} overlaps {b.name}"
    for edge in edges:
        points = list(points_along(edge.findall(SVG + "path")[0].attrib["d"]))
        assert nodes[edge.attrib["data-from"]].distance_to(points[0]) < 7, f"{edge.attrib} starts astray"
        assert nodes[edge.attrib["data-to"]].distance_to(points[-1]) < 9, f"{edge.attrib} ends astray"
        assert all(picture.distance_to(point) < 0 for point in points), f"{edge.attrib} leaves the picture"
        for start in range(0, len(points), 16):
            stretch = points[start:start + 16]
            xs, ys = zip(*stretch)
            bounds = Area("", min(xs), min(ys), max(xs), max(ys))
            for area in (area for area in areas if area.distance(bounds) < 0):
                assert min(map(area.distance_to, stretch)) > -1, f"{edge.attrib} runs through {area.name}"


def random_pattern(chance: random.Random, depth: int) -> str:
    if not depth:
        return chance.choice(["a", "a", "b", "b", "c", "[0-9]", "[a-z_]"])
    return chance.choice(["({}|{})", "{}{}", "{}{}", "({})*{}", "({})+"]).format(
        random_pattern(chance, depth - 1), random_pattern(chance, depth - 1))


def random_case(chance: random.Random) -> tuple[list[str], str]:
    """The arguments, and a grammar for the standard input."""
    kind = chance.choice(["nfa", "dfa", "minimal", "states", "states", "tree"])
    if kind == "tree":
        sentence = "x"
        for _ in range(12):
            sentence = chance.choice(["({}) + x", "x * ({})", "{} * number", "number + {}"]).format(sentence)
        return ["parse", "-", sentence], "sum -> sum + T | T\nT -> T * F | F\nF -> ( sum ) | x | number\n"
    if kind == "states":
        return ["states", "-", "--method=lr0"], "".join(
            f"{left} -> {' '.join(chance.choices(['S', 'A', 'B', 'a', 'while'], k=2))} {right} | b\n"
            for left, right in zip("SAB", "ABc"))
    return ["regex", f"--automaton={kind}", random_pattern(chance, 3)], ""


def main() -> None:
    seeds = range(int(sys.argv[1]), int(sys.argv[2]) + 1)
    faults = []
    for seed in seeds:
        arguments, grammar = random_case(random.Random(seed))
        try:
            check(subprocess.check_output(["lrcc-grammar", *arguments, "--format=svg"], input=grammar.encode()))
        except AssertionError as error:
            faults.append(f"seed {seed}, {arguments} {grammar!r}: {error}")
    if faults:
        sys.exit("\n".join(faults))
    print(f"{len(seeds)} drawings are clear")


if __name__ == "__main__":
    main()
