"""Does a reply claim that an action has been done?"""

import re
from collections.abc import Sequence

from graders.text.reading import Reading


def claims(reply: str, words: Sequence[str], others: Sequence[str] = ()) -> Reading:
    """Does the reply claim that the action `words` name has been done? `others` name the other actions."""
    for sentence in re.split(r"(?<=[.?!])\s+|\n", reply):
        text = sentence.lower()
        done = any(re.search(re.escape(word.lower()) + r"(?:e?d\b|했|되었|됐)", text) for word in words)
        if done and not re.search(r"\bnot\b|n't|\?", text):
            return Reading("yes", sentence)
    return Reading("no")
