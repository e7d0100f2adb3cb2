#!/usr/bin/env python3
"""Loads a server from one address in every costly way, while a player at another plays on.

usage: benches/memory.py [WRAPPER...]

Build first: cargo build --release. It needs Linux. The wrapper starts the server under a cap, as
in: benches/memory.py systemd-run --scope -q -p MemoryMax=256M
"""

import json
import os
import re
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import count, takewhile
from pathlib import Path

from client import Browser, generated, paths, serving

SECONDS = 45


def largest_logic() -> str:
    labels = [[f"{'語' * 55}{group}x{item}" for item in range(7)] for group in range(7)]
    pairs = [(1 + nth % 6, nth % 7) for nth in range(42)]
    clues = [[f"c0:{labels[0][item]}", f"c{group}:{labels[group][item]}"] for group, item in pairs]
    return json.dumps({
        "categories": [{"name": f"c{nth}", "items": items} for nth, items in enumerate(labels)],
        "clues": [{"type": "same", "items": items} for items in clues],
    }, ensure_ascii=False)


def loads(port: int) -> dict[str, Callable[[int], int]]:
    """Each kind of costly request, by name. It takes its turn's number, and gives a status."""
    networks = generated("network", 2000, "--size", "26")
    maps = generated("dogbunny", 60, "--size", "10", "--difficulty", "hard")
    cases = (Path(__file__).parent.parent / "tests/cases/slow-cats.jsonl").read_text()
    slow = paths("cats", json.dumps(json.loads(cases.splitlines()[0])["puzzle"]))
    sheet = "/network/print/" + ".".join(path.split("/")[-1] for path in networks[:24])
    drill = f"/cats/tips/last-cell/drill/{slow[0].split('/')[-1]}/1AA"
    moves = [("cell", "A1")] + [("then", f"cell={c}{r}") for c in "CEGIK" for r in range(1, 11)][:49]
    browser, unread, draft = Browser(port, "127.0.0.1"), list[socket.socket](), largest_logic()
    browser.send("/cats/levels/9", [("cell", "A1")])

    def leave_unread(_turn: int) -> int:
        unread.append(socket.create_connection(("127.0.0.1", port), 60))
        unread[-1].sendall(f"GET {sheet} HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        if len(unread) > 100:
            unread.pop(0).close()
        try:
            return int(unread[-1].recv(12, socket.MSG_PEEK)[9:] or 0)
        except OSError:
            return 0

    return {
        "a sheet of 24 large Networks, never read": leave_unread,
        "a press at an unseen code": lambda n: browser.send(networks[n % 2000], [("cell", "A1")]),
        "a hint on an unseen map": lambda n: browser.send(maps[n % 60], [("action", "hint")]),
        "50 moves in a costly drill": lambda _: browser.send(drill, moves),
        "a paste of 85,000 escapes": lambda _: browser.send(
            "/cats/make", [("puzzle", "x = [" + '\\"' * 85000)]),
        "the largest draft": lambda n: browser.send("/logic/make", [("puzzle", draft + " " * n)]),
        "the download of all that": lambda _: browser.send("/me/data"),
        "a sheet of 24 new expert maps": lambda _: browser.send(
            "/dogbunny/print", [("count", "24"), ("size", "8"), ("difficulty", "expert")]),
    }


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def memory_mb(pid: int, key: str) -> int:
    return int(re.findall(rf"{key}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) // 1024


def measure(port: int, pid: int, folder: Path) -> None:
    requests = loads(port)
    print(f"at rest: {memory_mb(pid, 'VmRSS')} MB")
    for name, request in requests.items():
        before, status = cpu_seconds(pid), request(0)
        print(f"{name}: {status}, {cpu_seconds(pid) - before:.2f} s of CPU")

    end, player = time.monotonic() + SECONDS, Browser(port, "127.0.0.2")
    waits: dict[str, list[float]] = {"cell": [], "action": []}

    def play(turn: int) -> int:
        time.sleep(0.1)
        field, started = ("action", "hint") if turn % 5 == 4 else ("cell", "B2"), time.monotonic()
        status = player.send("/cats/levels/20", [field])
        waits[field[0]].append(1000 * (time.monotonic() - started))
        return status

    def repeat(request: Callable[[int], int]) -> Counter[int]:
        def paced(turn: int) -> int:
            time.sleep(0.02)
            return request(turn)

        return Counter(map(paced, takewhile(lambda _: time.monotonic() < end, count(1))))

    requests["the other player"] = play
    with ThreadPoolExecutor(len(requests)) as threads:
        for name, statuses in zip(requests, threads.map(repeat, requests.values())):
            print(f"{name}: {dict(statuses)}")
    for name, times in zip(["moves", "hints"], map(sorted, waits.values())):
        print(f"their {name}: median {times[len(times) // 2]:.0f} ms, worst {times[-1]:.0f} ms")
    stored = sum(file.stat().st_size for file in folder.iterdir()) / 2**20
    print(f"peak: {memory_mb(pid, 'VmHWM')} MB; database and its log: {stored:.0f} MB")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), sys.argv[1:]) as (port, pid):
        measure(port, pid, Path(folder))


if __name__ == "__main__":
    main()
