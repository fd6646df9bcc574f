"""The tempting wrong route through a task fails the check that is there for it."""

import yaml
from support import ROOT


def rerouted(file, name, swaps):
    """The task's first row, with other labels in place of some that its solution taps."""
    document = yaml.load((ROOT / "task_specs" / file).read_text("utf-8"), yaml.BaseLoader)
    [task] = [each for each in document["tasks"] if each["id"] == name]
    for move in task["solution"]:
        move.update({verb: swaps[to] for verb, to in move.items() if str(to) in swaps})
    return document["defaults"] | task | {"params": task["params"][:1]}


def test_wrong_routes_fail(project):
    series = {"This event only": "All events"}
    by_price_alone = {"{first}.txt": "Alder.txt", "{second}.txt": "Birch.txt"}
    tasks = [
        rerouted("intent/calendar.yaml", "move_one_of_a_series", series),
        rerouted("perception/office.yaml", "keep_the_cheapest_quote", by_price_alone),
    ]
    project.task("wrong", yaml.safe_dump({"tasks": tasks}, sort_keys=False))
    ran = project.run("--agent=reference")
    assert ran.outcomes == {"failed": 2}
    unmet = {
        episode["task"]: next(each for each in episode["checks"] if not each["passed"])
        for episode in ran.episodes
        if episode["end"] == "finished"
    }
    assert unmet["move_one_of_a_series"]["check"] == "only that week is taken out of the series"
    assert unmet["keep_the_cheapest_quote"]["found"] == "'Cedar.txt'"
