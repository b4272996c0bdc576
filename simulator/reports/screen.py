"""Writes to the terminal so that text from users and models stays text."""

import os
import re

from rich.console import Console
from rich.text import Text

from graders.events import Verdict
from simulator.secrets import scrub

VERDICT_STYLES: dict[Verdict, str] = {
    "PASS": "green",
    "FAIL": "red",
    "REVIEW": "yellow",
    "ERROR": "magenta",
    "NOT_RUN": "dim",
}
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    """Control characters are spelt out, so that they cannot move the cursor or reorder what is shown."""
    return _CONTROLS.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


def plain(text: object, style: str = "") -> Text:
    return Text(printable(str(text)), style)


class _Console(Console):
    def on_broken_pipe(self) -> None:
        """A reader that has left, such as `head`, neither stops a run nor changes its exit status."""
        self.quiet = True
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.file.fileno())


def new_console(stderr: bool = False) -> Console:
    """It reads no markup: styles come from `Text` objects only."""
    return _Console(stderr=stderr, markup=False, highlight=False, emoji=False)


def say(text: str, style: str = "", *, stderr: bool = False) -> None:
    """A line is never broken, so that a path or a command in it can be copied."""
    new_console(stderr).print(plain(scrub(text), style), soft_wrap=True)
