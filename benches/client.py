"""A server of the release build, a browser for it, and puzzles to ask it for."""

import json
import re
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from urllib.parse import urlencode

from timing import PAWZLES, cpu_ms

Form = list[tuple[str, str]]


class Browser:
    """Keeps its cookies and the path that it has come to, and follows redirects."""

    def __init__(self, port: int, address: str) -> None:
        self.port, self.address = port, address
        self.cookies: dict[str, str] = {}
        self.path = "/"

    def send(self, path: str, form: Form | None = None) -> int:
        """The status of the last answer, or 0 if the server closed the connection."""
        self.path = path
        connection = HTTPConnection("127.0.0.1", self.port, 60, (self.address, 0))
        headers = {
            "Cookie": "; ".join(f"{name}={value}" for name, value in self.cookies.items()),
            "Content-Type": "application/x-www-form-urlencoded",
        }
        try:
            connection.request("POST" if form else "GET", path, urlencode(form or []), headers)
            answer = connection.getresponse()
            answer.read()
        except (OSError, HTTPException):
            return 0
        finally:
            connection.close()
        for cookie in answer.headers.get_all("Set-Cookie") or []:
            name, _, value = cookie.partition(";")[0].partition("=")
            self.cookies[name] = value
        location = answer.headers.get("Location")
        return self.send(location.partition("#")[0]) if location else answer.status


def pawzles(*args: str, text: str = "") -> str:
    return cpu_ms(PAWZLES, *args, text=text, check=False)[1]


def paths(game: str, puzzles: str) -> list[str]:
    reports = pawzles("check", game, "--lines", "--json", text=puzzles)
    return [json.loads(report)["path"] for report in reports.splitlines()]


def generated(game: str, number: int, *options: str) -> list[str]:
    return paths(game, pawzles("generate", game, "--seed", "1", "--count", str(number), *options))


@contextmanager
def serving(folder: Path, wrapper: list[str], *options: str) -> Iterator[tuple[int, int]]:
    """Runs a server with its database in `folder`, and gives its port and process id."""
    command = [PAWZLES, "serve", "--listen", "127.0.0.1:0", "--database", f"{folder}/site.db"]
    with subprocess.Popen(
        [*wrapper, *command, *options], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        try:
            yield int(re.findall(r"127\.0\.0\.1:(\d+)", server.stdout.readline())[0]), server.pid
        finally:
            server.terminate()
