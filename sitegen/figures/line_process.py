"""A script in a process of its own, which answers each line that it is sent with one line."""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path


class LineProcess:
    def __init__(self, script: Path, **environment: str) -> None:
        self._script, self._environment = script, environment
        self.running: subprocess.Popen[bytes] | None = None
        # Held by a thread from starting the process until it has its answer.
        self.turn = threading.Lock()
        atexit.register(self.stop)

    def start(self, *arguments: str) -> None:
        """Unless it is running already."""
        if self.running is None or self.running.poll() is not None:
            self.stop()
            self.running = subprocess.Popen(
                [sys.executable, "-P", self._script, *arguments],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | self._environment,
            )

    def ask(self, line: str) -> bytes | None:
        """Nothing if it was never started, or ends before it has answered."""
        process, answer = self.running, b""
        try:
            if process and process.stdin and process.stdout:
                with suppress(OSError):
                    process.stdin.write(line.encode() + b"\n")
                    process.stdin.flush()
                    answer = process.stdout.readline()
        finally:
            # Also after an interrupt, when its late answer would be taken for the next line's.
            if not answer.endswith(b"\n"):
                self.stop()
        return answer if self.running else None

    def stop(self) -> None:
        process, self.running = self.running, None
        if process is not None:
            with suppress(OSError), process:
                process.kill()
