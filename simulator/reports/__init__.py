"""A run, as people read it. Everything here is rebuilt from the run folder."""
