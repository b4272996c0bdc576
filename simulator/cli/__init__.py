"""The `turnsim` command. Its modules import the product only when a command runs, so that `--help` is quick."""

import gc
import io
import sys
from importlib import import_module

import typer

from simulator.errors import BadInput

COMMANDS = (
    *("demo", "init", "check", "run", "sweep", "resume"),
    *("show", "report", "review", "regrade", "compare"),
    *("bfcl", "functionchat", "serve", "schema"),
)


def build_app() -> typer.Typer:
    """Each command is the module of its name: a function of that name, or a group called `app`."""
    app = typer.Typer(
        help="Test tool-using agents turn by turn. Start with: turnsim demo",
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
    )
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        if hasattr(module, "app"):
            app.add_typer(module.app, name=name, short_help=module.app.info.help)
        else:
            command = getattr(module, name)
            app.command(name, short_help=command.__doc__.partition("\n")[0])(command)
    return app


def main() -> None:
    gc.set_threshold(50_000, 20, 100)  # importing and loading make much that lasts, and little garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # a pipe on Windows would take the locale's
    try:
        build_app()(prog_name="turnsim")
    except (BadInput, OSError) as error:
        from simulator.reports.screen import say

        cause = f"{error.filename}: {error.strerror}" if isinstance(error, OSError) and error.filename else error
        say(f"Error: {cause}", stderr=True)
        sys.exit(2)
