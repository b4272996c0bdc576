"""report.html, in a real browser."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from simulator.reports import archive
from simulator.reports.page import sections_page
from simulator.reports.sections import Cell, Label, Section
from simulator.runs.records import Key
from tests.conftest import Turnsim
from tests.reports.suites import DONE, FORMULA, HOSTILE, SUITE, WORLD, case, recorded_decisions
from tests.stubs import OpenAIStub, say


@pytest.fixture(autouse=True)
def command_in_a_thread(monkeypatch):
    """Playwright holds this thread's event loop, and a run needs one of its own."""
    in_place = Turnsim.__call__
    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(Turnsim, "__call__", lambda *args: pool.submit(in_place, *args).result())
        yield


def visit(page, run, place=""):
    page.goto(f"{(run.path / 'report.html').resolve().as_uri()}#{place}")
    page.wait_for_selector("html[data-ready]")


def listed(page):
    return page.locator(".items strong")


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def test_filter_search_and_move_by_keyboard(page, played):
    visit(page, played.run, "cases")
    button(page, "FAIL 4").click()
    expect(listed(page)).to_have_text(["wrong-tool", "wrong-day", "twice", FORMULA])
    page.keyboard.press("j")
    expect(page.locator("article h1")).to_have_text("FAIL wrong-day")
    expect(page.locator(".differs th")).to_have_text(["day ≠"])
    button(page, "FAIL 4").click()
    for name, value, found in [
        ("tool", "book", ["wrong-tool", "twice"]),
        ("agent", "clerk", ["twice"]),
        ("type", "multi_step", ["twice"]),
        ("tag", "easy", ["fine"]),
    ]:
        page.select_option(f"[name={name}]", value)
        expect(listed(page)).to_have_text(found)
        page.select_option(f"[name={name}]", "")
    page.fill("[type=search]", "POLITE")
    expect(listed(page)).to_have_text(["tone"])
    page.fill("[type=search]", "free?")
    button(page, "Search the transcripts too").click()
    expect(listed(page)).to_have_text(["twice"])


def test_a_failure_opens_from_the_overview_with_its_check_at_its_step(page, played):
    visit(page, played.run)
    page.get_by_role("link", name="school / twice").click()
    expect(page.locator(".names span")).to_have_text(["User", "desk", "counselor", "clerk"])
    expect(page.locator(".arrow")).to_have_count(3)
    first, second = (page.locator(".card.tool_call").nth(n) for n in (0, 1))
    expect(first.locator(".tag")).to_have_text(["approved", "fault: lost_reply", "effects applied"])
    expect(second.locator(".pin")).to_contain_text("wrong_state")
    button(first, "State").click()
    assert json.loads(first.locator(".panel pre").inner_text()) == {"bookings": ["월"], "rooms": {"a": 5}}
    page.locator(".check a").click()
    page.reload()
    expect(page.locator(".pointed .pin")).to_be_in_viewport()
    page.get_by_text("Path through the state machine").click()
    expect(page.locator(".path")).to_contain_text("user → agent → handoff → agent")
    visit(page, played.run, "cases/school/fine/1")
    expect(page.locator(".card.tool_call")).to_contain_text("2.0")
    expect(page.locator(".result")).to_contain_text("12345678901234567891")


def test_hostile_text_stays_text(page, played):
    visit(page, played.run)
    page.get_by_role("link", name=FORMULA).click()
    assert page.locator(".card.model > .said").text_content() == HOSTILE
    assert page.locator("img").count() == 0 and page.evaluate("window.hacked") is None


def test_korean_labels_on_a_narrow_screen(page, played):
    page.set_viewport_size({"width": 360, "height": 700})
    visit(page, played.run, "cases")
    button(page, "한국어").click()
    listed(page).get_by_text("twice").click()
    expect(page.get_by_text("장애: lost_reply")).to_be_visible()
    assert page.evaluate("[...document.querySelectorAll('html, article')].every(e => e.scrollWidth <= e.clientWidth)")
    page.get_by_role("link", name="개요").click()
    expect(page.get_by_role("heading", name="통과하지 못한 케이스")).to_be_visible()


