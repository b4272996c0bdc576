import pytest

from simulator.compare.pairing import sign_test
from tests.core.worlds import OK, ORDER, STOCK, case, shop

CHECK = [{"calls": ["stock"]}]


def run_with(turnsim, *firsts, expect=CHECK, **changes):
    return turnsim.play(
        shop(*(case(*steps, id=f"c{n}", expect=expect) for n, steps in enumerate(firsts)), **changes)
    ).run.path


RIGHT, WRONG, BROKEN = [STOCK, OK], [ORDER, OK], [STOCK]


def test_a_regression_exits_1_and_shows_where_the_transcripts_part_and_what_differs(turnsim):
    before = run_with(turnsim, RIGHT, WRONG, RIGHT)
    after = run_with(turnsim, WRONG, RIGHT, RIGHT, tools={"stock": {"description": "<b>Counts</b>"}})
    outcome = turnsim("compare", before, after, "--html", "page.html")
    assert outcome.status == 1
    for words in ("Broke (1)", "Fixed (1)", "B: #4 assistant calls order", "tools.stock.description", "could be noise"):
        assert words in outcome.stdout
    page = (turnsim.folder / "page.html").read_text(encoding="utf-8")
    assert "Counts" in page and "<b>Counts" not in page


def test_many_changes_one_way_are_more_than_noise(turnsim):
    outcome = turnsim("compare", run_with(turnsim, *[WRONG] * 6), run_with(turnsim, *[RIGHT] * 6))
    assert outcome.status == 0 and "B is better, by more than noise" in outcome.stdout


def test_edited_expectations_are_flagged_and_prove_no_gain(turnsim):
    before, after = run_with(turnsim, *[WRONG] * 6), run_with(turnsim, *[WRONG] * 6, expect=[{"called": "order"}])
    printed = turnsim("compare", before, after).stdout
    assert "Expectations edited in between (6)" in printed and "could be noise" in printed


def test_an_error_is_neither_a_regression_nor_a_clean_result(turnsim):
    assert turnsim("compare", run_with(turnsim, RIGHT), run_with(turnsim, BROKEN)).status == 3


def test_unrelated_suites_are_not_ranked(turnsim):
    outcome = turnsim("compare", run_with(turnsim, RIGHT), run_with(turnsim, RIGHT, suite="another"))
    assert outcome.status == 2 and "cannot be ranked" in outcome.stderr


@pytest.mark.parametrize(("worse", "better", "p"), [(0, 0, 1), (0, 6, 2 / 64), (8, 2, 112 / 1024), (5000, 5000, 1)])
def test_sign_test(worse, better, p):
    assert sign_test(worse, better) == pytest.approx(p)
