import csv
import json
import shutil

import pytest

from tests.conftest import needs_shared
from tests.public.conftest import BFCL
from tests.stubs import GeminiStub, OpenAIStub, call, fail, say

RIGHT = call("get_stock_price", company_names=["Apple", "Microsoft"])
SMOKE = ["simple_149", "multiple_123", "irrelevance_134"]


@pytest.fixture
def bfcl(turnsim):
    return lambda *args: turnsim("bfcl", "run", "--data-dir", BFCL, *args)


def read(run, name):
    return json.loads((run.path / name).read_bytes())


def summary(run):
    return (run.path / "SUMMARY.md").read_text(encoding="utf-8")


def test_the_self_test_needs_no_data_and_notices_a_broken_grader(turnsim):
    done = turnsim("bfcl", "self-test")
    assert done.status == 0
    assert "No model was called" in done.stdout
    turnsim.monkeypatch.setattr("graders.bfcl.course.same", lambda a, b: True)
    broken = turnsim("bfcl", "self-test")
    assert broken.status == 1
    assert "BROKEN  grading: letter case counts" in broken.stdout


@needs_shared
def test_prepare_writes_the_manifest_and_the_subset(turnsim):
    done = turnsim("bfcl", "prepare", "--data-dir", BFCL)
    assert done.status == 0
    assert "No model was called" in done.stdout
    manifest, subset = (
        json.loads((turnsim.folder / "results" / name).read_bytes()) for name in ("SOURCE-MANIFEST.json", "SUBSET.json")
    )
    assert [file["rows"] for file in manifest["files"]] == [400, 400, 200, 200, 240]
    assert all(file["size"] == (BFCL / file["path"]).stat().st_size for file in manifest["files"])
    assert manifest["selected_ids"] == subset["selected_ids"]
    assert [len(ids) for ids in subset["selected_ids"].values()] == [10, 10, 10]


