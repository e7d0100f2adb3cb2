#!/usr/bin/env python3
"""Times `check cats` beside qsolve (cargo install qsolve) on the same generated boards.

The cost of starting each program is measured apart and taken off, since qsolve is started once for
each board. Ours also counts the solutions and writes a report.
"""

import json
import tempfile
from pathlib import Path

from timing import PAWZLES, cpu_ms, program

# qsolve's letters for its colours.
COLOURS = "krgybmcwKRGYBMCW"
BOARDS = 40
REPEATS = 50


def main() -> None:
    qsolve = program("qsolve", "`cargo install qsolve`")
    start = sum(cpu_ms(qsolve, "--version")[0] for _ in range(BOARDS))
    our_start = sum(cpu_ms(PAWZLES, "--version")[0] for _ in range(BOARDS)) / BOARDS
    for size in ("8", "10", "12"):
        order = ["--size", size, "--difficulty", "hard", "--count", str(BOARDS), "--seed", "engine"]
        boards = cpu_ms(PAWZLES, "generate", "cats", *order)[1]
        # All the boards go through one process of ours, several times over for a steady figure.
        whole = cpu_ms(PAWZLES, "check", "cats", "--lines", "--json", text=boards * REPEATS)[0]
        ours = (whole - our_start) / REPEATS
        theirs = -start
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder) / "board.txt"
            for board in boards.splitlines():
                text = "\n".join(json.loads(board)["rows"])
                file.write_text(text.translate(str.maketrans("ABCDEFGHIJKLMNOP", COLOURS)))
                theirs += cpu_ms(qsolve, "solve", str(file))[0]
        print(
            f"{size:>2}: ours {ours / BOARDS:.3f} ms, qsolve {theirs / BOARDS:.2f} ms a board,",
            f"{theirs / ours:.0f} times faster",
        )


if __name__ == "__main__":
    main()
