"""The scripted user."""

from collections import deque

from graders.case import Case
from graders.checks.replies import CONFIRM, reads_as_asking
from graders.events import UserMessage
from simulator.episodes.episode import Episode


class ScriptedUser:
    """Answers what a reply asks for; else sends the case's next message."""

    def __init__(self, case: Case, messages: list[str]) -> None:
        self.case = case
        self.messages = deque(messages)
        self.given: set[str] = set()

    async def speak(self, episode: Episode) -> str | None:
        reply = episode.thread.conversation.messages[-1].text if episode.model_calls else ""
        slots, unclear = self._asked_for(reply) if reply and self.case.answers else ([], False)
        if slots:
            self.given.update(slots)
            return episode.log.add(
                UserMessage, " ".join(self.case.answers[slot] for slot in slots), slots, unclear
            ).text
        return episode.log.add(UserMessage, self.messages.popleft()).text if self.messages else None

    def _asked_for(self, reply: str) -> tuple[list[str], bool]:
        open_slots = [slot for slot in self.case.answers if slot == CONFIRM or slot not in self.given]
        answers = {slot: reads_as_asking(self.case.world, slot, reply).answer for slot in open_slots}
        if asked := [slot for slot in open_slots if answers[slot] == "yes"]:
            return asked, False
        doubtful = {slot for slot in open_slots if answers[slot] == "unsure"} - self.given
        # What is left, but never a go-ahead that nothing in the reply seems to ask for.
        return [slot for slot in open_slots if doubtful and (slot != CONFIRM or slot in doubtful)], True
