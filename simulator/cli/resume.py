"""turnsim resume"""

from typing import Annotated

from simulator.cli.options import Concurrency, Gates, MaxRequests, Rpm, RunFolder, grouped, option


@grouped
def resume(
    folder: RunFolder,
    gates: Gates,
    retry_errors: Annotated[
        bool, option("Also try the ERROR episodes again, in a new run beside this one.", None, "--retry-errors")
    ] = False,
    max_requests: MaxRequests = None,
    rpm: Rpm = None,
    concurrency: Concurrency = None,
) -> None:
    """Finish a run that was stopped, without paying for any request again."""
    from msgspec.structs import replace

    from simulator.cli.playing import play_and_conclude
    from simulator.errors import BadInput
    from simulator.runs.cast import Cast
    from simulator.runs.folder import Run
    from simulator.runs.retry import create_retry
    from simulator.runs.runner import cap_left

    run = Run(folder)
    if run.info.regraded and retry_errors:
        raise BadInput(f"{folder} is a regrade, which plays no episode. Retry its parent, {run.info.parent}.")
    pace = {"rpm": rpm, "concurrency": concurrency}
    settings = replace(run.info.own_settings, **{name: value for name, value in pace.items() if value is not None})
    cap = cap_left(run) if max_requests is None else max_requests
    cast = Cast(replace(settings, max_requests=cap), () if run.info.regraded else run.cases.values())
    if retry_errors:
        with run.writing():
            run = create_retry(run, run.beside)
    play_and_conclude(run, cast, gates)
