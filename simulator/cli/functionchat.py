"""turnsim functionchat"""

from typing import Annotated, TypeAlias

import typer

from simulator.cli.benchmark_options import Cases, DataDir
from simulator.cli.options import Gates, RunOptions, grouped, option

app = typer.Typer(help="FunctionChat-Bench: tool use in Korean dialogue.", no_args_is_help=True)

Sets: TypeAlias = Annotated[
    list[str] | None, option("singlecall, dialog or calldecision. May be repeated.  [default: all]", "NAME", "--set")
]


@app.command()
def prepare(sets: Sets = None, data_dir: DataDir = None) -> None:
    """Download and verify the data. No model is called."""
    from simulator.public import functionchat
    from simulator.public.downloads import DataFolder

    folder, names = DataFolder("functionchat", data_dir), functionchat.named_sets(sets or ())
    cases = functionchat.load_sets(folder, names)
    print(folder.verified(functionchat.files_of(names)))
    print(f"{len(cases)} cases are ready. No model was called.")


@app.command()
@grouped
def run(options: RunOptions, gates: Gates, sets: Sets = None, data_dir: DataDir = None, case: Cases = None) -> None:
    """Run the cases on a model. What rules cannot decide is REVIEW, unless --judge is given."""
    from simulator.cli.playing import play_and_conclude
    from simulator.public import functionchat
    from simulator.public.downloads import DataFolder
    from simulator.runs.cast import completed
    from simulator.runs.start import start_run
    from simulator.sources.load import select

    settings, names = completed(options.settings()), functionchat.named_sets(sets or ())
    cases = select(functionchat.load_sets(DataFolder("functionchat", data_dir), names), case or ())
    about = {"benchmark": "functionchat", "source": functionchat.SOURCE, "files": functionchat.files_of(names)}
    play_and_conclude(*start_run(cases, settings, options.out, about), gates)
