"""Each request of an agent is in the record as the server got it, with no key and no picture."""

import base64
import json
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import FULL
from support.api_servers import MODELS, ApiServer, Say, walk
from support.axe import violations
from support.model_server import ModelServer, Raw
from support.runs import OPEN_TASK

from pytest_mobile_agent import HarnessError, make_env, run_episode
from pytest_mobile_agent.actions import Tap
from pytest_mobile_agent.agents.base import Observation
from pytest_mobile_agent.agents.vlm import VlmAgent
from pytest_mobile_agent.env.guards.private_text import Secrets
from pytest_mobile_agent.env.requests import RequestRecorder
from pytest_mobile_agent.llm.calls import SentRequest, Tally
from pytest_mobile_agent.llm.replies import Reply
from pytest_mobile_agent.record import deltas
from pytest_mobile_agent.record.folder import EpisodeFolder
from pytest_mobile_agent.record.models import Episode, Step
from pytest_mobile_agent.record.requests import PICTURE, RequestLog
from pytest_mobile_agent.vision.frame import Frame

KEY = "sk-0123456789abcdef"
OPENS = '{"thought": "<b>Go</b>", "action": {"type": "open", "app": "Settings"}}'
ENDS = '{"action": {"type": "finish"}}'


def pictures_of(request):
    return [each[PICTURE] for each in walk(request.body) if PICTURE in each]


@pytest.mark.slow
@given(st.lists(st.lists(st.sampled_from(["a" * 40, "ab" * 9, "c", "xyz" * 20]), max_size=9)))
def test_packing_loses_nothing(parts):
    texts = ["".join(each) for each in parts]
    assert deltas.unpacked(deltas.packed(texts)) == texts


@pytest.mark.slow
@pytest.mark.parametrize("repeats_itself", [False, True])
def test_a_history_on_one_line_takes_room_in_proportion_to_its_steps(repeats_itself):
    def size(steps):
        chance, history, texts = random.Random(0), "", []
        for step in range(steps):
            texts.append(f"{'Prompt. ' * 50}Steps left: {steps - step}. {history} Go on.")
            history += f"I tap {'it' * 40 if repeats_itself else chance.randbytes(40).hex()}; "
        packed = deltas.packed(texts)
        assert deltas.unpacked(packed) == texts
        return len(json.dumps(packed))

    assert size(160) < 4.4 * size(40)


@pytest.mark.slow
@pytest.mark.parametrize("api", MODELS if FULL else ["chat", "gemini"])
def test_a_request_is_recorded_as_it_was_sent(api, project, monkeypatch):
    monkeypatch.setenv("MY_KEY", KEY)
    task = project.task("open", OPEN_TASK.replace("Settings.", f"Settings, says {KEY}."))
    with ApiServer(api, Say(Tap(5, 900)), Say(text="Done.")) as server, make_env(task) as env:
        options = server.options(api_key_env="MY_KEY", max_image_side=400)
        options |= {"tools": "functions"} if api == "chat" else {}
        run_episode(env, VlmAgent(VlmAgent.Options(**options)))
        requests = RequestLog.read(env.folder).requests()
        assert [each.step for each in requests] == list(range(len(server.asked)))
        for request, asked in zip(requests, server.asked, strict=True):
            turns = next(name for name in ("messages", "input", "contents") if name in asked.body)
            assert len(request.body[turns]) == len(asked.body[turns])
            kept = [Frame.decode(env.folder.picture(name)).image for name in pictures_of(request)]
            assert [e.tobytes() for e in kept] == [e.tobytes() for e in asked.pictures] != []
            stored = request.model_dump_json()
            assert "says [key]" in stored
            assert KEY not in stored
            assert (
                base64.b64encode(env.folder.picture(pictures_of(request)[0]))[:40].decode()
                not in stored
            )
        env.folder.drop_pictures()
        assert sorted(p.name for p in env.folder.path.iterdir()) == [
            "episode.json",
            "requests.json",
        ]


@pytest.mark.slow
def test_the_request_that_failed_is_recorded(project):
    with (
        ModelServer(Raw("no such thing", 418)) as server,
        make_env(project.task("o", OPEN_TASK)) as env,
    ):
        with pytest.raises(HarnessError):
            run_episode(env, VlmAgent(VlmAgent.Options(base_url=server.url, model="m")))
        [request] = RequestLog.read(env.folder).requests()
    assert (request.step, request.reply, pictures_of(request)) == (0, None, ["step_0.png"])
    assert "answered 418" in request.error


