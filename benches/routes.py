#!/usr/bin/env python3
"""Times the site's pages and forms and the commands, on small and large puzzles of any seed.

usage: benches/routes.py [SEED]

Build first: cargo build --release. Each row has the first time, when nothing is cached, and the
median of later ones. The slowest rows come last.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from client import Browser, Form, paths, pawzles, serving
from timing import PAWZLES, cpu_ms

REPEATS = 7
# Work that takes longer than this is repeated only once.
SLOW_MS = 100
SHEET = 24
# For each game: the smallest and the largest that it deals, and a typed question.
GAMES = {
    "cats": ("5", "14", "fewest"),
    "network": ("5", "26", "board"),
    "logic": ("3x3", "6x6", "board"),
    "dogbunny": ("5", "10", "map"),
}
SITE_PAGES = (
    "/ /play /daily /unlimited /rules /tips /help /settings /settings/zones /gallery /me /me/data "
    "/me/delete /packs /manifest.webmanifest /robots.txt /sitemap.xml /healthz"
)
GAME_PAGES = (
    "levels levels/1 daily archive unlimited learn rules rules/examples/1 tips tips/masterclass "
    "tips/masterclass/examples/1/steps tips/by-ear course print make"
)
Row = tuple[float, float, str]


def timed(name: str, work: Callable[[], object]) -> Row:
    def once() -> float:
        started = time.perf_counter()
        work()
        return 1000 * (time.perf_counter() - started)

    first = once()
    repeats = REPEATS if first < SLOW_MS else 1
    return statistics.median(once() for _ in range(repeats)), first, name


def request(browser: Browser, name: str, path: str, form: Form | None = None) -> Row:
    def send() -> None:
        if (status := browser.send(path, form)) != 200:
            sys.exit(f"{name} was answered with {status}.")

    return timed(name, send)


def pages(browser: Browser) -> list[Row]:
    of_games = [f"/{game}/{page}" for game in GAMES for page in GAME_PAGES.split()]
    rows = [request(browser, path, path) for path in SITE_PAGES.split() + of_games]
    for game in GAMES:
        slug = json.loads(pawzles("explain", game, "--json", text=pawzles("generate", game)))
        drill = f"/{game}/tips/{slug['steps'][0]['technique']}/drill"
        rows.append(request(browser, f"{game}: a drill", drill))
    return rows


def puzzle_rows(browser: Browser, game: str, size: str, grade: str, seed: str) -> list[Row]:
    order = ["generate", game, "--size", size, "--difficulty", grade, "--seed", seed]
    puzzles = pawzles(*order, "--count", str(SHEET + 1))
    *others, board = paths(game, puzzles)
    puzzle, fields = puzzles.splitlines()[-1], [("size", size), ("difficulty", grade)]
    sheet = f"/{game}/print/" + ".".join(path.split("/")[-1] for path in others)
    requests: list[tuple[str, str, Form | None]] = [
        ("board", board, None),
        ("hint", board, [("action", "hint")]),
        ("check", board, [("action", "check")]),
        ("typed line", board, [("action", "send"), ("command", GAMES[game][2])]),
        ("new puzzle", f"/{game}/unlimited", fields),
        ("sheet", sheet, None),
        ("sheet as text", f"{sheet}/text", None),
        ("new sheet", f"/{game}/print", [*fields, ("count", str(SHEET))]),
        ("paste", f"/{game}/make", [("puzzle", puzzle)]),
    ]
    rows = [request(browser, f"{game} {size}: {it}", path, form) for it, path, form in requests]
    draft = browser.path.partition("?")[0]
    for page in ("", "/export", "/answer"):
        rows.append(request(browser, f"{game} {size}: draft{page}", draft + page))
    for command in (order, ["check", game], ["explain", game]):
        run = partial(cpu_ms, PAWZLES, *command, text=puzzle)
        rows.append(timed(f"{game} {size}: pawzles {command[0]}", run))
    return rows


def operator_rows(folder: Path) -> list[Row]:
    def run(command: str, *options: str) -> None:
        for old in folder.glob("copy.db*"):
            old.unlink()
        cpu_ms(PAWZLES, command, "--database", f"{folder}/site.db", *options)

    commands = [["reports"], ["prune", "--solved", "30"], ["backup", f"{folder}/copy.db"]]
    return [timed(f"pawzles {command[0]}", partial(run, *command)) for command in commands]


def main() -> None:
    seed = sys.argv[1] if len(sys.argv) > 1 else "1"
    with tempfile.TemporaryDirectory() as name, serving(Path(name), [], "--no-rate-limit") as server:
        browser = Browser(server[0], "127.0.0.1")
        browser.send("/cats/levels/9", [("cell", "A1")])
        rows = pages(browser)
        for game, (small, large, _) in GAMES.items():
            rows += puzzle_rows(browser, game, small, "easy", seed)
            rows += puzzle_rows(browser, game, large, "expert", seed)
        rows += operator_rows(Path(name))
        nine = paths("cats", pawzles("generate", "cats", "--size", "9", "--seed", seed))[0]
        board = request(browser, "a 9×9 board", nine)[0]
    print(f"  median    first  boards (one is {board:.2f} ms)")
    for median, first, row in sorted(rows):
        print(f"{median:8.1f} {first:8.1f} {median / board:7.1f}  {row}")


if __name__ == "__main__":
    main()
