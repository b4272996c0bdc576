"""Decisions: importing them, and the server that takes them."""

import csv
import json
import signal
import sys

import httpx2
import pytest

from simulator.review.decisions import final_results
from tests.reports.suites import SUITE, decision, recorded_decisions


def standing(run):
    return {result.case: result.verdict for result in final_results(run)}


def send(turnsim, run, *decisions):
    return turnsim("review", run.path, "--import", turnsim.write("made.jsonl", list(decisions)))


def test_summaries_and_the_exit_status_follow_a_decision_and_the_automatic_verdict_stays(turnsim):
    run = turnsim.play(SUITE, "--case", "tone").run
    before = (run.path / "results.jsonl").read_bytes()
    assert turnsim("report", run.path).status == 3
    assert send(turnsim, run, decision(run, "tone", 0, "review", "PASS", note="공손함")).status == 0
    assert turnsim("report", run.path).status == 0
    assert (run.path / "results.jsonl").read_bytes() == before
    (row,) = csv.DictReader((run.path / "RESULTS.csv").read_text("utf-8-sig").splitlines())
    assert (row["verdict"], row["automatic_verdict"]) == ("PASS", "REVIEW")
    assert "김검토 decided PASS (was REVIEW): 공손함" in turnsim("show", run.path, "tone").stdout


def test_passing_one_item_does_not_pass_the_others(turnsim, played):
    run = played.run
    send(turnsim, run, decision(run, "two-open", 0, "review", "PASS"), decision(run, "twice", 1, "finished", "PASS"))
    assert (standing(run)["two-open"], standing(run)["twice"]) == ("REVIEW", "FAIL")


def test_the_latest_decision_stands_whatever_the_order_of_import(turnsim, played):
    run = played.run
    send(turnsim, run, decision(run, "fine", 0, "called", "FAIL", at="2026-01-02T00:00:00Z"))
    send(turnsim, run, decision(run, "fine", 0, "called", "PASS"))
    assert standing(run)["fine"] == "FAIL" and len(recorded_decisions(run)) == 2


def test_importing_twice_adds_nothing(turnsim, played):
    made = decision(played.run, "tone", 0, "review", "FAIL")
    assert "Added 1" in send(turnsim, played.run, made, made).stdout
    assert "Added 0" in send(turnsim, played.run, made).stdout
    assert len(recorded_decisions(played.run)) == 1


def test_a_file_with_one_bad_decision_adds_none(turnsim, played):
    good = decision(played.run, "tone", 0, "review", "PASS")
    for change, message in [
        ({"run": "20200101T000000Z/0"}, "are for the run 20200101T000000Z"),
        ({"case": "unwritten"}, "no result"),
        ({"check": 1}, "is not 'review'"),
        ({"check": 99}, "is not 'review'"),
        ({"case": "broken", "name": "finished"}, "an ERROR cannot be decided"),
        ({"verdict": "MAYBE"}, "made.jsonl:2"),
        ({"by": " "}, "made.jsonl:2"),
    ]:
        outcome = send(turnsim, played.run, good, good | change)
        assert outcome.status == 2 and message in outcome.stderr
    assert not recorded_decisions(played.run)


def test_the_server_takes_a_decision_only_from_its_own_page(played, serve):
    address, made = serve(played.run), decision(played.run, "tone", 0, "review", "PASS")
    origin = address.rsplit("/", 2)[0]
    with httpx2.Client(trust_env=False) as client:

        def post(url=f"{address}decisions", body=made, **headers):
            return client.post(url, content=json.dumps(body), headers=headers).status_code

        assert post(origin="https://elsewhere.test") == post(origin="null") == post() == 403
        assert post(host="rebound.test", origin="http://rebound.test") == 403
        assert post(f"{origin}/guess/decisions", origin=origin) == 403
        assert client.get(origin).status_code == client.get(address, headers={"host": "a.test"}).status_code == 403
        assert post(body=[], origin=origin) == post(body=made | {"case": "nobody"}, origin=origin) == 400
        assert post(body=made | {"note": "x" * 200_000}, origin=origin) == 413
        assert client.get(f"{address}episode").status_code == 400
        assert not recorded_decisions(played.run)
        assert post(origin=origin) == 201
    assert standing(played.run)["tone"] == "PASS"


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_the_command_serves_until_ctrl_c_and_leaves_the_reports_current(turnsim, played):
    with turnsim.start("review", played.run.path) as process:
        try:
            address = process.stdout.readline().split()[-1].removesuffix("#review")
            made, headers = decision(played.run, "tone", 0, "review", "FAIL"), {"origin": address.rsplit("/", 2)[0]}
            assert httpx2.post(f"{address}decisions", json=made, headers=headers, trust_env=False).status_code == 201
        finally:
            process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == ("", 0)
    assert "김검토 decided FAIL" in (played.run.path / "SUMMARY.md").read_text("utf-8")
