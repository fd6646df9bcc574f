"""The four APIs, against servers that check each request by the SDK's types and the API's rules."""

import json
from dataclasses import replace

import pytest
from PIL import Image
from support import FULL
from support.api_servers import MODELS, ApiServer, Say, walk
from support.guarded import PHYSICAL, Plays, Table, notes
from support.model_server import ModelServer, Raw
from support.sdk_types import Refused, conform

from pytest_mobile_agent import Observation
from pytest_mobile_agent.actions import (
    Answer,
    AskUser,
    Drag,
    Finish,
    Invalid,
    Key,
    LongPress,
    Open,
    Swipe,
    Tap,
    Type,
    Wait,
)
from pytest_mobile_agent.agents.base import Decision, PastStep
from pytest_mobile_agent.agents.computer import conversation
from pytest_mobile_agent.agents.vlm import VlmAgent
from pytest_mobile_agent.errors import ConfigError, ModelError, ModelRefusesUs
from pytest_mobile_agent.judge.vlm import VlmJudge
from pytest_mobile_agent.llm.options import ModelOptions

pytestmark = pytest.mark.slow  # the first of each API imports its SDK

APIS, MAKERS = list(MODELS), list(MODELS)[1:]
SMALL = 200, 400
SEEN = Observation("Do it.", Image.new("RGB", SMALL), steps_left=9)
DONE = Say(text="All done.")


def serving(api, *replies):
    return ApiServer(api, *replies, screen=SMALL)


def vlm(server, **options):
    options = {"tools": "functions"} | options if server.api == "chat" else options
    return VlmAgent(VlmAgent.Options(**server.options(**options)))


def play(agent, steps=20, refuses=(), seen=SEEN):
    """The decisions up to an ending, on a screen that is shaded anew by each step."""
    made = []
    while len(made) < steps and not (made and isinstance(made[-1].action, Answer | Finish)):
        for decision in Decision.several(agent.step(seen)):
            made.append(decision)
            refused = "it is off the screen" if decision.action in refuses else None
            past = PastStep(decision.action, decision.thought, refused, changed=False)
            screen = Image.new("RGB", seen.screenshot.size, (40 * len(made) % 256,) * 3)
            left, history = seen.steps_left - 1, (*seen.history, past)
            seen = replace(seen, history=history, screenshot=screen, steps_left=left)
            seen = replace(seen, user_reply="Blue." if past.action.type == "ask_user" else None)
    return made


def done(made):
    return [each.action for each in made]


@pytest.mark.parametrize("api", APIS)
def test_several_actions_are_several_steps_and_the_model_hears_what_came_of_them(api):
    moves = Open("Clock"), Tap(50, 100), Type("你好"), Key("enter"), Swipe(100, 300, 100, 100)
    with serving(api, Say(*moves), Say(Key("back")), Say(Answer("7"))) as server:
        made = play(vlm(server))
    assert done(made) == [*moves, Key("back"), Answer("7")]
    costs = [(each.prompt_tokens, each.completion_tokens) for each in made]
    assert costs == [(100, 20), *[(None, None)] * 4, (100, 20), (100, 20)]
    assert "screen did not change" in server.asked[1].text
    assert ": 4" in server.asked[1].text  # steps left


@pytest.mark.parametrize("api", APIS)
def test_a_point_on_a_shrunken_picture_is_mapped_back(api):
    with ApiServer(api, Say(Tap(900, 2100))) as server:
        tap = vlm(server).step(replace(SEEN, screenshot=Image.new("RGB", (1080, 2400)))).action
    assert (tap.x, tap.y) == pytest.approx((900, 2100), abs=1)
    assert server.asked[0].pictures[0].height == {"chat": 2400, "anthropic": 1568}.get(api, 1600)


@pytest.mark.parametrize("api", MAKERS)
def test_our_functions_work_on_every_api(api):
    with serving(api, Say(Type("a", clear=True), Finish())) as server:
        assert done(play(vlm(server, tools="functions"))) == [Type("a", clear=True), Finish()]


def test_a_list_of_actions_in_text_is_several_steps():
    listed = json.dumps({"action": [{"type": "key", "name": "home"}, {"type": "finish"}]})
    with serving("chat", Say(text=listed)) as server:
        assert done(play(vlm(server, tools="none"))) == [Key("home"), Finish()]
    assert '"clear": true' in server.asked[0].text


@pytest.mark.parametrize("api", APIS)
def test_endings_are_classed_alike(api, pauses):
    script = []
    with serving(api, lambda _: script.pop(0) if script[1:] else script[0]) as server:
        check_endings(server, script)


