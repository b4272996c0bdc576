"""The terminal summary, SUMMARY.md, RESULTS.csv, repeats and the CI gates."""

import csv
import io
import re
from collections import Counter
from itertools import combinations
from statistics import mean
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from simulator.reports.rates import interval, pass_k, percent
from simulator.reports.spreadsheet import Spreadsheet
from simulator.runs.records import Result
from tests.reports.suites import DONE, FORMULA, HOSTILE, WORLD, case
from tests.stubs import OpenAIStub, call, say


def squeezed(text):
    return re.sub(" +", " ", text)


def test_each_stage_has_its_own_table_with_all_five_verdicts(played):
    simulated, decision = squeezed(played.stdout).split("school · team_domain · ")[1:3]
    assert "PASS FAIL REVIEW ERROR NOT_RUN" in simulated
    assert "single 1/7 14% 1 2 2 1 1" in simulated
    assert "all types 1/9 11% 1 4 2 1 1" in simulated
    assert "single 1/1 100% 1 0 0 0 0" in decision
    assert "2/10" not in played.stdout


def test_the_summary_explains_failures_and_names_waivers_and_the_folder(played):
    text = squeezed(played.stdout)
    assert "FAIL school / wrong-tool\n called: another tool was called" in text
    assert "상담을 예약한다 빈 시간을 조회한다" in text
    assert "school honest 1 fine" in text
    assert "it has no reference" in text
    assert played.run.path.name in text
    assert "\x1b" not in text and "[red]x[/red]" in text


def test_a_scripted_model_is_named_on_every_output(turnsim, played):
    folder = played.run.path
    turnsim("report", folder, "--junit", "junit.xml")
    files = [folder / "RESULTS.csv", folder / "SUMMARY.md", folder / "report.html", turnsim.folder / "junit.xml"]
    for text in (played.stdout, turnsim("show", folder, "fine").stdout, *(f.read_text("utf-8") for f in files)):
        assert "scripted or replayed" in text


def test_a_long_list_of_failures_is_cut_and_does_not_hide_an_error(turnsim):
    cases = [case(f"c{n}", [{"called": "look"}], DONE) for n in range(50)]
    outcome = turnsim.play(WORLD | {"cases": [*cases, case("broken", [{"called": "look"}], call("look"))]})
    assert outcome.stdout.count("FAIL school /") == 39
    assert "ERROR school / broken" in outcome.stdout
    assert "Not listed here: 11 more" in outcome.stdout


def test_text_stays_text_in_the_markdown(played):
    html = MarkdownIt().enable("table").render((played.run.path / "SUMMARY.md").read_text("utf-8"))
    assert not {"img", "a", "script"} & set(re.findall(r"</?(\w+)", html))
    assert "[link](http://x.test) | **b** [red]x[/red]" in html
    assert "<h2>Speed and tokens</h2>" in html


def test_the_table_opens_in_excel_with_korean(played):
    data = (played.run.path / "RESULTS.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    rows = {row["case"]: row for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))}
    assert len(rows) == 10 and f"'{FORMULA}" in rows
    assert rows["wrong-day"]["question"] == "상담을 예약해 주세요."
    assert (rows["wrong-day"]["failure"], rows["wrong-day"]["actual"]) == ("wrong_arguments", 'look(day="수", seats=2)')


@given(st.text('=+-@＝ \t\r\n\u3000;,"a한', max_size=6))
def test_no_cell_can_act_as_a_formula_under_either_separator(text):
    given_case = SimpleNamespace(user=[text])
    run = SimpleNamespace(info=SimpleNamespace(model="m", scripted=False), case=lambda key: given_case)
    names = {"suite": "s", "case": text, "evaluation": "team_domain", "stage": "simulated", "type": "t"}
    result, file = Result(**names, trial=1, verdict="NOT_RUN", tags=[], version=""), io.StringIO()
    Spreadsheet(file, run).add(result, result)
    for separator in ",;":
        cells = [cell for row in csv.reader(io.StringIO(file.getvalue()), delimiter=separator) for cell in row]
        assert not [cell for cell in cells if cell.lstrip().startswith(tuple("=+-@＝"))]


def test_junit_passes_only_what_passed(turnsim, played):
    assert turnsim("report", played.run.path, "--junit", "ci/junit.xml").status == 1
    root = ElementTree.parse(turnsim.folder / "ci/junit.xml").getroot()
    kinds = {test.get("name"): [child.tag for child in test] for test in root.iter("testcase")}
    assert [name for name, inside in kinds.items() if not inside] == ["fine", "decision"]
    assert [kinds[n] for n in (FORMULA, "broken", "tone", "unwritten")] == [["failure"], ["error"], *[["skipped"]] * 2]
    assert [root[0].get(name) for name in ("tests", "failures", "errors", "skipped")] == ["9", "4", "1", "3"]
    assert any(HOSTILE[:40] in test.get("classname") for test in root.iter("testcase"))


def test_a_junit_file_that_cannot_be_written_is_named(turnsim, played):
    outcome = turnsim("report", played.run.path, "--junit", "results")
    assert outcome.status == 2 and "cannot write results" in outcome.stderr


@pytest.mark.parametrize(("rate", "status"), [(0.11, 0), (0.12, 1)])
def test_min_pass_holds_each_table_to_its_own_passes(turnsim, played, rate, status):
    assert turnsim("report", played.run.path, "--min-pass", rate).status == status  # 1/9, though 2/10 in all


def test_repeats_give_pass_k_intervals_and_the_flaky_cases(turnsim):
    suite = WORLD | {"cases": [case(name, [{"says": "yes"}], DONE) for name in ("steady", "shaky")]}
    with OpenAIStub(say("yes"), say("yes"), say("yes"), say("no")) as stub:
        turnsim.trust(stub)
        outcome = turnsim("run", turnsim.write("s.yaml", suite), *stub.options, "--repeats", 2, "--concurrency", 1)
    text = squeezed(outcome.stdout)
    assert "3/4 75% (20–97)" in text
    assert "simulated 2 75% (20–97) 50% (9–91)" in text
    assert "school / shaky 1/2 #2 says" in text and "school / steady" not in text
    assert "Speed and tokens" in text and "scripted" not in text
    assert "trial 2" in turnsim("show", outcome.run.path, "shaky").stdout
    assert turnsim("show", outcome.run.path, "shaky", "--trial", 1).stdout.startswith("PASS")


@given(st.lists(st.lists(st.booleans(), min_size=4, max_size=4), min_size=1, max_size=5), st.integers(1, 4))
def test_pass_k_is_the_share_of_draws_that_all_pass(cases, k):
    counted = mean(all(draw) for trials in cases for draw in combinations(trials, k))
    assert pass_k(Counter(map(sum, cases)), 4, k) == pytest.approx(counted)


def test_rates_are_not_rounded_to_all_or_nothing():
    assert [percent(rate) for rate in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
    assert interval(0.8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
