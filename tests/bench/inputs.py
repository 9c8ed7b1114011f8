"""The workloads' input files. Each comes out the same every time."""

import array
import io
import itertools
import json
import math
import random
import wave
from collections.abc import Callable, Iterable
from pathlib import Path

from programs import Sources

WORDS = ("account audit billing cache catalog gateway index ledger mail media metrics order "
         "profile queue report search session storage worker zürich").split()


def archive(sources: Sources, megabytes: int) -> bytes:
    """Real files from SQLite's package, in equal parts: C, Tcl, HTML and databases."""
    tree = sources.unpacked("sqlite3")
    share = (megabytes << 20) // 4
    parts = []
    for patterns in (["src/*.c", "ext/*/*.c"], ["test/*.test"], ["www/**/*.html"], ["test/*.db"]):
        paths = [path for pattern in patterns for path in sorted(tree.glob(pattern))]
        parts.append(b"".join(path.read_bytes() for path in paths)[:share])
    return b"".join(parts)


def other_archive(sources: Sources) -> bytes:
    """Real files from other packages: C, HTML, PostScript and samples of binary files."""
    parts = {"lua5.4": ["src/*.[ch]", "doc/*.html"], "lame": ["libmp3lame/*.c", "doc/html/*.html"],
             "bzip2": ["manual.ps", "manual.html", "sample?.ref"]}
    return b"".join(path.read_bytes() for package, patterns in parts.items() for pattern in patterns
                    for path in sorted(sources.unpacked(package).glob(pattern)))


