import pytest

from pytest_mobile_agent.judge.rules import RulesJudge
from pytest_mobile_agent.judge.scoring import score_episode
from pytest_mobile_agent.record.folder import EpisodeFolder
from pytest_mobile_agent.record.models import Episode, Intervention, Step, SubtaskResult

ACTIONS = {"w": {"type": "wait"}, "n": {"type": "note", "text": "n"}, ".": {"type": "finish"}}
ACTIONS |= {"?": {"type": "ask_user", "text": "?"}, "!": {"type": "invalid"}}


def scores(story, folder, success=True, parts="", **fields):
    """`story` alternates screens (capitals) and actions; a digit is a tap on that button."""
    screens, steps = story[::2], []
    for index, symbol in enumerate(story[1::2]):
        steps.append(
            Step(
                index=index,
                action=ACTIONS.get(symbol) or {"type": "tap", "x": 100 * int(symbol), "y": 0},
                before="",
                marked="",
                screen=ord(screens[index]),
                subtask=int(parts[index]) if parts else None,
                changed=screens[index] != screens[index + 1],
            )
        )
    episode = Episode(agent="a", task="t", steps=steps, success=success, **fields)
    score_episode(episode, EpisodeFolder(folder), RulesJudge(), lambda _: None)
    return "".join(str(step.score) for step in steps), episode.score


@pytest.mark.parametrize(
    ("story", "expected"),
    [
        pytest.param("A1B2C.C", "111", id="straight"),
        pytest.param("A1A2B.B", "011", id="dead tap"),
        pytest.param("A!A?A1B.B", "0011", id="invalid and unanswered"),
        pytest.param("AnAnA1B.B", "1011", id="a note counts once"),
        pytest.param("A1BwBwCwC.C", "11101", id="waiting counts until the page is there"),
        pytest.param("A1B2A1B2A3C.C", "110011", id="back and forth"),
        pytest.param("A1B2C3A1B2C3A4D.D", "11100011", id="a whole round again"),
        pytest.param("A1B2C3A1B4D.D", "111111", id="the same way in, to new work"),
        pytest.param("A1B1C1D1E.E", "11111", id="scrolling a long list"),
    ],
)
def test_step_scores(story, expected, tmp_path):
    assert scores(story, tmp_path)[0] == expected


def test_the_last_step_of_an_unsuccessful_episode_scores_0(tmp_path):
    assert scores("A.A", tmp_path, success=False) == ("0", 0)
    assert scores("A1B2C", tmp_path, success=False) == ("10", 50)


def test_seven_of_thirteen_is_53_85(tmp_path):
    assert scores("A1A2A3A4A5A6A7B1C1D1E1F1G.G", tmp_path)[1] == 53.85


def test_closing_the_same_popup_again_is_no_loop(tmp_path):
    def popups(*outcomes):
        noted = [(step, outcome) for step in (1, 3) for outcome in outcomes]
        return [Intervention(step=n, guard="popup", outcome=o, detail="") for n, o in noted]

    story = "A1P9B2P9B3C.C"
    assert scores(story, tmp_path, interventions=popups("injected"))[0] == "111111"
    assert scores(story, tmp_path, interventions=popups("injected", "dismissed"))[0] == "111011"


@pytest.mark.parametrize(
    ("reached", "success", "expected"),
    [
        ((1, 3), True, "11111"),
        ((None, 3), False, "11011"),
        ((1, None), False, "11110"),
        ((3, 3), True, "11011"),  # by the next agent
        ((1, 3), False, "11110"),
    ],
)
def test_a_finish_closes_only_its_own_subtask(reached, success, expected, tmp_path):
    subtasks = [
        SubtaskResult(number=number, instruction="", reached=step is not None, step=step)
        for number, step in enumerate(reached, 1)
    ]
    assert scores("A1B2A.A1B.B", tmp_path, success, "11122", subtasks=subtasks)[0] == expected
