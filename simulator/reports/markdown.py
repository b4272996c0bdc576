"""SUMMARY.md."""

import re
from collections.abc import Iterable, Iterator

from simulator.reports.screen import printable
from simulator.reports.sections import Label, Section, english, figure_columns
from simulator.reports.summary import Summary

# Markup, and what a renderer would turn into a link. An underscore inside a word is neither.
_MARKUP = re.compile(
    r"[\\`*\[\]<>|&~#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|\A[-+=]|(?<=\A\d)[.)](?= )", re.IGNORECASE
)


def _text(text: str | Label) -> str:
    return _MARKUP.sub(r"\\\g<0>", printable(english(text)).strip()).replace("\n", "<br>")


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _blocks(section: Section) -> Iterator[str]:
    yield f"## {_text(section.title)}"
    yield from map(_text, section.paragraphs)
    if section.rows:
        width, figures = max(len(section.columns), *map(len, section.rows)), figure_columns(section)
        head = _row([*map(_text, section.columns), *[""] * (width - len(section.columns))])
        rule = _row("---:" if place in figures else "---" for place in range(width))
        yield "\n".join([head, rule, *(_row(_text(cell.text) for cell in row) for row in section.rows)])


def summary_markdown(summary: Summary) -> str:
    blocks = [
        f"# turnsim run {_text(summary.run.info.id)}",
        "\n".join(f"- {name.en}: {_text(value)}" for name, value in summary.headline),
        *(f"**{_text(notice)}**" for notice in summary.notices),
        *(block for section in summary.sections for block in _blocks(section)),
    ]
    return "\n\n".join(blocks) + "\n"
