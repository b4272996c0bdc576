"""report.html: one file that needs no network. Its source is in assets/, and is put inline here."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from hashlib import sha256
from html import escape
from pathlib import Path
from string import Template

import msgspec

from simulator.reports.markup import sections_markup, words
from simulator.reports.screen import printable
from simulator.reports.sections import Label, Section
from simulator.reports.summary import Summary
from simulator.review.decisions import recorded_decisions, run_mark
from simulator.secrets import scrub

ASSETS = Path(__file__).with_name("assets")
SCRIPTS = ("base", "store", "decisions", "state", "checks", "steps", "episode", "list", "main")
CLOSING = "</body>\n</html>\n"


def _asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _allowed(source: str) -> str:
    return f"'sha256-{b64encode(sha256(source.encode()).digest()).decode()}'"


def _opening(title: str, tabs: str, main: str, scripts: Iterable[str], served: bool = False) -> str:
    """Only our own script and style may run, and nothing may be fetched but from the review server."""
    style = _asset("page.css") + _asset("episode.css")
    script = "\n".join(_asset(f"{name}.js") for name in scripts)
    policy = (
        f"default-src 'none'; script-src {_allowed(script)}; style-src {_allowed(style)}; base-uri 'none'; "
        f"form-action 'none'; require-trusted-types-for 'script'" + "; connect-src 'self'" * served
    )
    return Template(_asset("page.html")).substitute(
        title=escape(printable(title)), tabs=tabs, main=scrub(main), policy=policy, style=style, script=script
    )


def sections_page(title: Label, sections: Iterable[Section]) -> str:
    """A page of sections alone, in the report's look."""
    main = f'<div class="sheet"><h1>{words(title)}</h1>{sections_markup(sections, links=False)}</div>'
    return _opening(title.en, "", main, ["base"]) + CLOSING


def _heading(summary: Summary, served: bool) -> str:
    facts = "".join(f"<div><dt>{words(name)}</dt><dd>{words(value)}</dd></div>" for name, value in summary.headline)
    notices = list(summary.notices)
    if (count := summary.archive.left_out) and not served:
        notices.append(
            Label(
                f"To keep this file small, {count} episode(s) are listed without their transcripts, passing ones "
                "first. `turnsim review RUN` shows them all.",
                f"파일 크기를 줄이려고 에피소드 {count}개는 (통과한 것부터) 대화 기록 없이 목록에만 실었습니다. "
                "`turnsim review RUN`으로 모두 볼 수 있습니다.",
            )
        )
    return f'<dl class="facts">{facts}</dl>' + "".join(f'<p class="notice">{words(text)}</p>' for text in notices)


def report_page(summary: Summary, reviewer: str | None = None) -> Iterator[str]:
    """With a `reviewer`, it is the review server's page, which asks the server for each episode."""
    run, served = summary.run, reviewer is not None
    views: dict[Label | None, list[Section]] = {None: []}
    for section in summary.sections:
        views.setdefault(section.view, []).append(section)
    tabs, sheets, heading = {}, [], _heading(summary, served)
    for number, (view, sections) in enumerate(views.items()):
        name = f"view{number}" if view else "overview"
        tabs[name] = view or Label("Overview", "개요")
        title = f"<h1>{words(tabs[name])} <small>{words(run.info.id)}</small></h1>"
        sheets.append(f'<div class="sheet" data-view="{name}">{title}{heading}{sections_markup(sections)}</div>')
    tabs |= {"cases": Label("Cases", "케이스"), "review": Label("Review", "검토")}
    links = "".join(f'<a href="#{name}" data-tab="{name}">{words(label)}</a>' for name, label in tabs.items())
    yield _opening(f"turnsim {run.info.id}", links, "".join(sheets), SCRIPTS, served)
    data = {
        "run": run_mark(run),
        "id": run.info.id,
        "model": run.info.model,
        "scripted": run.info.scripted,
        "repeats": run.info.settings.repeats,
        "reviewer": reviewer,
        "decisions": [decision for group in recorded_decisions(run).values() for decision in group],
    }
    text = msgspec.json.encode(data).decode().replace("<", "\\u003c")
    yield f'<script type="application/json" id="run">{text}</script>\n'
    yield from summary.archive.elements()
    yield CLOSING
