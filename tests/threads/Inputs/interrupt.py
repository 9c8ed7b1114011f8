"""Sends lrcc a signal while it holds make's one free job slot, and prints what becomes of the slot.

Usage: interrupt.py LARGE.c SCRATCH
"""
import os
import resource
import select
import signal
import subprocess
import sys
import time

large, scratch = sys.argv[1:]
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
last_header = f"{scratch}.fifo"
if not os.path.exists(last_header):
    os.mkfifo(last_header)
with open(large) as source, open(f"{scratch}.c", "w") as stalling:
    stalling.write(f'{source.read()}\n#include "{last_header}"\n')

for number in (signal.SIGTERM, signal.SIGUSR1, signal.SIGXCPU, signal.SIGABRT, signal.SIGSEGV):
    reader, writer = os.pipe()
    os.write(writer, b"+")
    compiler = subprocess.Popen(
        ["lrcc", "-c", f"{scratch}.c", "-o", f"{scratch}.o"], pass_fds=(reader, writer),
        env={**os.environ, "MAKEFLAGS": f"-j2 --jobserver-auth={reader},{writer}"},
        stderr=subprocess.DEVNULL)
    deadline = time.monotonic() + 60
    while select.select([reader], [], [], 0)[0] and time.monotonic() < deadline:
        time.sleep(0.01)
    was_held = not select.select([reader], [], [], 0)[0]
    compiler.send_signal(number)
    status = compiler.wait()
    os.write(writer, b"!")  # so that the read never waits
    print(f"{number.name}: held {was_held}, status {status}, leaving {os.read(reader, 9).decode()}")
