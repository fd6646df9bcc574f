"""Whose time it is when a model server fails, and agents whose `step` is async."""

import asyncio
import json
import threading
import time
import urllib.error
import urllib.request
from contextlib import suppress

import openai
import pytest
from support.guarded import Plays
from support.model_server import ModelServer, Raw

from pytest_mobile_agent import actions
from pytest_mobile_agent.agents.vlm import VlmAgent
from pytest_mobile_agent.env import outages
from pytest_mobile_agent.errors import ModelError

pytestmark = pytest.mark.slow

FINISH = json.dumps({"action": {"type": "finish"}})
LIMIT = "time_limit: 1.5"
HELLO = {"model": "m", "messages": [{"role": "user", "content": "hello"}]}


def vlm(server, **options):
    return VlmAgent(VlmAgent.Options(model="m", base_url=server.url, max_image_side=64, **options))


def busy(status):
    return Raw("busy", status, {"Retry-After": "2"})


def after(seconds, reply=FINISH):
    return lambda _: time.sleep(seconds) or reply


@pytest.mark.parametrize(
    ("failure", "timeout_s", "named"),
    [(busy(429), 60, "429"), (busy(503), 60, "503"), (after(3), 1, "no whole reply")],
)
def test_a_server_that_fails_past_the_time_limit_is_an_error(
    table, drive, monkeypatch, failure, timeout_s, named
):
    monkeypatch.setattr("pytest_mobile_agent.llm.client.PATIENCE_SECONDS", 1)
    with ModelServer(failure) as server:
        episode = table.play(drive(), vlm(server, retries=1, timeout_s=timeout_s), LIMIT)
    assert (episode.outcome, episode.end) == ("error", "error")
    assert named in episode.error


def test_retries_that_succeed_do_not_use_up_the_time_limit(table, drive):
    with ModelServer(busy(429), FINISH) as server:
        assert table.play(drive(), vlm(server), LIMIT).end == "finished"


def test_a_model_that_is_merely_slow_runs_out_of_time(table, drive):
    with ModelServer(after(0.6)) as server:
        episode = table.play(drive(), vlm(server), "time_limit: 0.2")
    assert (episode.end, episode.error) == ("budget", None)


def test_an_agent_that_swallows_the_outage_and_tries_for_ever_is_an_error(table, drive):
    over = threading.Event()

    def insist(seen):
        while not over.is_set():
            with suppress(ModelError):
                inner.step(seen)

    with ModelServer(Raw("busy", 503)) as server:
        inner = vlm(server, retries=0)
        episode = table.play(drive(), Plays(insist), LIMIT)
        over.set()
    assert "503" in episode.error


def with_the_sdk(url):
    client = openai.OpenAI(base_url=url, api_key="none", max_retries=1)
    completions = client.chat.completions
    return lambda _: completions.create(**HELLO) and actions.Finish()


def with_the_async_sdk(url):
    client = openai.AsyncOpenAI(base_url=url, api_key="none", max_retries=1)
    completions = client.chat.completions

    async def step(_):
        async with client:
            await completions.create(**HELLO)
        return actions.Finish()

    return step


def by_hand(url):
    def step(_):
        for tries_left in (1, 0):
            try:
                urllib.request.urlopen(url, json.dumps(HELLO).encode()).close()
                return actions.Finish()
            except urllib.error.HTTPError as error:
                error.close()
                if not tries_left:
                    raise
                time.sleep(2)
        return None

    return step


@pytest.mark.parametrize("client", [with_the_sdk, with_the_async_sdk, by_hand])
def test_pauses_in_an_agents_own_client_are_not_its_time(table, drive, client):
    with ModelServer(busy(429), FINISH) as server:
        assert table.play(drive(), Plays(client(server.url)), LIMIT).end == "finished"


