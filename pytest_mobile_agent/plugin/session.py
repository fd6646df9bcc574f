"""The session that plays the items, made from pytest's options."""

import pytest

from ..env.context import Context
from ..run.ini_files import refuse_stray_keys, refuse_unread_keys
from ..run.session import RunSession
from . import internals
from .collect import profiles_of
from .items import ItemPlugin
from .options import as_usage_error, read_options
from .terminal import Terminal


def item_plugin(config: pytest.Config) -> ItemPlugin:
    """Made when a run starts; without --agent, when a test first asks for one of our fixtures."""
    if plugin := config.pluginmanager.get_plugin("mobile-items"):
        return plugin  # type: ignore[no-any-return]
    with as_usage_error():
        refuse_stray_keys(config.inipath, internals.unknown_ini_keys(config))
        folders = [config.rootpath, config.invocation_params.dir]
        refuse_unread_keys(config.inipath, [] if config.getoption("inifilename") else folders)
    options, terminal = read_options(config), Terminal(config)
    context = Context(options, profiles_of(config), config.rootpath)
    context.on_progress, context.on_waiting = terminal.progress, terminal.waiting
    context.on_question = terminal.tell
    plugin = ItemPlugin(RunSession(options, context), terminal)
    config.add_cleanup(plugin.session.cleanup.close)
    config.pluginmanager.register(plugin, "mobile-items")
    return plugin