def test_a_decision_made_on_the_server_is_there_after_a_reload(page, played, serve):
    page.goto(f"{serve(played.run)}#review")
    expect(listed(page)).to_have_text(["tone", "two-open"])
    expect(page.locator(".question")).to_contain_text("The reply is polite.")
    page.fill("[name=note]", HOSTILE[:50])
    button(page, "Fail").click()
    expect(page.locator("article h1")).to_have_text("FAIL tone")
    page.reload()
    expect(page.locator(".decision")).to_contain_text(HOSTILE[:50])
    assert [(made["by"], made["verdict"]) for made in recorded_decisions(played.run)] == [("tester", "FAIL")]
    page.get_by_text("Change this decision").click()
    button(page, "Pass").click()
    expect(page.locator("article h1")).to_have_text("PASS tone")
    page.get_by_role("link", name="Overview").click()
    expect(page.get_by_role("cell", name="2/9")).to_be_visible()


def test_decisions_made_on_the_file_alone_are_kept_downloaded_and_imported(page, turnsim, played):
    visit(page, played.run, "review/school/two-open/1")
    page.locator("[name=by]").first.fill("김검토")
    button(page, "Pass").first.click()
    expect(page.locator(".decision")).to_have_count(1)
    expect(page.locator("article h1")).to_have_text("REVIEW two-open")
    button(page, "Pass").click()
    expect(page.locator(".decision")).to_have_count(2)
    page.reload()
    expect(page.locator("article h1")).to_have_text("PASS two-open")
    with page.expect_download() as download:
        button(page, "Download decisions").click()
    assert "Added 2" in turnsim("review", played.run.path, "--import", download.value.path()).stdout
    page.reload()
    expect(page.locator(".decision")).to_have_count(2)
    expect(page.locator(".banner")).to_be_empty()


def test_raw_bodies_and_a_judges_prompt_are_a_click_away(page, turnsim):
    verdict = json.dumps({"reason": "It says please.", "verdict": "PASS"})
    with OpenAIStub(say("Please sit."), say(verdict)) as stub:
        turnsim.trust(stub)
        judge = "--judge", stub.model, "--judge-base-url", stub.url
        outcome = turnsim("run", turnsim.write("s.yaml", SUITE), "--case", "tone", *stub.options, *judge)
    assert outcome.status == 0, outcome.output
    visit(page, outcome.run, "cases")
    expect(page.locator(".check")).to_contain_text("a judge model's verdict")
    page.get_by_text("reason and prompt").click()
    expect(page.locator(".check pre")).to_contain_text("You judge one point")
    button(page, "Raw").click()
    assert json.loads(page.locator(".panel pre").first.inner_text())["messages"][0]["content"] == "You are the desk."


def test_past_the_budget_passing_transcripts_are_left_to_the_server(page, turnsim, serve, monkeypatch):
    monkeypatch.setattr(archive, "CHUNK", 1)
    monkeypatch.setattr(archive, "PASSING_BUDGET", 1)
    run = turnsim.play(SUITE).run
    visit(page, run)
    expect(page.get_by_text("1 episode(s) are listed without")).to_be_visible()
    visit(page, run, "cases/school/decision/1")
    expect(page.locator("article")).to_contain_text("was left out")
    listed(page).get_by_text("twice").click()
    expect(page.locator(".pin")).to_be_visible()
    page.goto(f"{serve(run)}#cases/school/decision/1")
    expect(page.locator(".card.model")).to_contain_text(DONE["say"])


def test_a_damaged_transcript_costs_only_its_own_episode(page, turnsim, played):
    Path(played.run.files(Key("school", "wrong-tool", 1)).transcript).write_bytes(b'{"kind": </script>\n')
    assert turnsim("report", played.run.path).status == 1
    visit(page, played.run, "cases")
    expect(page.locator("article")).to_contain_text("missing or damaged")
    page.keyboard.press("j")
    expect(page.locator(".pin")).to_be_visible()


def test_a_large_state_is_embedded_once(turnsim):
    noise = random.Random(0).randbytes(200_000).hex()
    cases = [case(f"c{n}", [{"calls": []}], DONE, state={"n": n}) for n in range(10)]
    run = turnsim.play(WORLD | {"state": {"noise": noise, "bookings": []}, "cases": cases}).run
    assert (run.path / "report.html").stat().st_size < 1.2 * len(noise)


def test_a_page_of_sections_stands_alone(page, tmp_path):
    section = Section(Label("Broke", "깨짐"), rows=[[Cell(f"a\n{HOSTILE[:50]}", "FAIL", Key("s", "c", 1))]])
    (tmp_path / "page.html").write_text(sections_page(Label("Two runs", "두 실행"), [section]), encoding="utf-8")
    page.goto((tmp_path / "page.html").as_uri())
    button(page, "한국어").click()
    expect(page.get_by_role("heading", name="깨짐")).to_be_visible()
    assert page.locator("td").inner_text() == f"a\n{HOSTILE[:50]}"
