import pytest
from support.model_server import ModelServer, Raw, completion, streamed

from pytest_mobile_agent.errors import ConfigError, ModelError, ModelRefusesUs
from pytest_mobile_agent.llm import client
from pytest_mobile_agent.llm.options import ModelOptions

HELLO = [("user", ["hello"])]


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between tries, noted instead of slept."""
    noted = []

    class Clock:
        monotonic = staticmethod(client.time.monotonic)
        sleep = staticmethod(noted.append)

    monkeypatch.setattr(client, "time", Clock)
    return noted


def chat(server, **options):
    settings = ModelOptions(model="m", base_url=server.url, **options)
    return client.ModelClient(settings, "agent").chat(HELLO)


def test_a_reply_comes_with_its_token_counts():
    with ModelServer(completion("hi", usage=(7, 3), reasoning_content="hm")) as server:
        assert chat(server) == client.Reply("hi", "hm", False, 7, 3)
    assert server.requests[0].path == "/v1/chat/completions"


@pytest.mark.parametrize(
    ("reply", "text"),
    [
        (completion(None, usage=None), ""),
        (completion([{"type": "text", "text": "a"}, {"type": "text", "text": "b"}]), "ab"),
        (completion(None, refusal="I cannot"), "I cannot"),
    ],
)
def test_odd_but_valid_replies(reply, text):
    with ModelServer(reply) as server:
        assert chat(server).text == text


@pytest.mark.parametrize(
    "failure",
    [
        Raw("busy", 503),
        Raw("slow down", 429),
        Raw("<html>Sign in</html>"),
        Raw({"error": {"message": "oops"}}),
        Raw({"choices": []}),
        Raw('{"choices": [{"mess', headers={"Content-Length": 500}),
    ],
)
def test_passing_failures_are_retried_a_bounded_number_of_times(failure, pauses):
    with ModelServer(failure, failure, "fine") as server:
        assert chat(server).text == "fine"
    assert pauses == [0.5, 1]
    with ModelServer(failure) as server, pytest.raises(ModelError, match="tried 3 times"):
        chat(server, retries=2)
    assert len(server.requests) == 3


def test_a_streamed_reply_is_joined_and_one_that_breaks_off_is_asked_for_again():
    whole = streamed("点击 the button, please", reasoning="Let me see now")
    with ModelServer(streamed("点击 the", whole=False), whole) as server:
        reply = chat(server, extra_body={"stream": True})
    assert reply == client.Reply("点击 the button, please", "Let me see now", False, 100, 20)


def test_retry_after_is_obeyed_up_to_a_limit(pauses):
    waits = (Raw("", 429, {"Retry-After": seconds}) for seconds in ("7", "9999"))
    with ModelServer(*waits, "fine") as server:
        chat(server)
    assert pauses == [7, 60]


def test_a_trickling_reply_meets_the_deadline():
    trickle = Raw(" " * 100_000, drip_seconds=0.02)
    with ModelServer(trickle) as server, pytest.raises(ModelError, match=r"within 0\.3 s"):
        chat(server, timeout_s=0.3, retries=0)


def test_an_oversized_reply_is_refused():
    with ModelServer("x" * 9_000_000) as server, pytest.raises(ModelError, match="over 8 MB"):
        chat(server)


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_wrong_key_or_model_is_not_retried_and_the_key_is_not_shown(status, monkeypatch):
    monkeypatch.setenv("MOBILE_AGENT_API_KEY", "sk-very-secret")
    refusal = Raw({"error": {"message": "bad key sk-very-secret"}}, status)
    with ModelServer(refusal) as server, pytest.raises(ModelRefusesUs) as raised:
        chat(server)
    assert len(server.requests) == 1
    assert "bad key [key]" in str(raised.value)


def test_parameters_that_a_reasoning_model_rejects_are_dropped():
    def reply(request):
        if "max_tokens" in request.body:
            return Raw({"error": {"message": "Use 'max_completion_tokens' instead."}}, 400)
        return (
            Raw({"error": {"message": "temperature"}}, 400)
            if "temperature" in request.body
            else "ok"
        )

    with ModelServer(reply) as server:
        assert chat(server).text == "ok"
    assert server.requests[-1].body["max_completion_tokens"] == 2048


def test_openais_key_goes_only_where_it_is_meant_for(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai-key")
    with ModelServer("ok") as server:
        chat(server)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        chat(server)
        monkeypatch.setenv("MOBILE_AGENT_API_KEY", "sk-agent-key")
        chat(server)
        monkeypatch.setenv("NAMED", "sk-named-key")
        chat(server, api_key_env="NAMED")
    sent = [request.headers["authorization"].split()[1] for request in server.requests]
    assert sent == ["none", "sk-openai-key", "sk-agent-key", "sk-named-key"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "--agent-model"),
        ({"model": "m"}, "--agent-url"),
        ({"model": "m", "base_url": "localhost:8000"}, "http://HOST:PORT/v1"),
        ({"model": "m", "base_url": "http://me:secret@localhost/v1"}, "MOBILE_AGENT_API_KEY"),
        ({"model": "m", "base_url": "http://localhost/v1", "api_key_env": "UNSET"}, "UNSET is not"),
    ],
)
def test_wrong_options_name_the_fix(options, message):
    with pytest.raises(ConfigError, match=message):
        ModelOptions(**options).check("agent")
