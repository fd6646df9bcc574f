import pytest
from support.guarded import Table


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)
