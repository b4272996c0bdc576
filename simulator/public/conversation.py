"""A benchmark's messages as a case holds them."""

from typing import TypedDict

from fake_tools.values import Json
from graders.history import HistoryMessage


class Opening(TypedDict):
    history: list[HistoryMessage]
    user: list[str]


def split_conversation(messages: list[dict[str, Json]]) -> Opening:
    """The last message is the user's turn, unless the conversation stops at a tool's result."""
    history = [HistoryMessage.model_validate(message) for message in messages]
    user = [history.pop().text] if history and history[-1].role == "user" else []
    return {"history": history, "user": user}
