"""The virtual clock. Nothing in an episode sleeps or reads the real time."""

from datetime import datetime, timedelta


class Moment(str):
    """`now` in a template: ISO 8601 text that also has a datetime's attributes, such as `now.hour`."""

    __slots__ = ()


class Clock:
    def __init__(self, start: datetime) -> None:
        self.start = start
        self.elapsed = 0.0
        self.now = start.isoformat()

    def advance(self, seconds: float) -> None:
        if seconds:
            self.elapsed += seconds
            self.now = (self.start + timedelta(seconds=self.elapsed)).isoformat()
