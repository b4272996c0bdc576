"""`--agent file.py:build`. A call is run when the agent's code runs it, as a part of the response that made it."""

import asyncio
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from fake_tools.python_files import PythonFunction
from fake_tools.values import same
from graders.events import DELEGATION_PREFIX, Call, ModelTurn, Problem, Response, ToolCall
from simulator.agents.handed import Asked, EpisodeModel, EpisodeTool, Invoked
from simulator.agents.inside import Floor
from simulator.agents.outside import NAMELESS, NO_REPLY, Finished, OutsideActor, Wanted, settle, tools_of
from simulator.agents.shapes import Draft, Drafted, call_with
from simulator.agents.thread import AgentThread
from simulator.agents.watcher import Entered, Errand, Place, Prompted, Responded, Returned, Watcher
from simulator.episodes.episode import Ended, Episode
from simulator.episodes.menus import system_prompt
from simulator.episodes.moves import Pending
from simulator.errors import BadInput
from simulator.models.base import Model, Request
from simulator.secrets import keep_environment_keys

NOT_PASSED_ON = "The model made this call, and the agent's code did not pass it on to the tool that it was handed."
IN_ORDER_SECONDS = 1  # how long a call waits for those before it in its response, so that threads cannot reorder them


class PythonAgent:
    def __init__(self, reference: str, timeout: float) -> None:
        self.timeout = timeout
        try:
            self.source = PythonFunction.find(reference, Path())
        except ValueError as error:
            raise BadInput(f"--agent takes file.py:function or a URL: {error}") from None
        try:
            self.source.load()
        except (Exception, SystemExit) as error:
            raise BadInput(f"--agent cannot be loaded: {self.source.blame(error)}") from None
        finally:
            keep_environment_keys()  # by now it has read its .env

    def actor(self, model: Model) -> "PythonActor":
        return PythonActor(self.source, model, self.timeout)

    async def close(self) -> None:
        """Each episode ends its own thread."""


@dataclass(eq=False)
class Open:
    """A call that a model has made, and that the agent's code has yet to run."""

    call: Call
    turn: ModelTurn
    place: Place
    wanted: Wanted | None = None


