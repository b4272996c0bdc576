"""Models that play responses written beforehand: a case's `reference`, or a `script:` file."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from fake_tools.values import dotted, nfc
from graders.case import Case, Step
from graders.events import Call, Problem, Response
from simulator.errors import BadInput
from simulator.models.base import Model, Request
from simulator.sources.files import read_json_lines
from simulator.sources.format import misfits


class Script(Model):
    scripted = True

    def __init__(self, steps: Sequence[Step] = ()) -> None:
        self.steps = steps

    async def respond(self, request: Request) -> Response:
        if request.index >= len(self.steps):
            message = f"the script has {len(self.steps)} step(s), and {request.agent} was asked for one more"
            return Response(problem=Problem("script_ended", message))
        step = self.steps[request.index]
        calls = [
            Call(f"call_{request.index + 1}_{n}", call.tool, call.args) for n, call in enumerate(step.all_calls, 1)
        ]
        return Response(step.say or "", calls)


class Reference(Script):
    def for_episode(self, case: Case, trial: int) -> Model | None:
        return None if case.reference is None else Script(case.reference)


class ScriptFile(Script):
    def __init__(self, path: Path) -> None:
        super().__init__()
        self.scripts: dict[tuple[str | None, str], list[Step]] = {}
        steps = TypeAdapter(list[Step])
        for number, line in read_json_lines(path):
            if not (isinstance(line, dict) and "case" in line and "script" in line):
                raise BadInput(f'{path}:{number}: each line reads {{"case": ID, "script": [steps]}}')
            suite = line.get("suite")
            key = suite if isinstance(suite, str) else None, nfc(str(line["case"]))
            if key in self.scripts:
                raise BadInput(f"{path}:{number}: a second line for case '{line['case']}'")
            try:
                self.scripts[key] = steps.validate_python(line["script"])
            except ValidationError as error:
                misfit = misfits(error)[0]
                raise BadInput(f"{path}:{number}: {dotted(('script', *misfit.at))}: {misfit}") from None

    def for_episode(self, case: Case, trial: int) -> Model | None:
        steps = self.scripts.get((case.suite, nfc(case.id)), self.scripts.get((None, nfc(case.id))))
        return None if steps is None else Script(steps)
