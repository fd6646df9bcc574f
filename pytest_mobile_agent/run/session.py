"""What one process keeps for a whole run: its agents, its judge, its phones and its store."""

import ctypes
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from ..android.addresses import Address, is_virtual
from ..env.choices import Role, choice_named
from ..env.context import Context
from ..env.guards.budgets import no_prices
from ..env.guards.policy import Policy
from ..env.phones import connect, start_virtual
from ..env.store import new_run
from ..errors import ConfigError, RecordError
from ..judge.base import Decider
from ..record.folder import RunFolder
from ..record.locks import shared_use
from ..record.models import Key, Run
from ..specs.guards import GuardSettings
from ..specs.registry import Choice
from ..vision.ocr import require_ocr
from .budget import RemoteBudget, RunBudget
from .config import RunConfig
from .pool import Attached, Pool, Quarantine, find_attached
from .store import RemoteStore, RunStore

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8


class WorkerSetup(BaseModel):
    """What the controller tells a worker. One on another machine has its own phones and disk."""

    name: str
    is_remote: bool
    spans_machines: bool  # whether any of the run's workers is remote
    report_uri: str | None
    run_dir: Path | None = None
    quarantine_dir: Path | None = None
    phones: list[Address] = []


class RunSession:
    """What one process keeps for a whole run. The controller has one, as has each worker."""

    def __init__(self, config: RunConfig, context: Context) -> None:
        self.config, self.context = config, context
        self.cleanup = ExitStack()
        self.store: RunStore | None = None  # None where no run was started
        self.budget: RunBudget | None = None
        self.ask: Callable[..., Any] = lambda *_: None  # a question to the `Coordinator`
        self.is_remote = self.spans_machines = False
        self.report_uri: str | None = None  # on the controller's machine
        self.instances: dict[Key, int] = {}  # of a rerun: see `Episode.instance`

    def record_in(self, folder: RunFolder) -> None:
        self.store = folder
        if limit := self.config.max_cost:
            self.context.budget = self.budget = RunBudget(limit, folder.path)

    def for_worker(self, name: str, is_remote: bool, spans_machines: bool) -> WorkerSetup:
        setup = WorkerSetup(
            name=name,
            is_remote=is_remote,
            spans_machines=spans_machines,
            report_uri=self.report_uri,
        )
        if not is_remote and isinstance(self.store, RunFolder):
            setup.run_dir, setup.quarantine_dir = self.store.path, self.quarantine.folder
            setup.phones = self.attached.addresses
        return setup

    def join(self, setup: WorkerSetup, ask: Callable[..., Any]) -> None:
        """Makes this the session of a worker."""
        self.ask, self.report_uri = ask, setup.report_uri
        self.is_remote, self.spans_machines = setup.is_remote, setup.spans_machines
        if setup.run_dir and setup.quarantine_dir:
            self.record_in(RunFolder(setup.run_dir))
            self.attached = Attached(setup.phones, [])
            self.quarantine = Quarantine(setup.quarantine_dir)
            self.cleanup.enter_context(shared_use(setup.run_dir, setup.name))
            if any(map(is_virtual, self.config.phones)):
                _keep_the_heap_small()
            return
        self.store = RemoteStore(self._scratch(), ask)
        if limit := self.config.max_cost:
            self.context.budget = RemoteBudget(limit, ask)

    def after_item(self) -> None:
        """On another machine: frees the disk, and tells the controller of phones set aside."""
        if isinstance(self.store, RemoteStore):
            self.store.clear()
            if reasons := self.quarantine.reasons():
                with suppress(RecordError):
                    self.ask("set_aside", reasons)

    def find_phones(self) -> Attached:
        """Raises ConfigError now, and not in an item, if a `--phone` cannot be used."""
        return self.attached

    def describe(self, command: str) -> Run:
        """The start of run.json. Raises ConfigError if an agent or the judge cannot be built."""
        run = new_run(command, self.config.recorded(), self.config.seed)
        run.agents = {name: choice.facts() for name, choice in self.agents.items()}
        run.judge = self.judge.facts()
        return run

    def choose(self, role: Role, *names: str) -> dict[str, Choice]:
        """What each name stands for, with the endpoint that the options give this role."""
        profiles, root = self.context.profiles, self.context.root
        choices = {name: choice_named(role, name, profiles, root) for name in names}
        url, model = (getattr(self.config, f"{role}_{each}") for each in ("url", "model"))
        endpoint = {key: value for key, value in (("base_url", url), ("model", model)) if value}
        takers = [choice for choice in choices.values() if choice.takes_endpoint]
        # Overriding several profiles would compare one model with itself under different names.
        override = self._endpoint_typed(role) and len(takers) == 1
        return choices | {c.name: c.with_endpoint(endpoint, override=override) for c in takers}

    def _endpoint_typed(self, role: Role) -> bool:
        return not self.config.typed_now.isdisjoint([f"{role}_url", f"{role}_model"])

    @cached_property
    def agents(self) -> dict[str, Choice]:
        return self.choose("agent", *self.config.agents)

    @cached_property
    def judge(self) -> Choice:
        name = self.config.judge
        choice = self.choose("judge", name)[name]
        if not choice.takes_endpoint and self._endpoint_typed("judge"):
            raise ConfigError(f"The judge {name!r} uses no model. Did you mean to add --judge=vlm?")
        return choice

    @cached_property
    def attached(self) -> Attached:
        return find_attached(self.config.phones, self.cleanup)

    @cached_property
    def quarantine(self) -> Quarantine:
        return Quarantine(self._scratch())

    @cached_property
    def pool(self) -> Pool:
        config, profiles = self.config, self.context.profiles
        virtual = filter(is_virtual, config.phones)
        return Pool(
            [connect(address, profiles) for address in self.attached.addresses],
            self.quarantine,
            private=[start_virtual(option, profiles, self.cleanup) for option in virtual],
            strategy=config.reset,
            allow_wipe=config.allow_wipe,
            say=self.context.on_waiting,
        )

    @property
    def has_spare_phones(self) -> bool:
        return len(self.attached.addresses) > 1 or len(self.config.phones) > 1

    def _scratch(self) -> Path:
        return Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(prefix="pma-")))

    @property
    def policy(self) -> Policy:
        """The guards that hold for every task."""
        return Policy(GuardSettings(), self.context.profiles.guards, self.config)

    def require_guards(self) -> None:
        """Raises ConfigError for a guard or a protocol that this run could not keep to."""
        policy = self.policy
        if policy.published and (reasons := list(self._against_the_protocol())):
            clashes = "; nor ".join(reasons)
            raise ConfigError(f"--mobile-protocol=agentclue does not go with {clashes}.")
        if policy.redact or self.config.elements == "ocr":
            require_ocr()
        if self.config.max_cost or policy.budget.cost:
            for name, choice in self.agents.items():
                profile = self.context.profiles.agents.get(name)
                scripted = getattr(choice.factory, "scripted", False) is True
                if not (scripted or (profile and profile.token_prices)):
                    raise ConfigError(no_prices(name))

    def _against_the_protocol(self) -> Iterator[str]:
        judge = self.judge
        yield from self.policy.protocol_clashes()
        decides = isinstance(judge.factory, type) and issubclass(judge.factory, Decider)
        if not (judge.takes_endpoint or decides):
            yield f"the judge {judge.name!r}, which uses no model: pass --judge=vlm"
        elif getattr(judge.arguments().get("options"), "reflect", True) is False:
            yield "a judge that has `reflect: false`"
        for name, choice in self.agents.items():
            aids = getattr(choice.factory, "aids", ())
            listed = isinstance(aids, str | tuple | list) and ("tree" in aids or "ocr" in aids)
            if listed or hasattr(choice.factory, "usual_elements"):
                yield f"the agent {name!r}, which takes a list of elements besides the screenshot"


def _keep_the_heap_small() -> None:
    """Tunes glibc, which cannot be undone. So it is only for a worker that ends with the run.

    A frame is 10 MB, and the virtual phone draws each on a new thread. glibc gives threads heaps of
    their own, where small things then pin the holes: a worker would settle at twice its real size.
    """
    with suppress(AttributeError, OSError, TypeError):  # another C library
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 1 << 20)
        mallopt(_M_TRIM_THRESHOLD, 8 << 20)  # the line above has fixed it at 128 KB
