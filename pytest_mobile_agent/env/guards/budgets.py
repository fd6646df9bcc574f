"""What an episode, and a whole run, may spend."""

from typing import Protocol

from ...errors import ConfigError
from ...record.models import Episode
from ...specs.guards import Budget


class CostLimit(Protocol):
    """The limit on what a whole run may cost."""

    def add(self, cost: float) -> None:
        """Books what a step has cost."""

    def require_funds(self) -> None:
        """Raises NothingLeftToTry once the limit is reached."""


class EpisodeBudget:
    """Counts an episode's model calls, tokens and cost against its budgets."""

    def __init__(self, budget: Budget, episode: Episode, run_budget: CostLimit | None) -> None:
        self._budget, self._episode, self._run_budget = budget, episode, run_budget
        self._calls, self._booked = 0, 0.0
        self.is_over = False
        self.require_prices()

    def require_prices(self) -> None:
        """Raises if there is a limit on cost, and the episode's cost cannot be known."""
        episode, is_limited = self._episode, self._budget.cost or self._run_budget
        if is_limited and episode.prices is None and not episode.scripted:
            raise ConfigError(no_prices(episode.agent))

    def before_thinking(self) -> None:
        if self._run_budget:
            self._run_budget.require_funds()

    def reason_to_stop(self, model_calls: int) -> str | None:
        """Books a step, and says which budget it has passed, if any.

        Call once for each step, when it is in the episode.
        """
        episode, budget = self._episode, self._budget
        self._calls += model_calls
        cost = episode.cost or 0
        if self._run_budget and cost > self._booked:
            self._run_budget.add(cost - self._booked)
        self._booked = cost
        counts = [each for step in episode.steps for each in (step.tokens, step.scheduler_tokens)]
        tokens = sum((each.prompt or 0) + (each.completion or 0) for each in counts)
        if (budget.tokens or budget.cost or self._run_budget) and self._calls and not tokens:
            raise ConfigError(
                "A budget for tokens or cost is set, but the agent's model reports no token counts."
            )
        for name, used, limit in (
            ("model calls", self._calls, budget.model_calls),
            ("tokens", tokens, budget.tokens),
            ("cost", round(episode.cost_of(episode.steps) or 0, 9), budget.cost),
        ):
            if limit and used > limit:
                self.is_over = True
                return f"The budget for {name} is {limit:.10g}, and the agent has used {used:.10g}."
        return None


def refuse_for_a_program(budget: Budget, run_budget: CostLimit | None) -> None:
    limits = [
        f"`budget: {{{k}: ...}}`" for k in ("model_calls", "tokens", "cost") if getattr(budget, k)
    ]
    if run_budget:
        limits.append("--mobile-max-cost")
    if limits:
        raise ConfigError(
            f"{limits[0]} cannot be enforced on a `command` agent, whose model calls are not seen, "
            "or on an `on_device` one. Remove it, and limit its `steps` and `seconds`."
        )


def no_prices(agent: str) -> str:
    return (
        f"A cost budget is set, but the agent {agent!r} has no prices. Give its profile "
        "`token_prices: {prompt: ..., completion: ...}`."
    )