def check_endings(server, script):
    def step(*replies, **options):
        script[:] = replies
        return vlm(server, **options).step(SEEN)

    tap, cut = Say(Tap(50, 100)), Say(Tap(5, 1), ending="length")
    assert step(cut, max_tokens=20).action == Invalid("the reply was cut off at max_tokens")
    again = step(cut, tap)
    assert (again.action, again.prompt_tokens, again.completion_tokens) == (Tap(50, 100), 200, 40)
    assert step(Say(text="I will not.", ending="declined")).action.type == "invalid"
    assert step(Say()).action.type == "invalid"
    assert step(Say(("fly", {}))).action.type == "invalid"
    assert step(Raw("", 529), Raw("", 429), Say(ending="broke"), tap).action == Tap(50, 100)
    for reply, words in [
        (cut, "cut off after 20 tokens"),
        (Say(ending="filtered"), "withheld"),
        (Raw("", 503), "tried 4 times"),
        (Raw("<html>"), "sent no"),
        *([(Raw("x" * 9_000_000), "over 8 MB")] if FULL else []),
    ]:
        with pytest.raises(ModelError, match=words) as raised:
            step(reply)
        assert not isinstance(raised.value, ModelRefusesUs)


@pytest.mark.parametrize("api", APIS)
def test_a_key_goes_only_to_its_own_server_and_is_never_shown(api, monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY"):
        monkeypatch.setenv(name, "the-makers-secret")
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(name, "a-secret-account")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Gateway-Key: a-secret\nAuthorization: Bearer a-secret")
    with ModelServer("") as other:
        for name in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL", "GOOGLE_GEMINI_BASE_URL"):
            monkeypatch.setenv(name, other.url)
        moved, wrong = Raw("", 307, {"Location": other.url}), Raw("bad key my-own-secret", 401)
        with serving(api, moved, wrong) as server:
            with pytest.raises(ModelRefusesUs, match="redirects to"):
                vlm(server).step(SEEN)
            monkeypatch.setenv("MOBILE_AGENT_API_KEY", "my-own-secret")
            with pytest.raises(ModelRefusesUs, match=r"bad key \[key\]"):
                vlm(server).step(SEEN)
            assert "secret" not in json.dumps(vlm(server).facts())
    assert other.requests == []
    assert "secret" not in str(server.asked[0].headers)
    assert "my-own-secret" in str(server.asked[1].headers)


@pytest.mark.parametrize("api", ["chat", "responses"])
def test_openais_own_variables_reach_the_server_that_they_are_for(api, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "k")
    monkeypatch.setenv("OPENAI_ORG_ID", "org-1")
    monkeypatch.setenv("OPENAI_PROJECT_ID", "proj-2")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: a:b\nAuthorization: Token t")
    with serving(api, Raw("no", 401)) as server:
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        with pytest.raises(ModelRefusesUs):
            vlm(server).step(SEEN)
    sent = {name.lower(): value for name, value in server.asked[0].headers.items()}
    names = ("openai-organization", "openai-project", "x-gateway", "authorization")
    assert [sent[name] for name in names] == ["org-1", "proj-2", "a:b", "Token t"]


@pytest.mark.parametrize("api", ["chat", "responses", "anthropic"])
def test_a_gateways_key_is_never_shown(api, monkeypatch):
    maker = "ANTHROPIC" if api == "anthropic" else "OPENAI"
    monkeypatch.setenv(f"{maker}_API_KEY", "k")
    headers = "Authorization: Token first-secret\nX-Gateway-Key: second-secret\nX-Title: Calendar"
    monkeypatch.setenv(f"{maker}_CUSTOM_HEADERS", headers)
    with serving(api, Raw("first-secret or second-secret is not for Calendar", 401)) as server:
        monkeypatch.setenv(f"{maker}_BASE_URL", server.url)
        with pytest.raises(ModelRefusesUs, match=r"\[key\] or \[key\] is not for Calendar"):
            vlm(server).step(SEEN)


def test_another_servers_key_does_not_go_to_a_maker_that_has_its_own(monkeypatch):
    monkeypatch.setenv("MOBILE_AGENT_API_KEY", "another's")
    monkeypatch.setenv("ANTHROPIC_API_KEY", "its own")
    assert ModelOptions(api="anthropic", model="m").api_key("agent") == "its own"


@pytest.mark.parametrize("api", MAKERS)
def test_without_a_server_or_a_key_nothing_is_sent(api):
    with pytest.raises(ConfigError, match="_API_KEY"):
        ModelOptions(api=api, model="m").check("agent")
    with pytest.raises(ConfigError, match="stream"):
        ModelOptions(api=api, model="m", extra_body={"stream": True}).check("agent")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tools": "computer"}, "needs an 'api'"),
        ({"computer_tool": "mobile"}, "only for"),
        ({"api": "anthropic", "computer_tool": "mobile"}, "computer_toolset_20260801"),
    ],
)
def test_a_tool_that_the_api_lacks_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        VlmAgent.Options(**options)


