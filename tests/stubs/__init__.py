"""Model servers on loopback, for tests and benchmarks.

    with GeminiStub(call("crowd", place="Seoul"), fail("overloaded"), say("It is quiet.")) as stub:
        turnsim("run", suite, *stub.options, env=stub.env)
    assert stub.count == 3 and not stub.rejections

An answer is a step as in a case's `reference` (`say`, `call`, `calls`, `handoff`), a `fail(NAME)` from the stub's
`failures`, or a `Raw` reply. Answers given in order are a queue. For concurrent, repeated or resumed episodes, give a
function of the request (an `Asked`) instead:

    GeminiStub(answer=play([call("crowd", place="Seoul"), say("Quiet.")]), latency=0.2)
    OpenAIStub(answer=lambda asked: say("Sorry.") if asked.results else call("crowd", place=asked.user[0]))

`stub.requests` keeps each request with its exact bytes. Call ids and signatures depend on the request alone, so a
conversation may go on at another stub. `python -m tests.stubs --help` starts one as a process.
"""

from tests.stubs.answers import Asked, Raw, call, calls, fail, handoff, play, say
from tests.stubs.gemini import GeminiStub
from tests.stubs.openai import OpenAIStub

__all__ = ["Asked", "GeminiStub", "OpenAIStub", "Raw", "call", "calls", "fail", "handoff", "play", "say"]
