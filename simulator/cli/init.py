"""turnsim init"""

from pathlib import Path
from typing import Annotated

from typer import Argument

from simulator.cli.options import option
from simulator.errors import BadInput


def init(
    folder: Annotated[Path, Argument(metavar="DIR", help="Where the suite goes. No file is overwritten.")],
    suite: Annotated[str | None, option("The bundled suite to copy.  [default: recovery]", "SUITE", "--from")] = None,
    tools: Annotated[
        str | None,
        option(
            "Start from your own tools: FILE.py, OpenAI or Gemini tool JSON, or an MCP server's URL or command.",
            "SOURCE",
        ),
    ] = None,
) -> None:
    """Make a suite to start from: a copy of a bundled one, or a world of your own tools."""
    from simulator.authoring.starter import bundled_files, files_for_tools, write_folder
    from simulator.reports.screen import printable
    from simulator.reports.terminal import as_argument

    left_out: list[str] = []
    if tools is None:
        files = bundled_files(suite or "recovery")
    elif suite:
        raise BadInput("give --from or --tools, not both")
    else:
        from simulator.authoring.tool_sources import read_tools

        found = read_tools(tools)
        files, left_out = files_for_tools(found.tools, folder.resolve().name or "suite"), found.left_out
    lines = [f"Wrote {path}" for path in write_folder(folder, files)] + [f"Left out {why}" for why in left_out]
    where = as_argument(folder)
    steps = {
        f"turnsim run {where} --model reference": "play each case's own right answer; needs no key",
        f"turnsim check {where}": "see that each case can also fail",
        f"turnsim run {where} --model gemini:NAME": "test a model; needs GEMINI_API_KEY",
    }
    lines += ["", "Next:", *(f"  {command:{max(map(len, steps))}}  # {why}" for command, why in steps.items())]
    print(printable("\n".join(lines)))
