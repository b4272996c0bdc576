"""The errors that reach a user as a message, with no traceback."""


class BadInput(Exception):
    """Something that the user gave is wrong: a file, an option, a key, a model's name. Exit status 2."""


class RunStopped(Exception):
    """The run cannot go on for now (a spent quota, a cap, a full disk), and `turnsim resume` can finish it."""