@needs_shared
def test_the_course_run_is_evidence_on_its_own(bfcl):
    done = bfcl("--model", "reference")
    run, about = done.run, done.run.info.about
    assert (done.status, len(done.verdicts)) == (0, 30)
    assert "[30/30]" in done.stderr
    assert (about["evaluation"], about["scope"], about["run_for"]) == ("bfcl_subset", "full_30", "instructor_baseline")
    assert about["grader"] == "educational-bfcl-v3-subset-1"
    assert about["grader"] in run.info.graders
    assert "30 of the 840 cases in three categories" in summary(run)
    assert "not a leaderboard score" in summary(run)
    assert all(read(run, f"{id}-result.json")["verdict"] == "PASS" for id in done.verdicts)
    assert read(run, "simple_149-request.json")["sent"] is read(run, "simple_149-raw.json")["sent"] is False
    with (run.path / "RESULTS.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row["case"] for row in csv.DictReader(file)] == list(done.verdicts)


@needs_shared
def test_gemini_gets_each_bare_question_once_and_an_error_is_not_retried(bfcl):
    with GeminiStub(RIGHT, fail("minute_quota"), fail("overloaded")) as stub:
        done = bfcl("--smoke", "--team", "3조", "--rpm", 6000, *stub.options)
    run = done.run
    assert done.verdicts == dict(zip(SMOKE, ["PASS", "ERROR", "ERROR"], strict=True))
    assert (stub.count, stub.most_in_flight, stub.rejections) == (3, 1, [])
    assert [(asked.system, asked.user) for asked in stub.requests] == [("", case.user) for case in run.cases.values()]
    assert (run.info.about["scope"], run.info.about["run_for"]) == ("smoke_3", "3조")
    assert "3 of the 840 cases" in summary(run)
    for id, asked in zip(SMOKE, stub.requests, strict=True):
        assert read(run, f"{id}-request.json")["body"] == json.loads(asked.body)
        assert read(run, f"{id}-raw.json")["body"] == json.loads(asked.reply)
    assert run.files(list(run.results())[1].key).exchanges()[0].waited > 0


@needs_shared
def test_only_the_course_subset_on_gemini_is_paced(bfcl):
    with GeminiStub() as gemini, OpenAIStub() as other:
        runs = [gemini.options, other.options, [*gemini.options, "--category", "live_parallel"]]
        settings = [bfcl(*options, "--max-requests", 0).run.info.settings for options in runs]
    assert [(s.rpm, s.concurrency, s.retries) for s in settings] == [(5, 1, 0), (None, 1, 0), (None, 4, 4)]


@needs_shared
def test_an_alias_is_recorded_and_mapped_back(bfcl):
    with OpenAIStub(call("law_case_search_find_historical", subject="fraud", from_year=2010, to_year=2015)) as stub:
        done = bfcl("--case", "simple_170", *stub.options)
    assert (done.result.verdict, done.run.info.about["scope"]) == ("PASS", "cases_1")
    aliases = read(done.run, "simple_170-request.json")["aliases"]
    assert aliases == {"law_case_search_find_historical": "law_case_search.find_historical"}


@needs_shared
def test_the_evidence_follows_a_resume_a_regrade_and_repeats(bfcl, turnsim):
    with OpenAIStub(RIGHT, answer=lambda asked: say("No.")) as stub:
        run = bfcl("--smoke", "--repeats", 2, "--max-requests", 1, *stub.options).run
        assert read(run, "simple_149-trial2-result.json")["verdict"] == "NOT_RUN"
        turnsim("resume", run.path, "--max-requests", 9)
    for folder in (run, turnsim("regrade", run.path).run):
        assert read(folder, "simple_149-result.json")["verdict"] == "PASS"
        assert read(folder, "simple_149-trial2-result.json")["verdict"] == "FAIL"
        assert read(folder, "irrelevance_134-trial2-raw.json")["status"] == 200
        assert read(folder, "SOURCE-MANIFEST.json")["selected_ids"]["simple"] == ["simple_149"]


@needs_shared
def test_both_graders_are_recorded_and_their_differences_listed(bfcl, turnsim):
    lower = call("get_stock_price", company_names=["apple", "microsoft"])
    script = turnsim.write("answers.jsonl", [{"case": "simple_149", "script": [lower]}])
    for grader, verdict in (("course", "FAIL"), ("official", "PASS")):
        done = bfcl("--smoke", "--grader", grader, "--model", f"script:{script}")
        assert list(done.verdicts.values()) == [verdict, "NOT_RUN", "NOT_RUN"]
        assert "simple_149" in summary(done.run).split("## Where the graders differ")[1].split("##")[0]


@needs_shared
def test_a_system_message_is_sent_and_so_is_a_case_with_no_function(bfcl):
    with GeminiStub(answer=lambda asked: say("No.")) as stub:
        ids = ("--case", "live_irrelevance_120-9-0", "--case", "live_simple_58-27-0")
        done = bfcl("--category", "live_irrelevance", "--category", "live_simple", *ids, *stub.options)
    assert done.verdicts == {"live_simple_58-27-0": "FAIL", "live_irrelevance_120-9-0": "PASS"}
    assert sorted((bool(asked.system), len(asked.tools)) for asked in stub.requests) == [(False, 0), (True, 1)]


@needs_shared
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--category", "simpel"], "the nearest is 'simple'"),
        (["--category", "all", "--grader", "course"], "cannot grade parallel"),
        (["--category", "simple", "--smoke"], "does not go with --category"),
        (["--case", "simple_0"], "among the course subset"),
        (["--retries", "1"], "no retry"),
        (["--team", " "], "needs a name"),
    ],
)
def test_a_bad_option_is_refused_before_a_run_is_made(bfcl, options, cause):
    done = bfcl("--model", "reference", *options)
    assert (done.status, done.new_runs) == (2, [])
    assert cause in done.stderr


@needs_shared
def test_a_changed_file_stops_the_run(turnsim):
    changed = shutil.copytree(BFCL, turnsim.folder / "data", copy_function=shutil.copyfile) / "BFCL_v3_multiple.json"
    changed.write_bytes(changed.read_bytes().replace(b"\n", b"\r\n"))
    done = turnsim("bfcl", "run", "--model", "reference", "--data-dir", "data")
    assert (done.status, done.new_runs) == (2, [])
    assert all(words in done.stderr for words in (changed.name, "SHA-256", "CRLF"))