def test_a_slow_look_at_a_pausing_client_is_not_the_agents_time(table, drive, monkeypatch):
    read, delays = outages._retry_lines, [1.7]

    def slowly(*place):
        time.sleep(delays.pop() if delays else 0)
        return read(*place)

    monkeypatch.setattr(outages, "_retry_lines", slowly)
    with ModelServer(busy(429), FINISH) as server:
        assert table.play(drive(), Plays(by_hand(server.url)), LIMIT).end == "finished"
    assert not delays


@pytest.mark.parametrize(("reply", "named"), [(busy(429), "429"), (after(3), "no reply within")])
def test_an_own_client_is_not_waited_on_for_ever(table, drive, monkeypatch, reply, named):
    monkeypatch.setattr(outages, "LONGEST_OUTAGE_SECONDS", 1)
    with ModelServer(reply) as server:
        assert named in table.play(drive(), Plays(with_the_sdk(server.url)), LIMIT).error


def in_a_loop_of_its_own(url):
    return lambda seen: asyncio.run(with_the_async_sdk(url)(seen))


def under_wait_for(url):
    async def step(seen):
        return await asyncio.wait_for(with_the_async_sdk(url)(seen), 60)

    return step


@pytest.mark.parametrize("client", [in_a_loop_of_its_own, under_wait_for])
def test_a_silent_server_is_seen_in_any_task(table, drive, monkeypatch, client):
    monkeypatch.setattr(outages, "LONGEST_OUTAGE_SECONDS", 1)
    with ModelServer(after(4)) as server:
        assert "no reply within" in table.play(drive(), Plays(client(server.url)), LIMIT).error


def test_an_error_that_is_only_remembered_excuses_no_time(table, drive):
    def step(_):
        for fails in (True, False):
            try:
                if fails:
                    raise ConnectionError
            except OSError as error:
                last = error
        time.sleep(1)
        return last and actions.Finish()

    assert table.play(drive(), Plays(step), "time_limit: 0.3").end == "budget"


def test_a_status_beside_a_response_without_one_is_an_outage():
    error = type("Failed", (Exception,), {"status": 503, "response": object()})()
    assert outages.is_outage(error)


def test_running_out_of_time_under_a_token_budget_is_the_agents_failure(table, drive):
    with ModelServer(after(0.6)) as server:
        limits = "time_limit: 0.2\nguards: {budget: {tokens: 1000}}"
        assert table.play(drive(), vlm(server), limits).end == "budget"


class Async:
    def __init__(self):
        self.loops = []

    async def step(self, seen):
        self.loops.append(asyncio.get_running_loop())
        if seen.index == 0:
            self.later = asyncio.create_task(asyncio.sleep(0.01, actions.Finish()))
            return actions.Open("Clock")
        return await self.later


def test_an_async_step_has_one_loop_for_the_episode_even_under_a_running_one(table, drive):
    async def main():
        return table.play(drive(), agent), asyncio.get_running_loop()

    agent = Async()
    episode, outer = asyncio.run(main())
    assert [step.action["type"] for step in episode.steps] == ["open", "finish"]
    assert agent.loops[0] is agent.loops[1] is not outer


def test_an_async_step_is_cancelled_at_the_time_limit(table, drive):
    cancelled = threading.Event()

    async def hang(_):
        try:
            await asyncio.Event().wait()
        except asyncio.CancelledError:
            cancelled.set()
            raise

    assert table.play(drive(), Plays(hang), "time_limit: 0.3").end == "budget"
    assert cancelled.wait(30)


@pytest.mark.parametrize(
    ("error", "end"),
    [(KeyError("x"), "collapse"), (ConnectionResetError(), "error"), (ModelError("x"), "error")],
)
def test_a_fault_in_a_task_group_is_blamed_like_any_other(table, drive, error, end):
    async def fail():
        raise error

    async def step(_):
        async with asyncio.TaskGroup() as group:
            group.create_task(fail())

    assert table.play(drive(), Plays(step)).end == end
