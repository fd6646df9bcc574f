"""Shared by the tests."""

import os
from pathlib import Path

ROOT = Path(__file__).parents[2]
FULL = bool(os.environ.get("PMA_FULL"))  # `make full` runs everything where CI runs a sample
