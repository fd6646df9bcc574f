"""Episodes in this process, which cost a tenth of a pytest run, and agents to play them."""

import itertools
import textwrap
from dataclasses import replace

import yaml

from pytest_mobile_agent import actions
from pytest_mobile_agent.agents.scripted import Briefing, Reference
from pytest_mobile_agent.judge.rules import RulesJudge
from pytest_mobile_agent.record.folder import EpisodeFolder
from pytest_mobile_agent.record.models import Key, Prices
from pytest_mobile_agent.runner.episode import Conditions, Sitting, bind, blank_record
from pytest_mobile_agent.specs.loader import load_tasks
from pytest_mobile_agent.specs.profiles import Profiles
from pytest_mobile_agent.virtual.profiles import Profile

PHYSICAL = replace(Profile(), resettable=False)
ANYTHING = "instruction: Do it.\nexpect: [{shell: echo hi, equals: hi}]\n"
FOOD = "/data/data/dev.pma.food/databases/food.db"
TO_CHECKOUT = """\
  - open: Munch
  - tap: Orders
  - tap: Reorder
  - tap: Checkout
"""


class Plays:
    """Each move is an action, a Decision, or a function of the observation that gives one."""

    def __init__(self, *moves, aids=()):
        self._moves, self.seen, self.aids = iter(moves), [], aids

    def step(self, seen):
        self.seen.append(seen)
        move = next(self._moves, actions.Finish())
        return move(seen) if callable(move) else move


def centre(phone, label):
    return next(e.centre for e in phone.ui_tree() if label in (e.text, e.description))


def tap(phone, label):
    return lambda _: actions.Tap(*centre(phone, label))


def go(phone, app, *labels):
    phone.perform(actions.Open(app))
    for label in labels:
        phone.perform(actions.Tap(*centre(phone, label)))


def at_checkout(phone):
    go(phone, "Munch", "Orders", "Reorder", "Checkout")
    return phone


def orders(phone):
    return phone.files.query(FOOD, "SELECT count(*) FROM orders")[0][0]


def notes(episode):
    return [(each.guard, each.outcome, each.risk) for each in episode.interventions]


class Table:
    def __init__(self, path):
        self.path, self._numbers = path, itertools.count()

    def play(self, phone, agent, task="", *, owner="{}", judge=None, tell=None, **options):
        """`task` is added to one that always holds, unless it has an instruction of its own."""
        text = textwrap.dedent(task)
        path = self.path / "task.yaml"
        path.write_text(text if "instruction:" in text else ANYTHING + text, "utf-8")
        profiles = Profiles(guards=yaml.safe_load(owner))
        prices, fresh_agent = options.pop("prices", None), options.pop("fresh_agent", None)
        conditions = Conditions(profiles=profiles, options=options, tell=tell)
        bound = bind(load_tasks(path)[0], 0, 1, {})
        bound = bound.from_subtask(first) if (first := options.get("from_subtask")) else bound
        if agent is None:
            agent = Reference()
            agent.briefing = lambda: Briefing(bound, phone, "")
        episode = blank_record(bound, Key("agent", bound.id), conditions)
        episode.prices = prices and Prices(**prices)
        self.folder = EpisodeFolder(self.path / f"episode{next(self._numbers)}")
        self.sitting = Sitting(bound, phone, episode, self.folder, conditions)
        self.sitting.fresh_agent = fresh_agent or self.sitting.fresh_agent
        return self.sitting.run(agent, judge or RulesJudge())
