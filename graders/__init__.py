"""The events of a transcript, and pure functions from a case and its transcript to verdicts."""
