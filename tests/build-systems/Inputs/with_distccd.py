"""Runs a command while a distccd on loopback offers it lrcc.

Usage: with_distccd.py BUILD_FOLDER LOG COMMAND...
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

LOOPBACK = "127.0.0.1"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def start_server(folder: Path, build: Path, port: int, log: Path) -> "subprocess.Popen[bytes]":
    """distccd gives up root's rights, so it gets a copy of lrcc that anyone can run."""
    (folder / "bin").mkdir()
    (folder / "work").mkdir()
    shutil.copy(build / "bin/lrcc", folder / "bin")
    (folder / "commands").write_text(f"{folder}/bin/lrcc\n")
    for name, mode in {".": 0o755, "bin": 0o755, "bin/lrcc": 0o755, "commands": 0o644,
                       "work": 0o1777}.items():
        (folder / name).chmod(mode)
    with log.open("wb") as output:
        return subprocess.Popen(
            ["distccd", "--daemon", "--no-detach", "--listen", LOOPBACK, "--allow", LOOPBACK,
             "--port", str(port), "--jobs", "2", "--log-stderr", "--log-level", "debug"],
            env=dict(os.environ, DISTCC_CMDLIST=str(folder / "commands"),
                     TMPDIR=str(folder / "work")),
            stderr=output, start_new_session=True)


def wait_for(text: str, times: int, log: Path, server: "subprocess.Popen[bytes]") -> None:
    deadline = time.monotonic() + 60
    while log.read_text().count(text) < times:
        if server.poll() is not None or time.monotonic() > deadline:
            sys.exit(f"distccd did not say '{text}':\n{log.read_text()}")
        time.sleep(0.02)


def main() -> int:
    build, log, command = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:]
    port = free_port()
    # lit's own temporary folder is closed to the user that distccd becomes.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        server = start_server(Path(folder), build, port, log)
        try:
            wait_for("listening on", 1, log, server)
            client = dict(os.environ, DISTCC_HOSTS=f"{LOOPBACK}:{port}/2", DISTCC_DIR=folder)
            status = subprocess.run(command, env=client, check=False).returncode
            # The server sums up each job only after it has replied.
            wait_for("dcc_job_summary", log.read_text().count("connection from"), log, server)
            return status
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    sys.exit(main())
