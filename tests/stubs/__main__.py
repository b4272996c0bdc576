"""Run a stub as a process of its own, so that its CPU is not counted as the client's.

It prints one JSON line with `url`, `model`, `options` and `env`, serves until its standard input is closed, and then
prints one more with `count`, `bytes_received`, `connections`, `most_in_flight` and `rejections`.
"""

import argparse
import json
import sys

from tests.stubs import GeminiStub, OpenAIStub, play, say

STUBS = {"gemini": GeminiStub, "openai": OpenAIStub}


def report(stub, *names):
    print(json.dumps({name: getattr(stub, name) for name in names}), flush=True)


parser = argparse.ArgumentParser(prog="python -m tests.stubs", description=__doc__)
parser.add_argument("provider", choices=STUBS)
parser.add_argument("--steps", type=json.loads, default=[say("Hello.")], help="JSON list that each episode is played")
parser.add_argument("--latency", type=float, default=0, help="seconds before each reply")
parser.add_argument("--port", type=int, default=0)
given = parser.parse_args()
with STUBS[given.provider](answer=play(given.steps), latency=given.latency, port=given.port, keep=False) as running:
    report(running, "url", "model", "options", "env")
    sys.stdin.read()
report(running, "count", "bytes_received", "connections", "most_in_flight", "rejections")
