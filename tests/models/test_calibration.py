"""`pma calibrate`, and its statistics."""

import json
import random

import pytest
from scipy import stats
from stored_runs import judging, new_run, store, vlm
from support import FULL
from support.model_server import ModelServer
from support.runs import TIMEOUT_TASK, read_json

from pytest_mobile_agent.metrics.agreement import Pair, agreement
from pytest_mobile_agent.record import reviews
from pytest_mobile_agent.record.models import CheckResult
from pytest_mobile_agent.tools.calibration import played

PARTS = 6  # so that workers can share the blind episodes
# Every timeout passes, so no wrong item is one.
LENIENT_TASK = TIMEOUT_TASK.replace('equals: "{ms}"', 'matches: "[0-9]"')


def rows(said, judge, section):
    return json.loads(said.out)["judges"][judge][section]


@pytest.mark.slow
@pytest.mark.costly
def test_known_mistakes_show_what_a_judge_misses(pma, tmp_path):
    (tmp_path / "t.yaml").write_text(TIMEOUT_TASK)
    said = pma("calibrate", "--tasks=t.yaml", "--steps=40", "--run-dir=run", "--json")
    found = rows(said, "rules", "known_mistakes")
    recall = {kind: row["recall"]["value"] for kind, row in found.items() if kind != "all"}
    assert recall == {"dead_tap": 1, "wrong_item": 0, "detour": 1, "false_finish": 1}
    assert (found["all"]["count"] >= 40, found["all"]["false_alarms"]) == (True, 0)
    for name, labels in read_json(tmp_path / "run/calibration.json")["labels"].items():
        episode = read_json(tmp_path / "run/episodes" / name / "episode.json")
        assert episode["success"] == ("false_finish" not in labels)
        assert not any(step["thought"] for step in episode["steps"])
    (tmp_path / "harsh.py").write_text(
        "from pytest_mobile_agent import Verdict\n"
        "class Harsh:\n    def score_step(self, evidence): return Verdict(0, 'No.')\n"
    )
    assert pma("judge", "run", "--judge=harsh:Harsh").status == 0
    whole = rows(pma("calibrate", "run", "--json"), "harsh:Harsh", "known_mistakes")["all"]
    assert (whole["recall"]["value"], whole["kappa"]["value"], whole["cleared"]) == (1, 0, 0)
    assert "wrong item" in pma("calibrate", "run").out


@pytest.mark.slow
@pytest.mark.costly
def test_a_mistake_that_the_phone_does_not_bear_out_is_discarded(pma, tmp_path):
    (tmp_path / "t.yaml").write_text(LENIENT_TASK)
    said = pma("calibrate", "--tasks=t.yaml", "--steps=1", "--json")
    assert "wrong_item" not in rows(said, "rules", "known_mistakes")
    assert json.loads(said.out)["calibration"]["discarded"] > 0


@pytest.mark.skipif(not FULL, reason="it plays some 100 episodes")
def test_the_bundled_tasks_give_every_kind(pma):
    found = rows(pma("calibrate", "--json"), "rules", "known_mistakes")
    assert (len(found), found["all"]["count"] >= 500) == (7, True)


def test_a_run_is_measured_against_reviewers_and_state_checks(pma, tmp_path):
    run, folders = new_run(tmp_path / "run"), {}
    for task, passed in {"done": True, "not_done": False, "unfair": False}.items():
        checks = [CheckResult(check="setting", expected="", found="", passed=passed)]
        folders[task] = store(run, task, checks=checks, success=passed).path
    with ModelServer(judging(zeros=[0])) as server:
        pma("judge", run.path, *vlm(server))
    reviews.append(
        folders["done"], reviews.ReviewEntry(kind="sign_off", reviewer="r", scores=[0, 0, 1, 1])
    )
    reviews.append(
        folders["not_done"], reviews.ReviewEntry(kind="step", reviewer="r", step=0, score=1)
    )
    reviews.append(folders["unfair"], reviews.ReviewEntry(kind="void", reviewer="r"))
    said = pma("calibrate", run.path, "--json")
    found = rows(said, "vlm", "human") | rows(said, "vlm", "state_checks")
    cells = ("caught", "missed", "false_alarms", "cleared")
    assert {name: [row[cell] for cell in cells] for name, row in found.items()} == {
        "signed_off": [1, 1, 0, 2],
        "single_steps": [0, 0, 1, 0],
        "closing_step": [0, 1, 0, 1],
        "min_score": [0, 1, 0, 1],
    }


def test_the_figures_of_a_worked_table():
    cells = {(0, 0): 200, (0, 1): 50, (1, 0): 100, (1, 1): 150}
    cases = [cell for cell, count in cells.items() for _ in range(count)]
    found = agreement(Pair(number, *case) for number, case in enumerate(cases))
    values = [found[name]["value"] for name in ("accuracy", "precision", "recall", "kappa")]
    assert values == [0.7, 0.6667, 0.8, 0.4]
    wilson = stats.binomtest(350, 500).proportion_ci(method="wilson")
    assert (found["accuracy"]["low"], found["accuracy"]["high"]) == pytest.approx(wilson, abs=0.001)
    assert (found["kappa"]["low"], found["kappa"]["high"]) == pytest.approx((0.32, 0.48), abs=0.015)


def test_intervals_hold_when_a_tasks_steps_go_together():
    chance, covered = random.Random(1), 0
    for _ in range(200):
        rates = [chance.betavariate(2, 0.5) for _ in range(25)]  # 0.8 on average
        pairs = [
            Pair(task, 1, chance.random() < p) for task, p in enumerate(rates) for _ in range(20)
        ]
        accuracy = agreement(pairs)["accuracy"]
        covered += accuracy["low"] <= 0.8 <= accuracy["high"]
    assert 184 <= covered < 200


def test_a_perfect_judge_still_has_intervals():
    found = agreement(Pair(task, truth, truth) for task in range(10) for truth in (0, 1, 1))
    assert all(found[name]["low"] < 0.8 for name in ("accuracy", "recall", "kappa"))
    assert agreement([Pair(0, 1, 1)])["kappa"] is None


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS if FULL else 1))
def test_a_models_episodes_are_played_again_with_their_labels(pma, monkeypatch, part):
    """Under PMA_FULL all of them, so a change to a task or an app that spoils one is noticed."""
    kept = played.played_episodes()
    shortest = min(kept, key=lambda each: len(each.steps))
    altered = shortest.model_copy(update={"success": not shortest.success})
    chosen = kept[part::PARTS] if FULL else [shortest]
    monkeypatch.setattr(played, "played_episodes", lambda: [*chosen, altered])
    said = json.loads(pma("calibrate", "--played", "--steps=20000", "--json").out)
    assert (said["calibration"]["episodes"], said["calibration"]["discarded"]) == (len(chosen), 1)
    found = said["judges"]["rules"]
    labels = [label for each in chosen for label in each.labels if label]
    row = found["model_labelled"]["all"]
    assert (row["count"], row["caught"] + row["missed"]) == (len(labels), labels.count("wrong"))
    assert not found["known_mistakes"]
