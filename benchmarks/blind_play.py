"""Lets a model with a shell and a picture viewer play `frontier` tasks from screenshots alone.

    python benchmarks/blind_play.py serve FOLDER --sample 30 --seed 1
    curl -s localhost:PORT/3                                    # begins game 3
    curl -s localhost:PORT/3 -d '{"type": "tap", "x": 10, "y": 20, "thought": "..."}'
    python benchmarks/blind_play.py keep FOLDER LABELS          # for `pma calibrate --played`

A reply has the instruction, the steps left and the path of a screenshot, and never a verdict.
The record is FOLDER/run. LABELS is JSON: {task: {step: 0, or null if in doubt}}; the rest are 1.
A kept episode replaces the earlier one of its task.
"""

import argparse
import json
import random
import threading
from pathlib import Path

import flask
from werkzeug.serving import make_server

from pytest_mobile_agent import Decision, actions, make_env
from pytest_mobile_agent.record.folder import RunFolder
from pytest_mobile_agent.specs.profiles import Profiles
from pytest_mobile_agent.tools.calibration.played import PLAYED, Played, PlayedStep, played_episodes
from pytest_mobile_agent.tools.init import bundled_tasks
from pytest_mobile_agent.tools.task_files import tasks_under
from pytest_mobile_agent.vision.frame import shrunk

LONGEST_SIDE = 1568  # what the makers' APIs shrink a picture to


class Game:
    def __init__(self, task, folder, name, seed):
        self.env = make_env(task, run_dir=folder / "run", seed=seed)
        self.screens, self.name = folder / "screens", name
        self.seen, self.shown = self.env.reset(name="blind"), 0

    def show(self):
        picture = shrunk(self.seen.screenshot, LONGEST_SIDE)
        self.scale, self.shown = self.seen.screenshot.width / picture.width, self.shown + 1
        self.screens.mkdir(exist_ok=True)
        picture.save(path := self.screens / f"{self.name}-{self.shown}.png", compress_level=1)
        said = {"screenshot": str(path), "size": picture.size, "steps_left": self.seen.steps_left}
        said |= {"user_reply": self.seen.user_reply} if self.seen.user_reply else {}
        return said | ({"note": "The screen changed first."} if self.seen.discarded else {})

    def play(self, moves):
        thoughts = [each.pop("thought", None) for each in moves]
        for action, thought in zip([*map(actions.from_dict, moves)], thoughts, strict=True):
            result = self.env.step(Decision(actions.scaled(action, *[self.scale] * 2), thought))
            self.seen = result.observation
            if result.done:
                self.env.finish()
                self.env.close()
                return {"over": True}
            if result.refused:
                return self.show() | {"refused": result.refused}
            if self.seen.discarded or self.seen.user_reply:
                break
        return self.show()


def serve(options):
    tasks = [t for t in tasks_under([bundled_tasks() / "frontier"], Profiles()) if t.generate]
    tasks = sorted(tasks, key=lambda task: task.id)
    named = {task.id: task for task in tasks}
    chosen = [named[each] for each in options.task]
    chosen = chosen or random.Random(options.seed).sample(tasks, options.sample)
    app, games, lock = flask.Flask(__name__), {}, threading.Lock()

    @app.route("/<int:number>", methods=["GET", "POST"])
    def turn(number):
        with lock:
            if number not in games:
                games[number] = Game(chosen[number - 1], options.folder, number, options.seed)
            game = games[number]
            if not game.env.is_under_way:
                return {"over": True}
            if flask.request.method == "GET":
                return {"instruction": game.seen.instruction} | game.show()
            try:
                given = json.loads(flask.request.get_data())
                return game.play(given if isinstance(given, list) else [given])
            except (ValueError, TypeError, KeyError) as error:
                return {"not_understood": repr(error)}

    app.json.ensure_ascii = False
    server = make_server("127.0.0.1", options.port, app, threaded=True)
    print("port:", server.port, flush=True)
    server.serve_forever()


def keep(options):
    labels = json.loads(options.labels.read_bytes())
    kept = {each.task: each for each in played_episodes()}
    for episode in RunFolder(options.folder / "run").episodes():
        if (own := labels.get(episode.task)) is None:
            print("left out, as it has no labels:", episode.task)
            continue
        steps = []
        for step in episode.steps:
            early = (each for each in episode.discarded if each.step == step.index)
            steps += [PlayedStep(action=each.action, is_asked_again=True) for each in early]
            score = own.get(str(step.index), 1)
            steps.append(PlayedStep(action=step.action, changed=step.changed, score=score))
        kept[episode.task] = Played(
            task=episode.task, seed=episode.seed, success=episode.success, steps=steps
        )
    lines = (kept[task].model_dump_json(exclude_defaults=True) + "\n" for task in sorted(kept))
    PLAYED.write_text("".join(lines), "utf-8")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.formatter_class = argparse.RawTextHelpFormatter
    parser.add_argument("command", choices=["serve", "keep"])
    parser.add_argument("folder", type=lambda text: Path(text).resolve())
    parser.add_argument("labels", type=Path, nargs="?")
    parser.add_argument("--sample", type=int, default=30)
    parser.add_argument("--task", action="append", default=[], help="instead of a sample")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--port", type=int, default=0)
    options = parser.parse_args()
    {"serve": serve, "keep": keep}[options.command](options)


if __name__ == "__main__":
    main()
