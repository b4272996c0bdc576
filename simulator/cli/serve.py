"""turnsim serve"""

from pathlib import Path
from typing import Annotated

from simulator.cli.options import Gates, Out, Scenarios, Selection, StageOption, UserBaseUrl, UserModel, grouped, option


@grouped
def serve(
    paths: Scenarios,
    selection: Selection,
    gates: Gates,
    http: Annotated[
        str | None, option("Serve MCP and plain HTTP at this address, in place of MCP over stdio.", "[HOST:]PORT")
    ] = None,
    replies: Annotated[
        bool, option("Add the tool reply_to_user, so that the user answers and replies are graded.", None, "--replies")
    ] = False,
    user_model: UserModel = None,
    user_base_url: UserBaseUrl = None,
    stage: StageOption = None,
    out: Out = Path("results"),
) -> None:
    """Serve one case's tools for trying by hand, and grade on exit."""
    import sys
    from contextlib import redirect_stdout

    import typer

    from simulator.agents.serving import serve_case
    from simulator.cli.conclude import conclude
    from simulator.errors import BadInput
    from simulator.settings import SERVED, Settings

    case, *others = selection.cases(paths)
    if others:
        raise BadInput(f"serve takes one case, and {len(others) + 1} are selected. Name one, as in --case {case.id}")
    settings = Settings(
        agent=SERVED, tools_at=http, user_model=user_model, user_base_url=user_base_url, live=stage == "live"
    )
    wire = sys.stdout
    with redirect_stdout(wire if http else sys.stderr):  # over stdio, stdout is the client's
        raise typer.Exit(conclude(serve_case(case, settings, out, replies, wire), gates))
