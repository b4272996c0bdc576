"""Agents that a team built itself: in Python, behind a URL, or at the other end of `turnsim serve`."""
