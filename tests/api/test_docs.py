"""Follows the pages as a reader would: saves each titled block, and runs the others."""

import re
import shlex

import pytest

from tests.conftest import ROOT

BLOCK = re.compile(r'(?ms)^```(\w+)(?: title="(.*?)")?\n(.*?)^```')


def run_line(turnsim, line):
    command, _, appended = line.partition(" >> ")
    program, *words = shlex.split(command)
    args = [str(next(turnsim.folder.glob(word))) if "*" in word else word for word in words]
    if program == "pytest":
        assert pytest.main(["-s", "--assert=plain", *args]) == 0
        return
    outcome = turnsim(*args)
    assert outcome.status == 0, outcome.output
    if appended:
        with (turnsim.folder / appended).open("a", encoding="utf-8") as file:
            file.write(outcome.stdout)


@pytest.mark.parametrize("page", ["tables", "starting", "python"])
def test_the_examples_run(turnsim, page):
    blocks = BLOCK.findall((ROOT / f"docs/{page}.md").read_text(encoding="utf-8"))
    assert blocks
    for language, title, text in blocks:
        if title:
            turnsim.write(title, text)
        elif language == "python":
            exec(text, {})
        else:
            for line in text.splitlines():
                run_line(turnsim, line)
