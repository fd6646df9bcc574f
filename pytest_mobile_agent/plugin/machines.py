"""On the controller: xdist's workers, here and on other machines."""

from collections.abc import Generator
from typing import Any

import pytest
from execnet import HostNotFound

from ..record import differences
from ..record.models import Run
from .controller import Controller
from .desk import Counter
from .line import gateways, is_far, serve
from .rerun_tunnel import offer_tunnel
from .resuming import setup_differences
from .session import MobileSession


class Machines:
    def __init__(self, session: MobileSession, controller: Controller, run: Run) -> None:
        self._session, self._controller, self._config = session, controller, session.config
        self._own = run
        self._counters: dict[str, Counter] = {}
        self._finished: list[Any] = []
        self._lost_one = False

    @property
    def _xdist(self) -> Any:
        return self._config.pluginmanager.get_plugin("dsession")

    @pytest.hookimpl(trylast=True)  # pytest-rerunfailures must have named its port
    def pytest_configure_node(self, node: Any) -> None:
        gateway, far = node.gateway, is_far(node.gateway.spec)
        spec = gateway.spec
        name = spec.ssh or spec.socket or spec.via or gateway.id
        counter = self._counters[gateway.id] = Counter(self._controller.desk, str(name))
        node.workerinput["mobile"] = self._session.for_workers(far) | {
            "line": serve(gateway, counter.answer, counter.hang_up),
            "tunnel": offer_tunnel(node) if far else None,
        }

    def pytest_xdist_node_collection_finished(self, node: Any) -> None:
        counter = self._counters[node.gateway.id]
        collected, counter.collected = counter.collected, None
        if collected is None:
            return
        found = differences.in_tasks(self._controller.accepted or collected.run, collected.run)
        if is_far(node.gateway.spec):  # which may have a model server of its own
            found += setup_differences(self._config, self._own, collected.run, "base_url")
        if found:
            listed = "".join(f"\n  {each}" for each in found)
            raise self._controller.refuse(
                f"The checkout of {counter.name} differs from the rest of the run:{listed}"
            )
        if not self._controller.accepted:
            self._controller.accept(collected)

    @pytest.hookimpl(wrapper=True)
    def pytest_xdist_make_scheduler(self, log: Any) -> Generator[None, Any, Any]:
        from xdist.scheduler import LoadScheduling

        from .spreading import Spreading

        # xdist has no hook for this, and ends the whole run if a machine is not there to restart.
        self._clone, self._xdist._clone_node = self._xdist._clone_node, self._replace
        chosen = yield
        if type(chosen) is not LoadScheduling:  # the user's own choice
            return chosen
        return Spreading(self._config, log, self._controller.lengths)

    def pytest_testnodedown(self, node: Any, error: object) -> None:
        counter = self._counters[node.gateway.id]
        at_the_start = list(self._counters).index(node.gateway.id) < len(gateways(self._config))
        if counter.trouble and at_the_start:
            raise self._controller.refuse(f"On {counter.name}: {counter.trouble}")
        output = getattr(node, "workeroutput", {})
        stops = output.get("exitstatus", 2) == 2 or output["shouldfail"] or output["shouldstop"]
        if error is None and not stops:
            self._finished.append(node)
            if self._lost_one:
                self._carry_on_without(node)

    def _replace(self, node: Any) -> None:
        if self._xdist.shouldstop or self._start_again(node):
            return
        self._lost_one = True
        if not self._xdist.sched.collection_is_completed:
            self._xdist.shouldstop = "a machine was lost before the run began"
        self._carry_on_without(node)

    def _carry_on_without(self, node: Any) -> None:
        """The others may have been told that no work is left, before a lost machine's came back."""
        xdist = self._xdist
        if xdist._active_nodes - {node} or xdist.shouldstop or not xdist.sched.has_pending:
            return
        while self._finished:
            spare = self._finished.pop()
            spare.gateway.exit()  # a socket server takes one connection at a time
            if self._start_again(spare):
                xdist.shuttingdown = False
                return
        xdist.shouldstop = "no machine is left; --mobile-resume plays the rest"

    def _start_again(self, node: Any) -> bool:
        name = self._counters[node.gateway.id].name
        try:
            self._clone(node)
        except (OSError, EOFError, HostNotFound) as error:
            self._xdist.report_line(f"mobile: {name} cannot be reached, and is left out: {error}")
            return False
        return True
