import re
from pathlib import Path

from simulator.authoring.as_case import case_from
from simulator.runs.records import Key
from tests.reports.suites import FORMULA, SUITE


def test_a_transcript_reads_in_order_with_the_failed_check_at_its_step(turnsim, played):
    text = turnsim("show", played.run.path, "twice").stdout
    steps = [
        *("상담을 예약해 주세요.", "handoff to counselor", "delegates to clerk: Is it free?"),
        *("answers counselor: It is free.", 'book(day="월")', "approval for book: given", 'bookings.0: nothing → "월"'),
        *("fault lost_reply, effects applied", "bookings.1", "FAIL state", "처리가 끝났어요.", "Checks"),
    ]
    assert re.search(".*".join(map(re.escape, steps)), text, re.DOTALL), text


def test_only_the_argument_that_misses_its_matcher_is_marked(turnsim, played):
    text = turnsim("show", played.run.path, "wrong-day").stdout
    assert "day ≠" in text and "seats ≠" not in text


def test_without_a_case_it_shows_those_that_did_not_pass(turnsim, played):
    text = turnsim("show", played.run.path).stdout
    assert "FAIL school / twice" in text and "ERROR school / broken" in text and "school / fine" not in text


def test_a_model_cannot_control_the_terminal(turnsim, played):
    text = turnsim("show", played.run.path, FORMULA).stdout
    assert "\x1b" not in text and r"[red]x[/red] \x1b[2J" in text


def test_an_unknown_case_or_trial_is_explained(turnsim, played):
    misspelt, late = turnsim("show", played.run.path, "twise"), turnsim("show", played.run.path, "twice", "--trial", 2)
    assert (misspelt.status, late.status) == (2, 2)
    assert "the nearest is 'twice'" in misspelt.stderr and "no trial 2" in late.stderr


def test_an_id_that_two_suites_share_needs_its_suite(turnsim):
    files = [turnsim.write(f"{name}.yaml", SUITE | {"suite": name}) for name in "ab"]
    folder = turnsim("run", *files, "--model", "reference", "--case", "fine").run.path
    assert "a/fine, b/fine" in turnsim("show", folder, "fine").stderr
    assert turnsim("show", folder, "b/fine").stdout.startswith("PASS b / fine")


def test_as_case_prints_nothing_but_the_case(turnsim, played):
    outcome = turnsim("show", played.run.path, "twice", "--as-case")
    assert outcome.stdout.strip() == case_from(played.run, Key("school", "twice", 1)).strip()
    assert "needs a case" in turnsim("show", played.run.path, "--as-case").stderr


def test_an_unfinished_episode_shows_what_it_has(turnsim, played):
    run = played.run
    (run.path / "results.jsonl").write_bytes(b"")
    transcript = Path(run.files(Key("school", "twice", 1)).transcript)
    transcript.write_bytes(transcript.read_bytes().partition(b'"delegation"')[0])
    text = turnsim("show", run.path, "twice").stdout
    assert text.startswith("NOT_RUN") and "handoff to counselor" in text and "did not finish" in text