@pytest.mark.slow
def test_an_episode_that_is_not_recorded_writes_no_file(project):
    task = {"instruction": "Rest.", "apps": ["Notes"], "expect": [{"answer": "x"}], "max_steps": 1}
    verdict = json.dumps({"score": 1, "reason": "Fine."})
    with ModelServer(OPENS) as model, ModelServer(verdict) as judge:
        profiles = {
            "agents": {"mine": {"use": "vlm", "base_url": model.url, "model": "m"}},
            "judges": {
                "strict": {"use": "vlm", "base_url": judge.url, "model": "m", "reflect": False}
            },
        }
        project.write("mobile_agent.yaml", json.dumps(profiles))
        with make_env(task | {"setup": [{"open": "Notes"}]}, record=False) as env:
            assert run_episode(env, "mine", "strict").outcome == "failed"
            assert list(env.folder.path.parent.rglob("*")) == []
    assert model.requests
    assert judge.requests


def test_redaction_reaches_back_and_hides_a_short_password(tmp_path):
    episode, folder, tally = Episode(agent="a", task="t"), EpisodeFolder(tmp_path), Tally()
    recorder, secrets = RequestRecorder(episode, folder), Secrets()
    turns = [
        ("I see 4821.", "Wait.", {"type": "wait"}),
        ("The code is 4821.", "I type z9q.", {"type": "tap", "x": 1, "y": 1}),
        (None, None, {"type": "type", "text": "[hidden]"}),  # a later action of that reply
        ("Typed z9q.", "Done.", {"type": "finish"}),
    ]
    for index, (said, reply, action) in enumerate(turns):
        recorder.begin_turn(Observation("Log in.", None), tally)
        if said:
            body = {"messages": [{"role": "user", "content": text} for text in ("Prompt.", said)]}
            answer = Reply(reply, None, False, 1, 1)
            tally.requests.append(SentRequest("chat", "m", body, {"api_key": "k"}, "", answer))
        episode.steps.append(Step(index=index, action=action, before="", marked=""))
    recorder.write(lambda text: secrets.learn(text) or secrets.mask(text))
    requests = RequestLog.read(folder).requests()
    assert [[turn["content"] for turn in each.body["messages"]] for each in requests] == [
        ["Prompt.", "I see [code 1]."],
        ["Prompt.", "The code is [code 1]."],
        ["Prompt.", "[hidden]"],
    ]
    assert [each.reply["text"] for each in requests] == ["Wait.", "[hidden]", "[hidden]"]
    assert requests[0].sampling == {"api_key": "[key]"}


@pytest.mark.slow
def test_the_replay_shows_a_steps_request(project, visit):
    project.task("open", OPEN_TASK)
    with ModelServer(OPENS, ENDS) as server:
        ran = project.run("--agent=vlm", f"--agent-url={server.url}", "--agent-model=m")
    assert not list(ran.folder.glob("episodes/*/sent_*"))  # the screenshots are there already
    page = visit(ran.folder / "report.html")
    page.locator("[data-replays]:visible").first.click()
    replay = page.locator("dialog mobile-replay")
    replay.locator(".pma-frame").nth(1).click()
    replay.get_by_text("Model request 1 of 1").click()
    turns = replay.locator(".pma-turns")
    assert "<b>Go</b>" in turns.inner_text()
    assert server.requests[1].body["messages"][1]["content"][0]["text"] in turns.inner_text()
    assert turns.locator("img").get_attribute("src").endswith("/step_1.png")
    assert violations(page, "dialog .pma-details .pma-requests") == []


@pytest.mark.skipif(not FULL, reason="OCR is slow")
def test_a_redacted_run_has_no_private_number_in_its_requests(project):
    pytest.importorskip("rapidocr")
    task = project.task("open", OPEN_TASK.replace("Settings.", "Settings for 13812345678."))
    with ModelServer(ENDS) as server, make_env(task, redact=True) as env:
        run_episode(env, VlmAgent(VlmAgent.Options(base_url=server.url, model="m")))
        [request] = RequestLog.read(env.folder).requests()
    assert "Settings for [number 1]" in json.dumps(request.body)
    assert "13812345678" not in request.model_dump_json()


@pytest.mark.slow
def test_a_restored_episode_that_is_redacted_keeps_its_own_requests(project, monkeypatch):
    monkeypatch.setattr("pytest_mobile_agent.env.phone_reset.require_ocr", lambda _: None)
    monkeypatch.setattr("pytest_mobile_agent.vision.ocr.read_lines", lambda _: [])  # it is slow
    task = project.task("open", OPEN_TASK)
    with ModelServer(ENDS) as server, make_env(task, redact=True, run_dir="mine") as env:
        agent = VlmAgent(VlmAgent.Options(base_url=server.url, model="m"))
        env.reset(agent)
        first, saved = env.folder, env.snapshot()
        env.finish()
        run_episode(env, agent, start=saved)
    assert len(RequestLog.read(env.folder).requests()) == 1
    assert not (first.path / "requests.json").exists()
