"""What having the plugin installed costs a pytest run that does not use it."""

from functools import partial

import bench


def measure(folder, options):
    bench.write(folder, {"test_one.py": "def test_one():\n    assert True\n"})
    with_it = partial(bench.pytest_seconds, folder)
    without = partial(with_it, "-p", "no:pytest_mobile_agent.plugin")
    with_it()  # compiles
    installed, plain = (1000 * s for s in bench.medians(15 * options.runs, with_it, without))
    yield f"{installed:.0f} ms against {plain:.0f} ms: {installed - plain:.0f} ms"
