#!/usr/bin/env python3
"""Times the generators against their targets. Build first: cargo build --release.

usage: benches/generators.py [GAME...]
"""

import json
import statistics
import sys
from collections.abc import Callable, Iterator

from timing import PAWZLES, cpu_ms, net_ms, yardstick_ms

GRADES = ["easy", "medium", "hard", "expert"]

# What was measured, a note on it, the figure, and the most that the figure may be.
Row = tuple[str, str, float, float]


def generate(game: str, count: int, *options: str) -> tuple[float, list[str]]:
    """Mean CPU time for a puzzle, and the puzzles."""
    total, output = cpu_ms(
        PAWZLES, "generate", game, "--seed", "bench", "--count", str(count), *options
    )
    return total / count, output.splitlines()


def cats(yardstick: float) -> Iterator[Row]:
    for size, target in [(8, 2), (10, 8), (12, 6)]:
        for grade in GRADES:
            ms, _ = generate("cats", 200, "--size", str(size), "--difficulty", grade)
            yield f"cats {size} {grade}, yardsticks", f"{ms:.2f} ms", ms / yardstick, target
    for grade in GRADES:
        ms, _ = generate("cats", 200, "--look", "designed", "--size", "9", "--difficulty", grade)
        yield f"cats designed 9 {grade}, yardsticks", f"{ms:.1f} ms", ms / yardstick, 40
    for grade in GRADES:
        ms, _ = generate("cats", 60, "--mode", "two", "--size", "10", "--difficulty", grade)
        yield f"cats two 10 {grade}, yardsticks", f"{ms:.1f} ms", ms / yardstick, 100


def network(_yardstick: float) -> Iterator[Row]:
    for size, mode, count in [
        ("13x11", "bounded", 3000),
        ("13x11", "torus", 3000),
        ("25x25", "bounded", 300),
    ]:
        theirs = net_ms(size + ("w" if mode == "torus" else ""), count)
        ms, _ = generate("network", count, "--size", size, "--mode", mode)
        yield f"network {size} {mode}, of Net", f"{ms:.2f} ms, Net {theirs:.2f}", ms / theirs, 1


def logic(yardstick: float) -> Iterator[Row]:
    ms, puzzles = generate("logic", 100, "--size", "6x5", "--difficulty", "hard")
    yield "logic 6x5 hard, yardsticks", f"{ms:.1f} ms", ms / yardstick, 15
    clues = [len(json.loads(puzzle)["clues"]) for puzzle in puzzles]
    yield "logic 6x5 hard, median clues", f"{min(clues)} to {max(clues)}", statistics.median(clues), 17


def dogbunny(yardstick: float) -> Iterator[Row]:
    ms, _ = generate("dogbunny", 60, "--size", "8", "--difficulty", "expert")
    yield "dogbunny 8 expert, yardsticks", f"{ms:.0f} ms", ms / yardstick, 15


def main() -> int:
    games: dict[str, Callable[[float], Iterator[Row]]] = {
        bench.__name__: bench for bench in (cats, network, logic, dogbunny)
    }
    if not set(sys.argv[1:]) <= set(games):
        sys.exit(__doc__)
    yardstick = yardstick_ms()
    print(f"yardstick: {yardstick:.2f} ms")
    missed = False
    for game in sys.argv[1:] or games:
        for name, note, figure, target in games[game](yardstick):
            missed |= figure > target
            verdict = "MISSED" if figure > target else "met"
            print(f"{name:36} {figure:7.2f}  target {target:<4} {verdict:6} ({note})", flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
