"""Who is at work inside a Python agent: its handoffs and delegations, as events of the transcript."""

from graders.case import LONE_AGENT
from graders.events import Call, DelegateAnswer, Delegation, ModelTurn, Response
from simulator.agents.outside import NAMELESS
from simulator.agents.watcher import Errand, Place
from simulator.episodes.episode import Episode
from simulator.episodes.moves import Pending


class Floor:
    def __init__(self, episode: Episode) -> None:
        self.episode = episode
        self.known = episode.case.world.agents
        self.lone = list(self.known) == [LONE_AGENT]
        self.taken = False  # by an agent with a name
        self.speakers: set[str] = set()
        self.deciding: dict[str, ModelTurn] = {}  # each agent's latest response, if it called a tool of its own

    def visible(self, is_graph: bool) -> bool:
        """Only where every move is known to be by one of the scenario's agents can a check on agents be decided."""
        strangers = self.speakers - self.known.keys()
        return strangers <= {NAMELESS} and is_graph if self.lone else self.taken and not strangers

    def acting(self, place: Place) -> Place:
        """A tool of the agent's own that merely wraps ours acts for its caller."""
        while (errand := place.errand) and not place.agent:
            if errand.delegation:
                return Place(errand.delegation.to, errand)
            place = errand.asker
        return place

    def log_turn(self, place: Place, response: Response) -> ModelTurn:
        self.speakers.add(place.agent)
        log = self.episode.log
        log.agent = place.agent or self.episode.thread.agent
        return log.add(ModelTurn, response, delegated=place.errand is not None)

    @property
    def holder(self) -> Place:
        return Place(self.episode.thread.agent if self.taken else NAMELESS)

    def passes_to(self, place: Place) -> bool:
        return bool(place.agent and not place.errand and place != self.holder)

    def hand_over(self, to: str) -> Pending | None:
        """Whoever acts first has the floor without a handoff."""
        thread, holder = self.episode.thread, self.holder
        first = not (self.taken or self.speakers) or to == thread.agent
        self.taken = True
        self.speakers.add(to)
        if first:
            thread.agent = self.episode.log.agent = to
            return None
        turn = self.deciding.pop(holder.agent, None) or self.log_turn(holder, Response())
        reasons = [call.args["reason"] for call in turn.response.calls if isinstance(call.args.get("reason"), str)]
        self.episode.log.agent = thread.agent
        return Pending(turn, handoff=Call("handoff", to, {"reason": "".join(reasons[:1])}), successor=to)

    def delegate(self, errand: Errand, to: str) -> None:
        if not errand.delegation:
            asker = self.acting(errand.asker)
            turn = errand.turn or self.log_turn(asker, Response())
            self.speakers.add(to)
            self.episode.log.agent = turn.agent
            errand.turn, errand.delegation = None, self.episode.log.add(Delegation, to, turn.seq, errand.task)

    def take_answer(self, errand: Errand, text: str) -> None:
        if delegation := errand.delegation:
            self.episode.log.agent = delegation.to
            self.episode.log.add(DelegateAnswer, delegation.agent, delegation.seq, text)
            self.episode.log.agent = delegation.agent