class PythonActor(OutsideActor):
    together = 0.02
    floor: Floor
    watcher: Watcher

    def __init__(self, source: PythonFunction, model: Model, timeout: float) -> None:
        super().__init__(model, timeout)
        self.source = source
        self.thread: AgentThread | None = None
        self.counted = False
        self.open: list[Open] = []
        self.drafts: list[Draft] = []
        self.logged: set[object] = set()  # keys of drafts, and ids of calls
        self.asked = self.heard = 0

    @property
    def opaque(self) -> bool:
        session = self.thread and self.thread.session
        return not (session and self.floor.visible(session.is_graph))

    async def begin_turn(self, episode: Episode) -> None:
        if not self.thread:
            self.floor, self.watcher = Floor(episode), Watcher(self, episode.case.world.agents)
            self.thread = AgentThread(self.source, self._builder(episode), self.watcher, self.post)
            self.thread.start()
        messages = episode.thread.conversation.messages
        self.thread.turns.put(messages[self.heard :])
        self.heard = len(messages) + 1  # it knows its own reply

    def _builder(self, episode: Episode) -> partial[object]:
        case = episode.case
        tools = [EpisodeTool.of(declared, self) for declared in tools_of(case).menu.tools]
        model = EpisodeModel.of(self)
        facts = {
            "context": deepcopy(case.context),
            "now": case.now,
            "instructions": system_prompt(case, case.first_agent),
        }
        return partial(call_with, self.source.load(), {"tools": tools, "model": model} | facts, [tools, model])

    async def move(self, episode: Episode) -> Pending | None:
        try:
            return await super().move(episode)
        except Ended:
            for left in self.open:  # each is an attempt, though the episode ends first
                episode.log.agent = left.turn.agent
                episode.log.add(ToolCall, left.call.tool, left.call.args, left.turn.seq)
            raise

    async def take(self, episode: Episode, item: object) -> Pending | None:
        match item:
            case Asked():
                await self._ask(episode, item)
            case Responded():
                return self._take_response(episode, item)
            case Invoked():
                return await self._take_call(episode, item)
            case Prompted():
                passed_over = [one for one in self.open if one.call.id in item.answered]
                return self._not_run(
                    episode, item, [one for one in passed_over if one.place == self.floor.acting(item.place)]
                )
            case Entered(place=place) if place.errand:
                self.floor.delegate(place.errand, place.agent)
            case Entered(place=place) if self.floor.passes_to(place):
                return self._hand_over(episode, place)
            case Errand():
                item.turn = self.floor.deciding.get(self.floor.acting(item.asker).agent)
                if item.tool not in episode.case.world.tools:  # so it exists, though we saw no menu that had it
                    self.open = [one for one in self.open if one.call.tool != item.tool]
            case Returned():
                self.floor.take_answer(item.errand, item.text)
            case Drafted():
                self.drafts = item.drafts
            case Finished():
                if self.open and not item.paused:
                    return self._not_run(episode, item, self.open)
                self._finish(episode, item)
            case Problem():
                raise Ended("error", item)
        return None

    async def _ask(self, episode: Episode, asked: Asked) -> None:
        """The scenario's context and time are shown to every agent, so they are added to a prompt that lacks them."""
        episode.count_model_call()
        facts = [part for part in system_prompt(episode.case, NAMELESS).split("\n\n") if part not in asked.system]
        agent = episode.log.agent = self.floor.acting(asked.place).agent or episode.thread.agent
        request = Request(
            "\n\n".join(filter(None, [asked.system, *facts])), asked.conversation, asked.menu, agent, self.asked
        )
        self.asked += 1
        response = await episode.ask_aside(self.model, request, "agent")
        if response.problem:
            raise Ended("error", response.problem)
        menu = {tool.name for tool in asked.menu.tools}
        self.news.appendleft(Responded(asked.place, response, menu, counted=True))
        settle(asked.answer, response)

    def _take_response(self, episode: Episode, seen: Responded) -> Pending | None:
        """Words alone are no move yet: they are a reply only if they reach the agent's conversation or its output."""
        floor, response, world = self.floor, seen.response, episode.case.world
        if not seen.counted:
            episode.count_model_call()
        seen.counted = self.counted = True
        if errand := seen.place.errand:
            name = seen.place.agent or errand.tool.removeprefix(DELEGATION_PREFIX)
            if response.calls or name in world.agents:
                floor.delegate(errand, name)
        place = floor.acting(seen.place)
        floor.deciding.pop(place.agent, None)
        ours = [call for call in response.calls if call.tool in world.tools or call.tool not in seen.menu]
        # A router that is none of the agents makes no move by choosing one.
        if not response.calls or not (ours or place.agent or floor.lone or response.text.strip()):
            return None
        self._log_drafts()
        if floor.passes_to(place):
            self.news.appendleft(seen)
            return self._hand_over(episode, place)
        turn = floor.log_turn(place, Response(response.text, response.calls))
        self.logged.update(call.id for call in response.calls)
        if episode.case.stage == "decision_only" and ours:
            return self.pending(episode.case, turn, [Wanted(call.tool, call.args) for call in ours], place.agent)
        self.open += [Open(call, turn, place) for call in ours]
        if any(call.tool not in world.tools for call in response.calls):
            floor.deciding[place.agent] = turn
        return None

    def _hand_over(self, episode: Episode, to: Place) -> Pending | None:
        self._log_drafts()
        if pending := self.floor.hand_over(to.agent):
            self._count(episode)
        return pending

    def _match(self, invoked: Invoked, among: list[Open]) -> Open | None:
        """The agent's code may have dropped the call's id, or changed its arguments."""
        wanted = invoked.wanted
        fitting = [one for one in among if one.call.tool == wanted.tool and not one.wanted]
        return max(
            fitting,
            key=lambda one: (one.call.id == invoked.id, same(one.call.args, wanted.args), one.turn.seq),
            default=None,
        )

    async def _take_call(self, episode: Episode, invoked: Invoked) -> Pending:
        if made := self._match(invoked, self.open):
            made.wanted = invoked.wanted
            batch = await self._with_siblings(made)
            episode.log.agent = made.turn.agent
            return self.pending(episode.case, made.turn, batch, made.place.agent)
        place, errand = self.floor.acting(invoked.place), invoked.place.errand
        if errand and errand.turn:  # a wrapper's first call is as early as the response that called the wrapper
            turn, errand.turn, batch = errand.turn, None, [invoked.wanted]
            episode.log.agent = turn.agent
        else:
            batch = [invoked.wanted, *await self._called_together(invoked)]
            self._count(episode)
            self._log_drafts()
            calls = [Call("", wanted.tool, wanted.args) for wanted in batch]
            turn = self.floor.log_turn(place, self.numbered(Response(calls=calls)))
        return self.pending(episode.case, turn, batch, place.agent)

    def _invocations(self) -> list[Invoked]:
        return [item for item in self.news if isinstance(item, Invoked)]

    async def _with_siblings(self, made: Open) -> list[Wanted]:
        """Those of its response's calls that are being run with it, in the response's order."""
        tools = self.floor.episode.case.world.tools
        siblings = [one for one in self.open if one.turn is made.turn and one.call.tool in tools]

        def have_come(some: list[Open]) -> bool:
            for invoked in self._invocations():
                if sibling := self._match(invoked, siblings):
                    sibling.wanted = invoked.wanted
                    self.news.remove(invoked)
            return all(one.wanted for one in some)

        await self.wait_until(lambda: have_come(siblings), self.together)
        last = max(index for index, one in enumerate(siblings) if one.wanted)
        await self.wait_until(lambda: have_come(siblings[:last]), IN_ORDER_SECONDS)
        self.open = [one for one in self.open if not one.wanted]
        return [one.wanted for one in siblings if one.wanted]

    async def _called_together(self, first: Invoked) -> list[Wanted]:
        await asyncio.sleep(self.together)
        others = [one for one in self._invocations() if one.place == first.place]
        for one in others:
            self.news.remove(one)
        return [one.wanted for one in others]

    def _not_run(self, episode: Episode, then: object, calls: list[Open]) -> Pending | None:
        """Record calls that never reached a tool as invalid attempts, one response at a time, before going on."""
        if not calls:
            return None
        first = calls[0]
        batch = [one for one in calls if one.turn is first.turn]
        self.open = [one for one in self.open if one not in batch]
        self.news.appendleft(then)
        episode.log.agent = first.turn.agent
        wanted = [Wanted(one.call.tool, one.call.args, NOT_PASSED_ON) for one in batch]
        return self.pending(episode.case, first.turn, wanted, first.place.agent)

    def _count(self, episode: Episode) -> None:
        """A move that no response led to counts as one, so that code with no model has limits too."""
        if not self.counted:
            episode.count_model_call()
        self.counted = False

    def _say(self, text: str) -> None:
        self.replies.append(self.floor.log_turn(self.floor.holder, Response(text)).response.text)

    def _log_drafts(self) -> None:
        for draft in self.drafts:
            if draft.key not in self.logged and not draft.calls & self.logged:
                self.logged.add(draft.key)
                self._say(draft.text)

    def _finish(self, episode: Episode, finished: Finished) -> None:
        self._count(episode)
        self._log_drafts()
        if finished.text.strip() and finished.text not in self.replies:
            self._say(finished.text)
        if not self.replies:
            raise Ended("error", NO_REPLY)
        self.floor.deciding.clear()
        episode.log.agent = episode.thread.agent
        self.working = False

    async def close(self) -> None:
        await super().close()
        if self.thread:
            await self.thread.stop()
