"""Rate limits, quotas, picture limits and URLs, in the words that real servers use."""

import json
import pkgutil

import pytest
from PIL import Image
from support.dialect_speakers import SPEAKERS, resized, scaled
from support.model_server import ModelServer, Raw

from pytest_mobile_agent import Observation, actions
from pytest_mobile_agent.agents import BUILT_IN
from pytest_mobile_agent.agents.base import ScreenElement
from pytest_mobile_agent.errors import ConfigError, ModelError, ModelRefusesUs
from pytest_mobile_agent.llm.client import ModelClient
from pytest_mobile_agent.llm.options import ModelOptions
from pytest_mobile_agent.llm.throttle import Throttle
from pytest_mobile_agent.specs.profiles import Profiles
from pytest_mobile_agent.tools.doctor import examine_models

pytestmark = pytest.mark.usefixtures("pauses")

BUSY, PHONE = Raw("slow down", 429), (1080, 2400)
QUOTA = "You exceeded your current quota, please check your plan and billing details."


def said(message, status=400, **more):
    return Raw({"error": {"message": message, **more}}, status)


def chat(url, sampling=None, **options):
    client = ModelClient(ModelOptions(model="m", base_url=url, **options), "agent", sampling or {})
    return client.chat([("user", ["hello"])]).text


def test_a_limit_per_minute_is_waited_out_with_jitter(pauses):
    with ModelServer(lambda _: "ok" if sum(pauses) > 60 else BUSY) as server:
        assert chat(server.url) == "ok"
    shares = [pause / 2**n for n, pause in enumerate(pauses)]
    assert all(0.99 < share <= 1.25 for share in shares)
    assert len(set(shares)) == len(pauses) == 6


def test_a_limit_that_stays_is_an_error_after_five_minutes(pauses):
    with ModelServer(BUSY) as server, pytest.raises(ModelError, match=r"429.*waited") as raised:
        chat(server.url)
    assert 300 <= sum(pauses) <= 375
    assert not isinstance(raised.value, ModelRefusesUs)


def test_one_workers_refusal_holds_the_others_back(pauses):
    with ModelServer("ok") as server, ModelServer("ok") as other:
        Throttle(server.url, "m").back_off(40)  # shares nothing with the client but the disk
        chat(other.url)
        assert pauses == []
        chat(server.url)
    assert 39 < sum(pauses) <= 50


def test_a_state_folder_that_cannot_be_written_costs_only_the_sharing(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    with ModelServer(BUSY, "ok") as server:
        assert chat(server.url) == "ok"


def over_quota(words):
    return said(words, 429, code="insufficient_quota", type="insufficient_quota")


def gemini(quota):
    details = [{"violations": [{"quotaId": quota}]}, {"retryDelay": "31s"}]
    return said(QUOTA, 429, code=429, details=details)


@pytest.mark.parametrize(
    ("reply", "least"),
    [
        (
            over_quota(
                f"{QUOTA} See: https://help.aliyun.com/zh/model-studio/error-code#token-limit"
            ),
            1,
        ),
        (over_quota("Allocated quota exceeded, please increase your quota limit."), 1),
        (gemini("GenerateRequestsPerMinutePerProjectPerModel"), 31),
    ],
)
def test_a_throttle_that_speaks_of_quota_is_waited_out(reply, least, pauses):
    with ModelServer(reply, "ok") as server:
        assert chat(server.url) == "ok"
    assert sum(pauses) >= 0.99 * least


@pytest.mark.slow
@pytest.mark.parametrize(
    ("reply", "at_once"),
    [
        (over_quota(f"{QUOTA} Read: https://platform.openai.com/docs/guides/error-codes"), True),
        (over_quota("Free allocated quota exceeded."), True),
        (said("Your credit balance is too low to access the Anthropic API."), True),
        (gemini("GenerateRequestsPerDayPerProjectPerModel"), True),
        (over_quota(QUOTA), False),
    ],
)
def test_a_quota_that_is_spent_stops_the_run(reply, at_once):
    with ModelServer(reply) as server, pytest.raises(ModelRefusesUs, match=r"balance|daily"):
        chat(server.url)
    assert (len(server.requests) == 1) == at_once


def modelscope(speak):
    def reply(request):
        size = request.pictures[-1].size
        if max(size) > 2048:
            words = f"input size exceed limit 2048x2048,current input:{size}"
            return Raw({"errors": {"message": words}}, 400)
        return speak(size)

    return reply


def in_pixels(size):
    x, y = scaled(PHONE, 900, 2100, *size)
    return json.dumps({"type": "tap", "x": x, "y": y})


def as_qwen(size):
    given = {"action": "click", "coordinate": scaled(PHONE, 900, 2100, *resized(size))}
    return f"<tool_call>{json.dumps({'name': 'mobile_use', 'arguments': given})}</tool_call>"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "options", "speak"),
    [
        ("vlm", {"coordinates": "pixels"}, in_pixels),
        ("autoglm", {}, lambda _: SPEAKERS["autoglm"](actions.Tap(900, 2100))),
        ("qwen2.5-vl", {}, as_qwen),
        (
            "mobile-agent-v2",
            {"elements": "tree"},
            lambda size: "### Action ###\nTap ({}, {})".format(*scaled(PHONE, 900, 2100, *size)),
        ),
    ],
)
def test_a_limit_on_pictures_is_learnt_and_points_stay_right(name, options, speak):
    kind = pkgutil.resolve_name(BUILT_IN[name])
    seen = Observation("Do it.", Image.new("RGB", PHONE), elements=(ScreenElement((0, 0, 9, 9)),))
    with ModelServer(modelscope(speak)) as server:
        tap = kind(kind.Options(model="m", base_url=server.url, **options)).step(seen).action
    assert (tap.x, tap.y) == pytest.approx((900, 2100), abs=2)
    assert "2400" not in server.requests[1].text