def music(seconds: int = 18, rate: int = 44100, seed: int = 1) -> bytes:
    """A stereo WAV file of plucked strings, by Karplus and Strong's method, over a drum."""
    generator = random.Random(seed)
    channels = [[0.0] * (seconds * rate + rate) for _ in range(2)]
    for beat, start in enumerate(range(0, seconds * rate, rate // 4)):
        pitch = 110 * 2 ** (generator.randrange(3) + generator.choice([0, 3, 5, 7, 10]) / 12)
        string = [generator.uniform(-1, 1) for _ in range(round(rate / pitch))]
        pan = generator.random()
        for i in range(rate):
            at = i % len(string)
            sample = string[at] = 0.498 * (string[at] + string[at - 1])
            if beat % 2 == 0 and i < 4000:
                sample += generator.uniform(-0.5, 0.5) * math.exp(-i / 800)
            channels[0][start + i] += sample * pan
            channels[1][start + i] += sample * (1 - pan)
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((2, 2, rate, 0, "NONE", ""))
        samples = (round(9000 * sample) for frame in zip(*channels) for sample in frame)
        writer.writeframes(array.array("h", samples).tobytes())
    return file.getvalue()


def album(tracks: int = 14) -> bytes:
    """The same music, several times over."""
    file = io.BytesIO()
    with wave.open(io.BytesIO(music())) as reader, wave.open(file, "wb") as writer:
        writer.setparams(reader.getparams())
        writer.writeframes(reader.readframes(reader.getnframes()) * tracks)
    return file.getvalue()


def picture(width: int = 1280, height: int = 960, seed: int = 1) -> bytes:
    """A PPM file of mountain ridges under a sky: smooth parts, textures, sharp edges and grain."""
    generator = random.Random(seed)
    pixels = [bytearray(3 * width) for _ in range(height)]
    for ridge in range(6):  # the first is the sky
        colour = [200 - 30 * ridge + generator.randint(-30, 30) for _ in range(3)]
        top, slope = height * (ridge + 1) / 8, 0.0
        texture = [0.0] * height
        for x in range(width):
            slope = 0.95 * slope + generator.uniform(-0.4, 0.4)
            top += slope
            start = max(0, int(top)) if ridge else 0
            for y in range(start, min(height, start + height // 2)):
                texture[y] = (0.49 * (texture[y] + texture[y - 1])
                              + (1 + 3 * ridge) * (generator.random() - 0.5))
                light = texture[y] + (y - start) / 12
                pixels[y][3 * x:3 * x + 3] = (min(255, max(0, int(part + light * tint)))
                                              for part, tint in zip(colour, (1.1, 1, 0.7)))
    return b"P6 %d %d 255\n" % (width, height) + b"".join(pixels)


def colouring_formula(nodes: int, colours: int, edges: Iterable[tuple[int, int]],
                      given: dict[int, int]) -> bytes:
    """In DIMACS form: each node has a colour, and no edge joins two of one colour."""
    def variable(node: int, colour: int) -> int:
        return 1 + node * colours + colour

    clauses = [[variable(node, colour) for colour in range(colours)] for node in range(nodes)]
    clauses += [[-variable(a, colour), -variable(b, colour)]
                for a, b in edges for colour in range(colours)]
    clauses += [[variable(node, colour)] for node, colour in given.items()]
    lines = [f"p cnf {nodes * colours} {len(clauses)}"]
    lines += [" ".join(map(str, clause)) + " 0" for clause in clauses]
    return "\n".join(lines).encode() + b"\n"


def colouring(nodes: int = 145, edges: int = 692, seed: int = 1) -> bytes:
    """A random graph that has just too many edges for four colours."""
    pairs = random.Random(seed).sample(list(itertools.combinations(range(nodes), 2)), edges)
    return colouring_formula(nodes, 4, pairs, {})


def sudoku(box: int = 5, clues: int = 330, seed: int = 1) -> bytes:
    """A 25 by 25 puzzle, with clues taken from a known solution."""
    side = box * box
    places = [(row, column, row // box * box + column // box)
              for row in range(side) for column in range(side)]
    edges = [(a, b) for a, b in itertools.combinations(range(len(places)), 2)
             if any(x == y for x, y in zip(places[a], places[b]))]
    solution = [(row * box + row // box + column) % side for row, column, _ in places]
    cells = random.Random(seed).sample(range(len(places)), clues)
    return colouring_formula(len(places), side, edges, {cell: solution[cell] for cell in cells})


def deployments(count: int = 16000, seed: int = 1) -> bytes:
    """Configuration files in YAML, with every style of collection and scalar."""
    generator = random.Random(seed)

    def phrase(length: int, separator: str = " ") -> str:
        return separator.join(generator.choices(WORDS, k=length))

    lines = []
    for number in range(count):
        lines += ["---", f"# {phrase(6)}", "kind: Deployment", "metadata:",
                  f"  name: {phrase(2, '-')}-{number}",
                  f"  labels: &labels {{app: {phrase(1)}, tier: '{phrase(2)}'}}",
                  "  description: >", f"    {phrase(9)}", f"    {phrase(7)}.", "spec:",
                  f"  replicas: {generator.randint(1, 12)}", "  selector: *labels", "  containers:"]
        for _ in range(generator.randint(1, 3)):
            lines += [f"    - image: {phrase(2, '/')}:{generator.randint(1, 9)}.{number % 20}",
                      f"      ports: [{generator.randint(1024, 9999)}, 443]",
                      f'      banner: "{phrase(3)}\\t\\u00e9\\n"', "      script: |",
                      f"        start --{phrase(3)}", f"        wait {phrase(1)}", "      env:"]
            lines += [f"        {phrase(2, '_').upper()}: {phrase(2)}"
                      for _ in range(generator.randint(1, 5))]
    return "\n".join(lines).encode() + b"\n"


def manual(sections: int = 9000, seed: int = 1) -> bytes:
    """Markdown, with the usual kinds of block and of inline markup."""
    generator = random.Random(seed)
    styles = ["{}"] * 30 + ["{},", "{}.", "*{}*", "**{}**", "`{}()`", '"{}"', "{} &amp;",
                            "[{0}](/pages/{0}.html)", "[{}]", "<kbd>{}</kbd>"]

    def line(length: int) -> str:
        return " ".join(generator.choice(styles).format(word)
                        for word in generator.choices(WORDS, k=length))

    blocks = [f"[{word}]: /glossary#{word}" for word in WORDS]
    for _ in range(sections):
        blocks += [f"## {line(3)}", "\n".join(line(11) for _ in range(generator.randint(2, 6)))]
        margin = generator.choice(["- ", "1. ", "> ", "    ", "- - "])
        blocks += ["\n".join(margin + line(7) for _ in range(generator.randint(2, 5)))]
    return "\n\n".join(blocks).encode() + b"\n"


def orders(count: int = 5000, copies: int = 10, seed: int = 1) -> bytes:
    """A shop's orders in JSON, with every kind of value."""
    generator = random.Random(seed)
    records = [{"id": number, "paid": generator.random() < 0.8, "coupon": None,
                "note": " ".join(generator.choices(WORDS, k=generator.randrange(12))) + "\n",
                "items": [{"name": generator.choice(WORDS), "count": generator.randint(1, 9),
                           "price": generator.randrange(10000) / 100,
                           "tags": generator.sample(WORDS, 2)}
                          for _ in range(generator.randint(1, 5))]} for number in range(count)]
    return json.dumps(records * copies).encode()


def speech(syllables: int = 100, copies: int = 20, rate: int = 8000, seed: int = 1) -> bytes:
    """Bare 16-bit samples: a buzz or a hiss, through two resonances that make it a vowel."""
    generator = random.Random(seed)
    samples: list[int] = []
    for _ in range(syllables):
        period, is_voiced = generator.randint(40, 90), generator.random() < 0.8
        sound = [float(i % period == 0) if is_voiced else generator.uniform(-0.1, 0.1)
                 for i in range(rate // 5)]
        for formant in (generator.uniform(300, 800), generator.uniform(900, 2400)):
            feedback = 1.9 * math.cos(2 * math.pi * formant / rate)
            for i in range(2, len(sound)):
                sound[i] += feedback * sound[i - 1] - 0.9025 * sound[i - 2]
        loudness = generator.uniform(2000, 20000) / max(abs(sample) for sample in sound)
        samples += (round(loudness * sample) for sample in sound)
    return array.array("h", samples).tobytes() * copies


def pixels(copies: int = 12) -> bytes:
    """The picture without its header, several times from top to bottom."""
    return picture().partition(b"\n")[2] * copies


def points(count: int = 16000, seed: int = 1) -> bytes:
    """In a cube, in Qhull's form."""
    generator = random.Random(seed)
    lines = [" ".join(f"{generator.random():.9f}" for _ in range(3)) for _ in range(count)]
    return "\n".join(["3", str(count), *lines, ""]).encode()


GENERATED: dict[str, Callable[[], bytes]] = {
    "music": music, "album": album, "picture": picture, "colouring": colouring, "sudoku": sudoku,
    "deployments": deployments, "manual": manual, "orders": orders, "speech": speech,
    "pixels": pixels, "points": points,
    # For training: smaller, and from another seed.
    "other-music": lambda: music(4, seed=2), "other-colouring": lambda: colouring(110, 540, seed=2),
    "other-sudoku": lambda: sudoku(4, 90, seed=2), "other-manual": lambda: manual(1000, seed=2),
    "other-deployments": lambda: deployments(2000, seed=2),
    "other-orders": lambda: orders(3000, 1, seed=2), "other-speech": lambda: speech(60, 1, seed=2),
    "other-pixels": lambda: picture(640, 480, seed=2).partition(b"\n")[2],
    "other-points": lambda: points(4000, seed=2)}


def input_path(name: str, sources: Sources, folder: Path) -> Path:
    """Makes the file, if it is missing or older than this one. "archive-N" has N megabytes."""
    path = folder / name
    if not path.exists() or path.stat().st_mtime < Path(__file__).stat().st_mtime:
        kind, _, size = name.partition("-")
        contents = (archive(sources, int(size)) if kind == "archive" else
                    other_archive(sources) if name == "other-archive" else GENERATED[name]())
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents)
    return path
