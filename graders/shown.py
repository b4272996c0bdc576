"""What each agent had been shown by a given event, and whether a value comes from it."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from fake_tools.values import Json
from graders.echoes import Echoes
from graders.events import DelegateAnswer, Delegation, Event, ModelTurn, ToolCall, ToolResult, UserMessage
from graders.text.values.index import Index
from graders.text.values.passage import Key, Passage, Support, Wanted
from graders.transcript import Transcript

BEFORE_THE_EPISODE = -1


class View(NamedTuple):
    """An agent at the moment when one of its responses began."""

    conversation: "Conversation"
    agent: str
    seq: int


class Source(NamedTuple):
    seq: int
    passage: Passage
    origin: str
    writer: View | None = None  # a task or an answer passes on only what its writer had a source for
    result: ToolResult | None = None
    asked: Passage | None = None  # the arguments of a failed call in the history


@dataclass(eq=False)
class Conversation:
    """The one with the user, which handoffs pass on, or one delegation."""

    parent: "Conversation | None" = None
    sources: list[Source] = field(default_factory=list)
    waiting: list[tuple[str, "Conversation"]] = field(default_factory=list)  # delegates that have not started
    index: Index = field(default_factory=Index)

    def add(self, source: Source) -> None:
        self.sources.append(source)
        self.index.passages.append(source.passage)

    def count_before(self, seq: int) -> int:
        return bisect_left(self.sources, seq, key=lambda source: source.seq)


class Finding(NamedTuple):
    support: Support
    origin: str = ""  # where it came from, or why that is in doubt


class Shown:
    def __init__(self, transcript: Transcript) -> None:
        self.case = transcript.case
        self._main, self._everything = Conversation(), Conversation()
        for source in self._history():
            self._main.add(source)
            self._everything.add(source)
        self._views: dict[int, View] = {}  # by the seq of a response, a call or a delegation
        self._briefings: dict[str, Source] = {}
        self._found: dict[tuple[Conversation, str, Wanted], tuple[int, Finding]] = {}
        self._traced: dict[tuple[View, Wanted], Finding] = {}
        self._echoes = Echoes(transcript.whole)
        self._follow(transcript.whole)

    def view(self, seq: int) -> View:
        """Of the agent that made this response or call."""
        return self._views[seq]

    def sources(self, view: View) -> list[Source]:
        conversation = view.conversation
        return [self._briefing(view.agent), *conversation.sources[: conversation.count_before(view.seq)]]

    def _briefing(self, agent: str) -> Source:
        if agent not in self._briefings:
            # The briefing has the context as JSON, in which a path's backslashes are doubled.
            passage = Passage([self.case.briefing(agent), self.case.context], self.case.now)
            self._briefings[agent] = Source(BEFORE_THE_EPISODE, passage, "its instructions or the context")
        return self._briefings[agent]

    def _holding(self, wanted: Wanted, view: View) -> Iterator[tuple[Source, Support]]:
        briefing, conversation = self._briefing(view.agent), view.conversation
        yield briefing, wanted.support(briefing.passage)
        for place, support in conversation.index.holding(wanted, conversation.count_before(view.seq)):
            yield conversation.sources[place], support

    def passed_on_by(self, spellings: Sequence[Wanted], view: View) -> Iterator[View]:
        """This view, and that of each writer of a task or an answer through which the value reached it."""
        views = [view]
        for each in views:
            yield each
            writers = (source.writer for wanted in spellings for source, _ in self._holding(wanted, each))
            views += [writer for writer in dict.fromkeys(writers) if writer and writer not in views]

    def invented(self, view: View) -> set[Key]:
        """The values in calls, tasks and answers for which this view has no source."""
        written = [*self._echoes.arguments.passages, *(each.passage for each in self.sources(view) if each.writer)]
        mentions = (mention for passage in written for _, mention in passage.offers.quoted)
        return {key for each in mentions if not self.find(each.meaning, view).support for key in each.keys}

    def find(self, wanted: Wanted, view: View) -> Finding:
        known = self._found.get((view.conversation, view.agent, wanted))
        if known and known[0] < view.seq:
            return known[1]
        if (view, wanted) not in self._traced:
            self._traced[view, wanted] = self._search(wanted, view)
        return self._traced[view, wanted]

    def _search(self, wanted: Wanted, view: View) -> Finding:
        best = Finding(Support.NO)
        for source, support in self._holding(wanted, view):
            if support > best.support:
                support = min(support, self._trust(wanted, source, view))
            if support > best.support:
                best = Finding(support, source.origin)
            if support is Support.YES:
                self._found[view.conversation, view.agent, wanted] = source.seq, best
                break
        return best

    def _trust(self, wanted: Wanted, source: Source, view: View) -> Support:
        """What a model wrote is as good as the source that the model had for it."""
        if source.writer:
            return self.find(wanted, source.writer).support
        if source.asked and wanted.support(source.asked):
            return Support.NO
        if source.result is None:
            return Support.YES
        own, calls = self._echoes.trace(wanted, source.result)
        writers = (self._views[call] for call in calls)
        # What this same agent had seen earlier in this conversation has been searched already.
        return max([own, *(self.find(wanted, writer).support for writer in writers if writer[:2] != view[:2])])

    def _history(self) -> Iterator[Source]:
        now = self.case.now
        for message in self.case.history:
            if message.role in ("user", "system"):
                passage = Passage(message.content, now, typed=message.role == "user")
                yield Source(BEFORE_THE_EPISODE, passage, f"a {message.role} message in the history")
        for past in self.case.past_calls:
            origin, asked = f"the result of {past.call.tool} in the history", Passage(past.call.args, now)
            yield Source(BEFORE_THE_EPISODE, Passage(past.result, now), origin, asked=None if past.ok else asked)

    def _follow(self, transcript: Transcript) -> None:
        current = self._main
        opened: dict[int, Conversation] = {}
        homes: dict[int, Conversation] = {}  # where each response and call was made
        for event in transcript.events:
            if isinstance(event, UserMessage):
                self._show(self._main, event, event.text, "the user's message")
            elif isinstance(event, ModelTurn):
                current = _speaking(current, event.agent) if event.delegated else self._main
                homes[event.seq] = current
                self._views[event.seq] = self._view(current, event.agent, event.seq)
            elif isinstance(event, ToolCall | Delegation):
                home = homes[event.seq] = homes.get(event.response, current)
                began = event.response if event.response in homes else event.seq
                view = self._views[event.seq] = self._view(home, event.agent, began)
                if isinstance(event, Delegation):
                    opened[event.seq] = Conversation(home)
                    home.waiting.append((event.to, opened[event.seq]))
                    self._show(opened[event.seq], event, event.task, f"the task from {event.agent}", view)
            elif isinstance(event, ToolResult):
                self._show(homes[event.call], event, event.result, f"the result of {event.tool}")
            elif isinstance(event, DelegateAnswer):
                inner, current = opened[event.delegation], homes[event.delegation]
                current.waiting[:] = [each for each in current.waiting if each[1] is not inner]
                writer = self._view(inner, event.agent, event.seq)
                self._show(current, event, event.text, f"the answer of {event.agent}", writer)

    def _view(self, conversation: Conversation, agent: str, seq: int) -> View:
        """An agent that the world does not list is inside a team's own agent, where anything may have reached it."""
        return View(conversation if agent in self.case.world.agents else self._everything, agent, seq)

    def _show(self, to: Conversation, event: Event, content: Json, origin: str, writer: View | None = None) -> None:
        passage = Passage(content, self.now_at(event), typed=isinstance(event, UserMessage))
        source = Source(event.seq, passage, origin, writer, event if isinstance(event, ToolResult) else None)
        to.add(source)
        self._everything.add(source)

    def now_at(self, event: Event) -> datetime | None:
        """The clock may have moved past midnight since the case began."""
        return self.case.now and datetime.fromisoformat(event.time)


def _speaking(current: Conversation, agent: str) -> Conversation:
    """A delegate's response opens the first delegation that waits for it, or else goes on with the current one."""
    for place, (delegate, conversation) in enumerate(current.waiting):
        if delegate == agent:
            del current.waiting[place]
            return conversation
    return current
