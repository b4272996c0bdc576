"""Retries, pauses, and the failures that stop a run."""

import asyncio

import pytest

from simulator.errors import BadInput, RunStopped
from simulator.models.providers.reading import retry_after
from tests.stubs import OpenAIStub, Raw, fail, play, say


@pytest.mark.parametrize("failure", ["overloaded", "minute_quota", "bare_429", "html", "disconnect", "half_body"])
def test_a_passing_failure_is_retried_and_each_attempt_is_recorded_exactly(start, stub, failure):
    client = start(stub(fail(failure), say("안녕")))
    assert client.ask().text == "안녕"
    first, second = client.exchanges
    assert (first.attempt, second.attempt, client.admitted) == (1, 2, 2)
    assert first.error and first.waited and not second.error and not second.waited
    for exchange, asked in zip(client.exchanges, client.stub.requests, strict=True):
        arrived = asked.reply[: len(asked.reply) // 2] if exchange is first and failure == "half_body" else asked.reply
        assert (exchange.sent.encode(), exchange.status, exchange.received.encode()) == (
            asked.body,
            asked.status,
            arrived,
        )
        assert (exchange.url, exchange.request) == (client.stub.origin + asked.path, client.request().fingerprint)


@pytest.mark.parametrize("retries", [0, 2])
def test_no_more_requests_are_sent_than_retries_allows(start, stub, retries):
    client = start(stub(answer=play([fail("overloaded")])), retries=retries)
    assert client.ask().problem.kind == "provider_error"
    assert client.stub.count == retries + 1
    assert [exchange.waited for exchange in client.exchanges] == [0.01] * retries + [0]


@pytest.mark.parametrize("failure", ["hang", "drip"])
def test_the_timeout_covers_the_whole_attempt(start, stub, failure):
    client = start(stub(fail(failure)), timeout=0.15, retries=0)
    problem = client.ask().problem
    assert (problem.kind, len(client.exchanges)) == ("provider_error", 1)
    assert "0.15 s" in problem.message


def test_a_rate_limit_holds_back_every_episode_even_with_no_retries(start, stub):
    client = start(stub(fail("minute_quota")), retries=0)
    pauses = []

    async def pause(seconds):
        pauses.append(seconds)

    client.throttle.pause = pause
    assert client.ask().problem.kind == "provider_error"
    assert pauses == [0.05]


@pytest.mark.parametrize("reply", [fail("daily_quota"), fail("zero_quota"), Raw({}, 429, {"retry-after": "3600"})])
def test_a_spent_quota_stops_the_run_at_once(start, stub, reply):
    client = start(stub(reply))
    with pytest.raises(RunStopped):
        client.ask()
    assert [exchange.status for exchange in client.exchanges] == [429]


def test_a_server_that_asks_for_an_hour_is_not_waited_for(start, stub):
    client = start(stub(Raw({}, 503, {"retry-after": "3600"})))
    assert (client.ask().problem.kind, client.stub.count) == ("provider_error", 1)


def test_a_stop_cuts_a_wait_short(start, stub):
    client = start(stub(Raw({}, 503, {"retry-after": "100"})))
    request = client.request()
    request.record = lambda exchange: client.throttle.stop(RunStopped("Interrupted."))
    with pytest.raises(RunStopped, match="Interrupted"):
        client.run(asyncio.wait_for(client.model.respond(request), 10))


@pytest.mark.parametrize(
    ("written", "wait"),
    [("2", 2), ("Wed, 21 Oct 2015 07:28:00 GMT", 0), ("soon", None), ("-1", None), ("nan", None), ("inf", None)],
)
def test_retry_after_is_seconds_or_a_date(written, wait):
    assert retry_after({"retry-after": written}) == wait


def test_a_bad_key_names_its_variable_and_is_never_repeated(start, stub):
    server = stub()
    (variable,) = server.env
    client = start(server, env={variable: "a-wrong-key-0123456789"})
    with pytest.raises(BadInput, match=variable) as raised:
        client.ask()
    assert b"a-wrong-key" in client.sent.reply
    assert "a-wrong-key" not in f"{raised.value} {client.exchanges}"
    assert server.count == 1


def test_a_key_that_a_server_echoes_reaches_no_response(start, stub):
    assert start(stub(say(f"Your key is {stub.key}."))).ask().text == "Your key is [hidden]."


def test_a_key_is_hidden_when_it_is_echoed_with_json_escapes(start):
    client = start(
        OpenAIStub(Raw(rb'{"error": "bad abc\/defghij"}', 400)), env={"OPENAI_COMPATIBLE_API_KEY": "abc/defghij"}
    )
    client.stub.key = None
    assert "defghij" not in f"{client.ask()} {client.exchanges}"


def test_an_unknown_model_stops_the_run(start, stub):
    client = start(stub(), model=stub.model.replace(":", ":no-such-"))
    with pytest.raises(BadInput, match=r"no-such-.*404"):
        client.ask()


def test_an_ineligible_region_stops_the_run(start, stub):
    with pytest.raises(BadInput, match="not supported"):
        start(stub(fail("region"))).ask()


def test_a_404_after_the_model_has_answered_costs_one_episode(start, stub):
    client = start(stub(say("Hi."), Raw(b"", 404)))
    assert client.ask().text == "Hi."
    assert client.ask().problem.kind == "provider_error"


def test_a_server_that_was_never_reached_stops_the_run(start, stub, closed_url):
    client = start(stub(), url=closed_url)
    with pytest.raises(BadInput, match="cannot be reached"):
        client.ask()
    assert [exchange.status for exchange in client.exchanges] == [None, None]


def test_a_server_that_goes_away_later_costs_episodes_and_not_the_run(start, stub):
    client = start(stub(say("Hi.")), retries=2)
    client.ask()
    client.stub.__exit__()
    assert client.ask().problem.kind == "provider_error"
    assert len(client.exchanges) == 4


@pytest.mark.parametrize("status", [302, 307])
def test_a_redirect_is_not_followed(start, stub, status):
    with stub() as elsewhere:
        client = start(stub(Raw(b"", status, {"location": elsewhere.url})))
        with pytest.raises(BadInput, match="redirect"):
            client.ask()
    assert elsewhere.count == 0


def test_a_cancelled_request_is_still_recorded(start, stub):
    client = start(stub(fail("hang")))

    async def cancel():
        task = asyncio.create_task(client.model.respond(client.request()))
        while not client.stub.count:
            await asyncio.sleep(0.001)
        task.cancel()
        await asyncio.wait([task])

    client.run(cancel())
    assert [exchange.error for exchange in client.exchanges] == ["interrupted before the answer came"]
