"""Runs lrcc in several surroundings, and prints how many threads it starts in each.

Usage: count_threads.py LARGE.c SMALL.c SCRATCH
"""
import os
import resource
import subprocess
import sys

large, small, scratch = sys.argv[1:]
processors = sorted(os.sched_getaffinity(0))[:2]


def count(source: str, *options: str, flags: str = "", keep: tuple[int, ...] = (),
          width: int = 2) -> int:
    os.sched_setaffinity(0, processors[:width])
    command = ["lrcc", "-O2", "-c", source, "-o", f"{scratch}.o", *options]
    subprocess.run(["strace", "-e", "trace=clone,clone3", "-o", f"{scratch}.trace", *command],
                   check=True, env={**os.environ, "MAKEFLAGS": flags}, pass_fds=keep)
    with open(f"{scratch}.trace") as trace:
        return sum("CLONE_THREAD" in line and "= -1" not in line for line in trace)


def under_make(name: str, reader: int, writer: int, slots: bytes) -> str:
    os.write(writer, slots)
    threads = count(large, flags=f" -j2 --jobserver-auth={name}", keep=(reader, writer))
    os.write(writer, b"!")  # so that the read never waits
    return f"{threads}, leaving {os.read(reader, 100).decode()}"


print("small:", count(small))
print("large:", count(large))
print("one processor:", count(large, width=1))
print("-fthreads=1:", count(large, "-fthreads=1"))
print("-fthreads=8:", count(large, "-fthreads=8"))
ends = os.pipe()
print("no free slot:", under_make(f"{ends[0]},{ends[1]}", *ends, b""))
print("a free slot:", under_make(f"{ends[0]},{ends[1]}", *ends, b"+"))
print("pipe closed:", count(large, flags=f"-j2 --jobserver-auth={ends[0]},{ends[1]}"))
if os.path.exists(f"{scratch}.fifo"):
    os.remove(f"{scratch}.fifo")
os.mkfifo(f"{scratch}.fifo")
fifo = os.open(f"{scratch}.fifo", os.O_RDWR)
print("named pipe:", under_make(f"fifo:{scratch}.fifo", fifo, fifo, b"x"))
resource.setrlimit(resource.RLIMIT_AS, (8 << 30, 8 << 30))
print("ulimit -v:", count(large))
