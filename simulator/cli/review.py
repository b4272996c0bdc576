"""turnsim review"""

from pathlib import Path
from typing import Annotated

from simulator.cli.options import RunFolder, option


def review(
    folder: RunFolder,
    imported: Annotated[
        Path | None, option("Add the decisions downloaded from a report.html, and exit.", "FILE", "--import")
    ] = None,
    port: Annotated[int, option("The port on 127.0.0.1.  [default: a free one]", "N", min=0, max=65535)] = 0,
    no_browser: Annotated[bool, option("Only print the address.", None, "--no-browser")] = False,
) -> None:
    """Decide the REVIEW items, or dispute a verdict, in your browser."""
    from simulator.reports.screen import new_console, say
    from simulator.reports.terminal import print_summary
    from simulator.reports.write import explaining_write_errors, write_reports
    from simulator.review.decisions import add_decisions, read_decisions
    from simulator.runs.folder import Run

    run = Run(folder)
    if imported:
        decisions = read_decisions(imported)
        added = add_decisions(run, decisions, run.recorded())
        say(f"Added {added} decision(s); {len(decisions) - added} already on record.")
        with explaining_write_errors():
            print_summary(write_reports(run))
        return

    import webbrowser
    from contextlib import suppress
    from threading import Thread

    from simulator.review.server import Desk, listening
    from simulator.runs.create import user_name

    with listening(Desk(run, user_name(), say), port) as (server, listener, address), suppress(KeyboardInterrupt):
        say(f"Review at {address}#review\nEach decision is saved as you make it. Ctrl-C stops the server.")
        if new_console().is_terminal and not no_browser:
            # Opening may wait until the browser is closed.
            Thread(target=webbrowser.open, args=[f"{address}#review"], daemon=True).start()
        server.run([listener])
