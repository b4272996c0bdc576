"""turnsim bfcl"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

import typer

from simulator.cli.benchmark_options import Cases, DataDir
from simulator.cli.options import Gates, RunOptions, grouped, option
from simulator.errors import BadInput

if TYPE_CHECKING:
    from simulator.settings import Settings

app = typer.Typer(help="The Berkeley Function Calling Leaderboard's single-turn cases.", no_args_is_help=True)

GEMINI_RPM = 5
Categories: TypeAlias = Annotated[
    list[str] | None, option("A whole category, or all, in place of the course subset. May be repeated.", "NAME")
]


@app.command()
def prepare(
    category: Categories = None,
    data_dir: DataDir = None,
    out: Annotated[Path, option("Where the two files are written.  [default: results]", "DIR")] = Path("results"),
) -> None:
    """Download and verify the data, and write SOURCE-MANIFEST.json and SUBSET.json. No model is called."""
    from simulator.public.bfcl.selection import MANIFEST, SUBSET, choose, data_folder, write_manifest

    folder = data_folder(data_dir)
    cases, about = choose(folder, category or ())
    try:
        out.mkdir(parents=True, exist_ok=True)
        write_manifest(out, cases, about)
    except OSError as error:
        raise BadInput(f"cannot write the manifest under {out}: {error.strerror}") from None
    print(folder.verified(about.files))
    print(f"Wrote {out / MANIFEST} and {out / SUBSET}.")
    print(f"{len(cases)} cases are ready. No model was called.")


@app.command()
def self_test() -> None:
    """Check conversion, aliases, grading and error handling, offline. No model is called."""
    from simulator.public.bfcl.self_test import findings

    found = findings()
    for finding in found:
        print(finding)
    print(f"{sum(finding.holds for finding in found)} of {len(found)} checks hold. No model was called.")
    raise typer.Exit(0 if all(finding.holds for finding in found) else 1)


@app.command()
@grouped
def run(
    options: RunOptions,
    gates: Gates,
    smoke: Annotated[bool, option("Only one case of each of the three categories.", None, "--smoke")] = False,
    category: Categories = None,
    grader: Annotated[
        Literal["course", "official"] | None,
        option("Whose verdict counts.  [default: course; with --category, official]", "course|official"),
    ] = None,
    team: Annotated[str | None, option("Whose run it is.  [default: instructor_baseline]", "NAME")] = None,
    data_dir: DataDir = None,
    case: Cases = None,
) -> None:
    """Run the course's 30 cases, or whole categories.

    The course subset gets one request a case and no retry, one at a time; on Gemini, five a minute unless --rpm is
    given. The defaults shown below for --retries and --concurrency are those of --category.
    """
    import msgspec

    from simulator.cli.playing import play_and_conclude
    from simulator.public.bfcl.selection import choose, data_folder
    from simulator.runs.cast import completed
    from simulator.runs.start import start_run

    settings = completed(options.settings()) if category else _course_settings(options)
    cases, about = choose(data_folder(data_dir), category or (), smoke, case or (), grader, team)
    play_and_conclude(*start_run(cases, settings, options.out, msgspec.to_builtins(about)), gates)


def _course_settings(options: RunOptions) -> "Settings":
    from simulator.runs.cast import completed

    on_gemini = completed(options.settings()).answering == "gemini"
    if options.retries:
        raise BadInput("The course subset gets one request a case and no retry. Leave out --retries.")
    if on_gemini and (options.concurrency or 1) > 1:
        raise BadInput("On Gemini the course subset goes one at a time. Leave out --concurrency; --rpm sets the pace.")
    return options.settings(retries=0, concurrency=1, rpm=GEMINI_RPM if on_gemini else None)