@pytest.mark.parametrize(
    "refusal",
    [
        said("top_k must be greater than 0"),
        said("<400> InternalError.Algo.InvalidParameter: Range of top_k should be [0, 100]"),
        said("API 调用参数有误，请检查文档。", code="1210"),
    ],
)
def test_top_k_of_minus_one_is_dropped_for_a_server_that_refuses_it(refusal):
    with ModelServer(lambda request: refusal if "top_k" in request.body else "ok") as server:
        assert chat(server.url, {"top_k": -1, "top_p": 1}) == "ok"
    assert server.requests[-1].body["top_p"] == 1


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_an_azure_url_keeps_its_version_and_takes_the_key(tail, monkeypatch):
    monkeypatch.setenv("MOBILE_AGENT_API_KEY", "azure-secret")
    with ModelServer("ok") as server:
        url = server.url.replace("/v1", f"/openai/deployments/d{tail}?api-version=2024-10-21")
        chat(url)
        with pytest.raises(ConfigError, match="query"):
            chat(f"{url}&key=azure-secret")
    [request] = server.requests
    assert request.path == "/openai/deployments/d/chat/completions?api-version=2024-10-21"
    assert request.headers["api-key"] == "azure-secret"


def test_a_urls_fragment_does_not_swallow_the_path():
    with ModelServer("ok") as server:
        chat(f"{server.url}/#chat")
    assert [each.path for each in server.requests] == ["/v1/chat/completions"]


def doctor(role, name, reply):
    with ModelServer(reply) as server:
        [(_, found)] = examine_models(role, [name], server.url, "m", Profiles(), everything=False)
    return {each.topic: each.level for each in found}, server.requests


@pytest.mark.parametrize(
    ("reply", "level"),
    [
        (SPEAKERS["mai-ui"](actions.Tap(800, 1950)), "ok"),
        (SPEAKERS["mai-ui"](actions.Tap(400, 975)), "warn"),
        (SPEAKERS["autoglm"](actions.Tap(800, 1950)), "FAIL"),
    ],
)
def test_the_doctor_sends_the_agents_own_request_and_reads_the_reply(reply, level):
    found, [request] = doctor("agent", "mai-ui", reply)
    assert found == {"request": "ok", "reply": level}
    assert (request.pictures[0].size, request.body["top_k"]) == (PHONE, -1)


@pytest.mark.slow
def test_the_doctor_has_a_judge_grade_a_step_within_the_servers_limit():
    found, requests = doctor("judge", "vlm", modelscope(lambda _: '{"reason": "Yes", "score": 1}'))
    assert found == {"request": "ok", "reply": "ok"}
    assert [each.height for each in requests[-1].pictures] == [2048, 2048]
