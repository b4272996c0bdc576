"""Plays one episode: the state machine, and those who act in it."""
