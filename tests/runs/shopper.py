"""A suite of any size, and a stub model that passes all of it but the cases that end in 3."""

import time

from tests.core.worlds import OK, ORDER, STOCK, case, shop

STEPS = 3


def suite(count, **changes):
    checks = [{"calls": ["stock", "order"]}, {"state": {"orders": {"$len": 1}}}]
    return shop(*(case(id=f"c{n}", user=f"Buy A-1, no. {n}", expect=checks) for n in range(count)), **changes)


def shopper(asked):
    return [STOCK, STOCK if asked.user[0].endswith("3") else ORDER, OK][min(asked.step, 2)]


def verdicts(count):
    return {f"c{n}": "FAIL" if n % 10 == 3 else "PASS" for n in range(count)}


def wait_for(condition, process):
    while not condition():
        assert process.poll() is None, process.communicate()
        time.sleep(0.002)
