"""CPU time of child processes, and the yardstick that makes it comparable between machines."""

import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

PAWZLES = str(Path(__file__).resolve().parent.parent / "target" / "release" / "pawzles")


def program(name: str, source: str) -> str:
    found = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
    if not found:
        sys.exit(f"{name} is not installed. It comes from {source}.")
    return found


def cpu_ms(*command: str, text: str = "", check: bool = True) -> tuple[float, str]:
    """Runs a command on `text`, and returns its user and system time with its output."""

    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return 1000 * (usage.ru_utime + usage.ru_stime)

    before = used()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=check)
    return used() - before, done.stdout


def net_ms(board: str, count: int) -> float:
    """CPU time for one board of Simon Tatham's Net."""
    net = program("sgt-net", "Debian's sgt-puzzles")
    return cpu_ms(net, "--generate", str(count), board)[0] / count


def yardstick_ms() -> float:
    return net_ms("25x25", 300)
