"""A step is judged while the agent takes the next."""

import threading

from support.model_server import ModelServer

REPLIES = [
    '{"action": {"type": "open", "app": "Clock"}}',
    '{"action": {"type": "open", "app": "Settings"}}',
    '{"action": {"type": "finish"}}',
]


def test_the_judge_works_while_the_agent_does_and_is_paid_once(project):
    project.task("open", "instruction: Open Settings.\nexpect: [foreground: Settings]\n")
    graded, replies, overlapped = threading.Semaphore(0), iter(REPLIES), []

    def agent(request):
        if "Nothing yet" not in request.text:
            overlapped.append(graded.acquire(timeout=60))
        return next(replies)

    def judge(request):
        graded.release()
        return f'{{"reason": "Call {len(judging.requests)}.", "score": 1, "changes": []}}'

    with ModelServer(agent) as acting, ModelServer(judge) as judging:
        models = [f"--agent-url={acting.url}", f"--judge-url={judging.url}"]
        ran = project.run(
            "--agent=vlm", "--agent-model=m", "--judge=vlm", "--judge-model=m", *models
        )
    assert overlapped == [True, True]
    assert [step["reason"] for step in ran.episode["steps"]] == ["Call 1.", "Call 2.", "Call 3."]
    assert len(judging.requests) == 4  # and the reflection
    assert "graded 1: Call 1." in judging.requests[1].text
    assert ["which is the last" in each.text for each in judging.requests[:3]] == [
        False,
        False,
        True,
    ]
