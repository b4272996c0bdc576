"""stored/ has a run folder as each released format wrote it. Never edit one: add the next beside it."""

import shutil
from pathlib import Path

import pytest


@pytest.mark.parametrize("stored", sorted(Path(__file__).with_name("stored").iterdir()), ids=lambda path: path.name)
def test_a_run_of_each_released_format_opens_whole(turnsim, stored):
    run = shutil.copytree(stored, turnsim.folder / "runs" / stored.name)
    assert turnsim("report", run).status == 3
    assert "handoff to recovery" in turnsim("show", run, "outage").stdout
    regraded = turnsim("regrade", run)
    assert regraded.verdicts == {"outage": "PASS", "backup-expired": "NOT_RUN"}
    assert len(regraded.run.files(next(regraded.run.planned())).exchanges()) == 7
