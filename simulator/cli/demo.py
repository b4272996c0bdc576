"""turnsim demo"""

from pathlib import Path

from simulator.cli.options import Out

HASTY_CASES = ("level-en", "level-by-name-en", "primary-down-en", "cancel-alert", "alert-reply-lost")
SHOWN_CASE = "primary-down-en"
SWEPT_CASES = ("level-en", "alert")


def demo(out: Out = Path("results")) -> None:
    """A tour on a bundled suite, with no key and no network."""
    from simulator.demo.agents import Hasty, Reactive
    from simulator.demo.tour import play_with, transcripts
    from simulator.models.scripts import Reference
    from simulator.reports import recovery_map
    from simulator.reports.screen import new_console, plain
    from simulator.reports.terminal import as_argument, print_sections
    from simulator.reports.transcript import print_transcript
    from simulator.settings import Sweep
    from simulator.sources.bundled import bundled_suite
    from simulator.sources.load import load_cases, select

    console = new_console()

    def step(title: str, about: str) -> None:
        console.print()
        console.rule(plain(title, "bold"), align="left")
        console.print(plain(about))

    cases = load_cases([bundled_suite("recovery")])
    console.print(plain("Every agent in this tour is scripted: it shows how turnsim works, and nothing about a model."))

    step("1. A sound agent", "A crowd-level service whose live feed can fail. This agent plays each case's reference.")
    sound = play_with(Reference(), "reference", cases, out)
    print_sections(sound.sections, console)

    step("2. A flawed agent", "This one takes the first step, then gives the final answer whatever has happened.")
    flawed = play_with(Hasty(), "demo:hasty", select(cases, HASTY_CASES), out)
    print_sections(flawed.sections, console)

    step("3. One of its transcripts", f"As `turnsim show RUN {SHOWN_CASE}` prints it.\n")
    print_transcript(flawed.run, next(result for result in flawed.run.results() if result.case == SHOWN_CASE), console)

    clean = transcripts(sound.run)
    for title, about, name, careful in (
        ("4. A sweep of a careful agent", "Every fault at every call. It never repeats a write.", "careful", True),
        ("5. A sweep of one that retries blindly", "It writes twice where a reply is lost.", "blind", False),
    ):
        step(title, about)
        swept = play_with(Reactive(clean, careful), f"demo:{name}", select(cases, SWEPT_CASES), out, Sweep()).run
        print_sections(recovery_map.sections(swept, swept.results()), console)

    step("Next", f"Open {as_argument(flawed.run.path / 'report.html')} in a browser, then start a suite of your own:")
    console.print(plain("  turnsim init mine\n  turnsim check mine\n  turnsim run mine --model gemini:NAME", "cyan"))
