"""What a real service answered in an earlier try of an episode, so that no write is sent twice."""

from collections import deque
from collections.abc import Sequence

from fake_tools.contracts import Reply
from fake_tools.values import Json, same
from graders.case import Case
from graders.events import Event, StateChange, ToolCall
from graders.transcript import CallMade, Transcript
from simulator.live.answers import ServiceBroke, Unreachable

AFRESH = "No call is sent twice; to start afresh, run the case again"


class CannotRepeat(ServiceBroke):
    kind = "not_repeated"


class Past:
    def __init__(self, case: Case, events: Sequence[Event] = ()) -> None:
        self.case = case
        seen = Transcript(case, events)
        unsent = bool(seen.end and seen.end.problem and seen.end.problem.kind == Unreachable.kind)
        self.calls = [call for call in seen.calls if call.result]
        # Calls run one by one, so of those with no result only the first can have been under way.
        latest = max((call.seq for call in self.calls), default=-1)
        under_way = next((call for call in seen.calls if call.seq > latest), None)
        if under_way and not unsent and self._may_write(under_way):
            self.calls.append(under_way)
        changes = seen.of(StateChange)
        self.states = deque(change.value for change in changes if change.call is None)  # at the turns' edges
        self.state_after = {change.call: change.value for change in changes if change.call is not None}

    @classmethod
    def of_tries(cls, case: Case, tries: Sequence[Sequence[Event]]) -> "Past":
        """The try that went furthest. If none may have changed anything, the episode simply starts again."""
        written = [past for events in tries if any(map((past := cls(case, events))._may_write, past.calls))]
        return max(written, key=lambda past: (len(past.calls), len(past.states)), default=cls(case))

    def _may_write(self, call: CallMade) -> bool:
        tool = self.case.world.tools.get(call.tool)
        if not (tool and tool.live) or tool.live.fake or tool.live.method == "GET":
            return False
        return not call.result or call.outcome in ("ok", "error") or call.result.fault == "lost_reply"

    def recall(self, events: Sequence[Event], call: ToolCall) -> CallMade | None:
        """The same call of the earlier try, or None past its end. `events` are this try's so far."""
        made = [event for event in events if isinstance(event, ToolCall) and event.seq <= call.seq]
        for now, then in zip(made, self.calls, strict=False):
            if then.tool != now.tool or not same(then.args, now.args):
                raise CannotRepeat(f"the agent now calls {now.tool} where the record has {then}. {AFRESH}")
        return self.calls[len(made) - 1] if len(made) <= len(self.calls) else None

    def require_all(self, events: Sequence[Event]) -> None:
        if left_out := self.calls[sum(isinstance(event, ToolCall) for event in events) :]:
            raise CannotRepeat(f"the agent had called {left_out[0]} before, and now does not. {AFRESH}")


def reply_of(then: CallMade) -> Reply:
    if not then.result:
        raise CannotRepeat(f"{then} was under way when the run stopped, and may have gone through. {AFRESH}")
    shown: Json = then.result.result
    return Reply(returns=shown) if then.result.applied else Reply(error=shown["error"])