@pytest.mark.parametrize("api", MAKERS if FULL else ["gemini"])
def test_a_judge_on_each_api(api, tmp_path, drive):
    grade = Say(text='{"reason": "Fine.", "score": 1, "changes": []}')
    with ApiServer(api, Say(text="Well..."), grade) as server:
        judge = VlmJudge(VlmJudge.Options(**server.options(cache=False, reflect=False)))
        episode = Table(tmp_path).play(drive(), Plays(), judge=judge)
    assert (episode.score, episode.steps[0].verdicts[0].tokens.prompt) == (100, 200)
    assert len(server.asked[0].pictures) == 2


@pytest.mark.parametrize("api", MAKERS)
def test_after_a_failure_the_rest_of_the_reply_is_not_done(api):
    with serving(api, Say(Tap(50, 100), Type("a")), DONE) as server:
        made = play(vlm(server), refuses=[Tap(50, 100)])
    assert done(made) == [Tap(50, 100), Answer("All done.")]
    assert "off the screen" in server.asked[1].text


@pytest.mark.parametrize("api", MAKERS)
def test_a_discarded_step_a_question_and_a_bad_reply_keep_the_history_sound(api):
    asks = Say(("ask_user", {"text": "Which?"}))
    with serving(api, Say(Tap(50, 100), Type("a")), DONE, Say(), asks, DONE) as server:
        agent = vlm(server)
        again = replace(SEEN, discarded=PastStep(agent.step(SEEN).action))
        assert agent.step(again).action == Answer("All done.")
        made = play(agent, seen=SEEN)
    assert done(made) == [Invalid("the reply is empty"), AskUser("Which?"), Answer("All done.")]
    assert "changed by itself" in server.asked[1].text
    assert "The user says: Blue." in server.asked[-1].text


def acknowledges(asked):
    return "acknowledge" in json.dumps(asked.body)


@pytest.mark.parametrize("api", ["responses", "gemini"])
def test_a_safety_confirmation_is_for_the_guards_to_give(api, tmp_path, drive):
    def run(move, phone, task=""):
        with ApiServer(api, Say(move, warning="It may buy something."), DONE) as server:
            episode = Table(tmp_path).play(phone, vlm(server, max_image_side=200), task)
        return episode, server.asked

    somebodys = drive(PHYSICAL)
    look = ("take_screenshot", {}) if api == "gemini" else ("computer", {"type": "screenshot"})
    for move in (look, Tap(540, 300)) if FULL else (look,):
        episode, asked = run(move, somebodys)
        assert (episode.end, len(asked)) == ("blocked", 1)
        assert "It may buy something" in episode.interventions[-1].detail
    episode, asked = run(Tap(540, 300), somebodys, "guards: {allow: [pay]}")
    assert (notes(episode), acknowledges(asked[1])) == ([("risky", "allowed", "pay")], True)
    episode, asked = run(Tap(5400, 300), drive())
    assert (bool(episode.steps[0].refused), acknowledges(asked[1])) == (True, False)


def test_allowing_an_action_does_not_acknowledge_a_suspect_page(tmp_path, drive, monkeypatch):
    monkeypatch.setattr("pytest_mobile_agent.env.guards.risky.risks_of", lambda *_: {"send": "it"})
    table, ends = Table(tmp_path), {}
    for api in ("gemini", "responses"):
        with ApiServer(api, Say(Tap(540, 300), warning="Are you sure?"), DONE) as server:
            agent, task = vlm(server, max_image_side=200), "guards: {allow: [send]}"
            ends[api] = table.play(drive(PHYSICAL), agent, task).end
    assert ends == {"gemini": "finished", "responses": "blocked"}


def claude(action, **given):
    return "computer", {"action": action, **given}


def openai(kind, **given):
    return "computer", {"type": kind, **given}


