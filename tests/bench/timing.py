"""How commands are timed, so that a busy or drifting machine treats all compilers alike."""

import os
import resource
import shlex
import subprocess
import time
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from programs import Failure

COMMAND_SECONDS = 300
NOWHERE = Path(os.devnull)

Command = Sequence[str | Path]
Key = TypeVar("Key", bound=Hashable)


@contextmanager
def pinned(*cores: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, cores)
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


def processor_seconds(command: Command, folder: Path, source: Path = NOWHERE,
                      output: Path = NOWHERE, status: int = 0, is_noisy: bool = False) -> float:
    """Runs a command. Processor time, unlike the clock, leaves out waiting for other processes.

    A noisy command writes its results to standard error, so that is not kept for a message.
    """
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with source.open("rb") as reader, output.open("wb") as writer:
        try:
            result = subprocess.run(command, cwd=folder, stdin=reader, stdout=writer,
                                    stderr=writer if is_noisy else subprocess.PIPE,
                                    timeout=COMMAND_SECONDS, check=False)
        except subprocess.TimeoutExpired as error:
            raise Failure(str(error)) from error
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode != status:
        errors = (result.stderr or b"").decode(errors="replace")[-2000:]
        raise Failure(f"{shlex.join(map(str, command))}: status {result.returncode}\n{errors}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def clock_seconds(command: Command, folder: Path) -> float:
    """It sets no time limit, since Python would keep to one by polling."""
    start = time.perf_counter()
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    if result.returncode != 0:
        raise Failure(f"{shlex.join(map(str, command))}:\n{result.stderr[-2000:]}")
    return seconds


def take_turns(jobs: Mapping[Key, Callable[[], list[float]]], rounds: int,
               enough_seconds: float) -> dict[Key, float]:
    """Each job gives the figures of its parts, and counts with the sum of each part's best.

    A job that has been timed for long enough gets no more rounds: its figure is steady.
    """
    samples: dict[Key, list[list[float]]] = {key: [] for key in jobs}
    for _ in range(rounds):
        for key, taken in samples.items():
            if sum(part for sample in taken for part in sample) < enough_seconds:
                taken.append(jobs[key]())
    return {key: sum(map(min, zip(*taken))) for key, taken in samples.items()}
