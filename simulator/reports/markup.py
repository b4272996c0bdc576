"""Sections as HTML. They are rendered here, not in the browser, so that a mail preview with no scripts shows them."""

from collections.abc import Iterable
from html import escape
from urllib.parse import quote

from graders.events import Verdict
from simulator.reports.screen import VERDICT_STYLES, printable
from simulator.reports.sections import Cell, Label, Section, english, figure_columns


def words(text: str | Label) -> str:
    """The style sheet shows one of a label's two languages."""
    if isinstance(text, Label) and text.en != text.ko:
        return f'<span class="en">{words(text.en)}</span><span class="ko">{words(text.ko)}</span>'
    return escape(printable(text.en if isinstance(text, Label) else text))


def _bar(counts: dict[Verdict, int]) -> str:
    parts, start, total = [], 0, sum(counts.values())
    for verdict in VERDICT_STYLES:
        if count := counts.get(verdict, 0):
            title = f"<title>{verdict} {count}</title>"
            parts.append(f'<rect class="{verdict}" x="{start}" width="{count}" height="1">{title}</rect>')
            start += count
    return f'<svg class="bar" role="img" viewBox="0 0 {total} 1" preserveAspectRatio="none">{"".join(parts)}</svg>'


def _cell(cell: Cell, figure: bool, links: bool, span: int) -> str:
    content = words(cell.text)
    if cell.verdict:
        content = f'<span class="mark {cell.verdict}">{content}</span>'
    if cell.episode and links:
        content = f'<a href="#cases/{"/".join(quote(str(part), safe="") for part in cell.episode)}">{content}</a>'
    if cell.bar:
        room = "long" if len(english(cell.text)) > len("100%") else "short"  # so that all bars are equally wide
        content = f'<span class="charted">{_bar(cell.bar)}<span class="{room}">{content}</span></span>'
    if span > 1:
        return f'<td class="heading" colspan="{span}">{content}</td>'
    kind = "zero" if cell.text == "0" else "figure"
    return f'<td class="{kind}">{content}</td>' if figure else f"<td>{content}</td>"


def _section(section: Section, links: bool) -> str:
    parts = [f"<h2>{words(section.title)}</h2>", *(f"<p>{words(text)}</p>" for text in section.paragraphs)]
    if section.rows:
        figures = figure_columns(section)
        head = "".join(
            f'<th class="figure">{words(name)}</th>' if place in figures else f"<th>{words(name)}</th>"
            for place, name in enumerate(section.columns)
        )

        def span(row: list[Cell]) -> int:
            return len(section.columns) if len(row) == 1 else 1

        rows = "\n".join(
            f"<tr>{''.join(_cell(cell, place in figures, links, span(row)) for place, cell in enumerate(row))}</tr>"
            for row in section.rows
        )
        kind = "chart" if any(cell.bar for cell in section.rows[0]) else "list" if section.as_list else "plain"
        parts.append(
            f'<div class="scroll"><table class="{kind}"><thead><tr>{head}</tr></thead>'
            f"<tbody>{rows}</tbody></table></div>"
        )
    return f"<section>{''.join(parts)}</section>\n"


def sections_markup(sections: Iterable[Section], links: bool = True) -> str:
    return "".join(_section(section, links) for section in sections)