@pytest.mark.parametrize(
    ("api", "model", "calls", "wanted"),
    [
        (
            "anthropic",
            model,
            [
                claude("scroll", coordinate=[100, 300], scroll_direction="down", scroll_amount=5),
                claude("scroll", coordinate=[100, 2], scroll_direction="up", scroll_amount=1),
                claude("triple_click", coordinate=[10, 20]),
                claude("type", text="new\n"),
                claude("key", text="ctrl+a"),
                claude("key", text="BackSpace"),
                claude("key", text="Escape"),
                claude("left_mouse_down"),
                claude("mouse_move", coordinate=[30, 40]),
                claude("left_mouse_up"),
                claude("right_click"),
            ],
            [
                Swipe(100, 300, 100, 140),
                Swipe(100, 32, 100, 64),
                Tap(10, 20),
                Type("new", clear=True, enter=True),
                Type("", clear=True),
                Key("back"),
                Drag(10, 20, 30, 40),
                LongPress(30, 40),
            ],
        )
        for model in ("claude-opus-5-5", "claude-sonnet-4-6", "claude-haiku-4-5")
    ]
    + [
        (
            "responses",
            model,
            [
                openai("scroll", x=100, y=200, scroll_x=50, scroll_y=0),
                openai("keypress", keys=["CTRL", "A"]),
                openai("type", text="new"),
                openai("keypress", keys=["ARROWDOWN"]),
                openai("click", button="back", x=0, y=0),
            ],
            [Swipe(100, 200, 50, 200), Type("new", clear=True), Key("DPAD_DOWN"), Key("back")],
        )
        for model in ("gpt-5.5", "computer-use-preview")
    ]
    + [
        (
            "gemini",
            "gemini-3.5-flash",
            [
                ("long_press", {"x": 1000, "y": 500, "seconds": 3}),
                ("type", {"text": "a", "press_enter": True}),
                ("open_app", {"package_name": "com.android.settings"}),
            ],
            [LongPress(199, 200, 3000), Type("a", enter=True), Open("com.android.settings")],
        ),
        (
            "gemini",
            "gemini-2.5-computer-use-preview-10-2025",
            [
                ("type_text_at", {"x": 500, "y": 250, "text": "a"}),
                ("scroll_document", {"direction": "down"}),
            ],
            [Type("a", 100, 100, clear=True), Swipe(100, 200, 100, 40)],
        ),
    ],
)
def test_each_versions_inputs_become_touches(api, model, calls, wanted):
    with serving(api, Say(*calls), DONE) as server:
        assert done(play(vlm(server, model=model)))[:-1] == wanted


def test_claude_sees_the_screen_at_the_moment_that_it_asks_and_looking_is_no_step():
    zoom, look = claude("zoom", region=[0, 0, 100, 50]), claude("screenshot")
    with serving("anthropic", Say(zoom), Say(Key("home"), look, Key("back")), DONE) as server:
        made = play(vlm(server))
    assert (done(made)[:2], made[0].prompt_tokens) == ([Key("home"), Key("back")], 200)
    shown = [(each.size, each.getpixel((0, 0))[0]) for each in server.asked[-1].pictures]
    assert shown == [(SMALL, 0), ((200, 100), 0), (SMALL, 40), (SMALL, 80)]
    with serving("anthropic", Say(look)) as server:
        assert (done(play(vlm(server), steps=2)), len(server.asked)) == ([Wait(), Wait()], 10)
    assert server.asked[5].pictures[-1].getpixel((0, 0))[0] == 40  # the screen after the wait


def test_long_histories_stay_within_each_apis_limits(monkeypatch):
    with serving("gemini", Say(Key("home"))) as server:
        play(vlm(server), steps=7)
    assert len(server.asked[-1].pictures) == 4  # the first, and the last three
    monkeypatch.setattr(conversation, "_MOST_PICTURES", 3)
    with serving("anthropic", Say(Open("Clock"))) as server:
        play(vlm(server), steps=6)
    assert [len(each.pictures) for each in server.asked] == [1, 2, 3, 4, 1, 2]
    assert server.asked[-1].text.count("- open 'Clock'") == 4


def test_the_servers_do_refuse():
    from anthropic.types.message_create_params import MessageCreateParamsNonStreaming as Params

    with serving("anthropic", Say(Key("home")), DONE) as server:
        play(vlm(server))
    body = server.asked[1].body
    conform(body, Params)
    next(each for each in walk(body) if each.get("type") == "tool_result")["toolset"] = "computer"
    with pytest.raises(Refused, match="messages"):
        conform(body, Params)


@pytest.mark.parametrize("api", MAKERS)
def test_each_screen_of_a_dataset_is_a_conversation_of_its_own(api):
    with serving(api, Say(Tap(50, 100), Key("back"))) as server:
        agent = vlm(server)
        for _ in range(2):
            assert agent.ground(agent.prepare_for_dataset("screenspot", SEEN)).action == Tap(
                50, 100
            )
    assert server.asked[0].body == server.asked[1].body
