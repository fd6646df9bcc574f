"""`run_episode`: an agent, put through an environment from `reset` to `finish`."""

from ..record.models import Episode
from .agent_runner import AgentRunner
from .choices import resolve
from .environment import Environment
from .phone_environment import PhoneEnvironment
from .replay import RecordedStart, hand_over
from .snapshots import Snapshot


def run_episode(
    env: Environment,
    agent: object,
    judge: object = None,
    *,
    name: str | None = None,
    score: bool = True,
    tear_down: bool = True,
    start: Snapshot | RecordedStart | None = None,
    instance: int | None = None,
) -> Episode:
    """Resets the environment, lets the agent play until it is done, and finishes the episode.

    `agent` and `judge` are each an object, a class, or a name as for `--agent` and `--judge`. The
    default judge is the environment's. `name` is what results call the agent, in place of its own.
    `score` and `tear_down` are those of `Environment.finish`, and `instance` is that of `reset`.
    With `start`, the episode goes on from that snapshot instead of a reset.
    """
    if isinstance(start, RecordedStart) and instance is None:
        instance = start.episode.drawn_trial
    named = resolve("agent", agent, env.context)
    try:
        if isinstance(start, Snapshot):
            seen = env.restore(start, named, judge, name=name)
        else:
            seen = env.reset(named, judge, name=name, instance=instance)
        with env.recording_errors():
            if start and isinstance(env, PhoneEnvironment):
                if isinstance(start, RecordedStart):
                    seen = start.replay(env, seen)
                seen = hand_over(env, named.inner or named.instance, seen)
            while not (result := AgentRunner(env, named).play(seen)).done:
                named.closer.close()
                seen, named = result.observation, env.next_agent(named)
    finally:
        named.closer.close()
    return env.finish(score=score, tear_down=tear_down)
