"""An example of the two ways in which a conftest meets the plugin."""

import pytest


@pytest.fixture
def phone(phone, request):
    """Override a fixture by its name. This one adds the phone's serial to --junitxml."""
    request.node.user_properties.append(("phone", phone.serial))
    return phone


@pytest.fixture
def steps_needed(run_task):
    """`run_task` plays an episode inside an ordinary test; see tests/test_example.py."""

    def count(task, agent=None):
        episode = run_task(task, agent)
        assert episode.success, episode.checks
        return len(episode.steps)

    return count
