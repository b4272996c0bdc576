from graders.checks.base import Check

CHECKS: tuple[type[Check], ...] = ()
