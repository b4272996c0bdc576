"""turnsim compare"""

from pathlib import Path
from typing import Annotated

import typer

from simulator.cli.options import option


def compare(
    before: Annotated[Path, typer.Argument(metavar="RUN_A", help="The earlier run.")],
    after: Annotated[Path, typer.Argument(metavar="RUN_B", help="The later run.")],
    html: Annotated[Path | None, option("Where the page goes.  [default: RUN_B/compare-A.html]", "FILE")] = None,
) -> None:
    """What broke and what got fixed between two runs. Exits 1 on a regression."""
    from simulator.compare.pairing import Comparison
    from simulator.errors import BadInput
    from simulator.reports.comparison import sections
    from simulator.reports.page import sections_page
    from simulator.reports.screen import new_console, say
    from simulator.reports.sections import Label
    from simulator.reports.terminal import print_sections
    from simulator.runs.folder import Run

    comparison = Comparison(Run(before), Run(after))
    found = sections(comparison)
    print_sections(found, new_console())
    page = html or after / f"compare-{before.resolve().name}.html"
    try:
        page.write_text(sections_page(Label("Run comparison", "실행 비교"), found), encoding="utf-8")
    except OSError as error:
        raise BadInput(f"cannot write {page}: {error.strerror}; name another place with --html") from None
    say(f"Page: {page}")
    raise typer.Exit(comparison.exit_status)
